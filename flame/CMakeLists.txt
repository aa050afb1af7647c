fw_library(fw_flame fw_formula pugixml::pugixml PNG::PNG fw_stb)

file(GLOB presets CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/presets/*.flame)
fw_embed(fw_flame preset_flames ${presets})
fw_embed(fw_flame preset_palette_list ${PROJECT_SOURCE_DIR}/presets/palettes.txt)
file(GLOB spellings CONFIGURE_DEPENDS dialects/spellings/*.txt)
fw_embed(fw_flame spelling_tables ${spellings})
fw_embed(fw_flame harmless_attributes ${CMAKE_CURRENT_SOURCE_DIR}/dialects/harmless.txt)
