cmake_minimum_required(VERSION 3.25)
project(Flamewright VERSION 0.1.0 LANGUAGES C CXX)

option(FLAMEWRIGHT_GUI "Build flamewright-gui" ON)
option(FLAMEWRIGHT_TESTS "Build the tests" ON)
option(FLAMEWRIGHT_WERROR "Treat warnings as errors" $ENV{FLAMEWRIGHT_WERROR})

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

include(cmake/Embed.cmake)
include(third_party/Dependencies.cmake)

add_library(fw_options INTERFACE)
target_include_directories(fw_options INTERFACE ${PROJECT_SOURCE_DIR})
target_compile_options(fw_options INTERFACE -Wall -Wextra -Wshadow -fno-math-errno
                       $<$<BOOL:${FLAMEWRIGHT_WERROR}>:-Werror>)
# GCC 12 sees overlaps inside std::string that are not there.
target_compile_options(fw_options INTERFACE $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)
target_link_libraries(fw_options INTERFACE fmt::fmt)

# A static library of every source file in and below the calling folder, except those named main.cpp.
function(fw_library name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  add_library(${name} STATIC ${sources})
  # Highway includes these once for each instruction set.
  list(FILTER sources INCLUDE REGEX "(_vectors|/interpreter|/sample_bins)\\.cpp$")
  set_source_files_properties(${sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  target_link_libraries(${name} PUBLIC fw_options ${ARGN})
endfunction()

add_subdirectory(platform)
add_subdirectory(formula)
add_subdirectory(flame)
add_subdirectory(jit)
add_subdirectory(render)
add_subdirectory(editor)
add_subdirectory(app/cli)
add_subdirectory(bench)
if(FLAMEWRIGHT_GUI)
  add_subdirectory(third_party)
  add_subdirectory(app/gui)
endif()
if(FLAMEWRIGHT_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
