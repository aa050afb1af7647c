file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
if(WIN32)
  # The window is driven through X11.
  list(FILTER sources EXCLUDE REGEX "/tests/gui/")
endif()
fw_program(flamewright-tests ${sources})
target_link_libraries(flamewright-tests PRIVATE fw_editor doctest::doctest)
# The tests spend their time in the product, so optimising them would only slow the build.
target_compile_options(flamewright-tests PRIVATE -O0)
set_source_files_properties(main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
add_dependencies(flamewright-tests flamewright)

file(GLOB documents CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/docs/*.md data/*.xml)
fw_embed(flamewright-tests test_files ${documents})

find_path(cuda_headers cuda.h PATHS $ENV{CUDA_PATH}/include /usr/local/cuda/include /opt/cuda/include NO_CACHE)
if(cuda_headers)
  target_include_directories(flamewright-tests SYSTEM PRIVATE ${cuda_headers})
endif()

# A suite exits with 77, "skipped", if the machine lacks what it needs.
function(fw_suite name suite label)
  add_test(NAME ${name} COMMAND flamewright-tests ${suite} ${ARGN})
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 LABELS "${label}" TIMEOUT 600)
endfunction()

foreach(suite platform formula flame output editor cli docs flam3 ffmpeg nvrtc cpu)
  fw_suite(${suite} ${suite} host)
endforeach()
fw_suite(cpu-avx2 cpu host --widest-simd=AVX2)
fw_suite(cpu-sse4 cpu host --widest-simd=SSE4)
fw_suite(cuda cuda gpu)
if(FLAMEWRIGHT_GUI AND NOT WIN32)
  add_dependencies(flamewright-tests flamewright-gui)
  fw_suite(gui gui gui)
  fw_suite(gui-cuda gui-cuda "gui;gpu")
endif()
