fw_library(fw_editor fw_render nlohmann_json::nlohmann_json)
