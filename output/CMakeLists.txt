fw_library(fw_output fw_render nlohmann_json::nlohmann_json PNG::PNG OpenEXR::OpenEXR fw_stb)
