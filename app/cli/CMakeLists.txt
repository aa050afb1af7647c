file(GLOB sources CONFIGURE_DEPENDS *.cpp)
fw_program(flamewright ${sources})
target_link_libraries(flamewright PRIVATE fw_editor CLI11::CLI11 nlohmann_json::nlohmann_json)
target_compile_definitions(flamewright PRIVATE FW_VERSION="${PROJECT_VERSION}")
