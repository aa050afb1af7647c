fw_library(fw_gui fw_editor fw_imgui fw_glad)
fw_embed(fw_gui fonts ${FW_FONTS})
fw_embed(fw_gui icons ${PROJECT_SOURCE_DIR}/packaging/flamewright.png)
target_compile_definitions(fw_gui PUBLIC IMGUI_DEFINE_MATH_OPERATORS FW_VERSION="${PROJECT_VERSION}")

fw_program(flamewright-gui main.cpp)
target_link_libraries(flamewright-gui PRIVATE fw_gui CLI11::CLI11)
set_target_properties(flamewright-gui PROPERTIES WIN32_EXECUTABLE ON)
