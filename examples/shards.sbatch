#!/bin/sh
# Runs one shard of a flamewright command in each task of a Slurm job array:
#
#   sbatch --array=1-8 shards.sbatch animate in.flame --loop -o frames/f%04d.png
#   sbatch --array=1-8 shards.sbatch render in.flame --quality 20000 -o part%d.fwr
#
# Add --gres=gpu:1 or --cpus-per-task=N to suit the cluster. The files must be on a disk that every node sees.
# If tasks are killed or run out of time, submit the same line again: finished work is skipped, and the rest
# goes on from its checkpoints.
#
#SBATCH --job-name=flamewright
#SBATCH --requeue
#SBATCH --open-mode=append

# With exec, Slurm's SIGTERM reaches flamewright, which then saves a checkpoint.
exec flamewright "$@" --shard "$SLURM_ARRAY_TASK_ID/$SLURM_ARRAY_TASK_COUNT"
