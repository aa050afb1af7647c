// The kernel that saves and restores the histogram.
#pragma once

#include "shaders/kernel_arguments.h"

namespace fw {

extern "C" __global__ void transfer_cells(const __grid_constant__ TransferArguments arguments) {
  const u32 index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index >= arguments.count) return;
  Cell& stored = arguments.histogram[arguments.order.position(arguments.first + index)];
  if (arguments.adds) {
    stored.add(arguments.cells[index]);
  } else {
    arguments.cells[index] = stored;
  }
}

}  // namespace fw
