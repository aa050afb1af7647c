# libFuzzer supplies main(). The `fuzz` preset sets the compiler and the sanitizers.
add_executable(flamewright-fuzz fuzz.cpp)
target_link_libraries(flamewright-fuzz PRIVATE fw_output)
target_link_options(flamewright-fuzz PRIVATE -fsanitize=fuzzer)
