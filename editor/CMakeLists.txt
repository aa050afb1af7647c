fw_library(fw_editor fw_output)
