fw_library(fw_jit fw_formula)
