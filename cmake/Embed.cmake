# fw_embed(target group files...) builds the files into `target`, where fw::embedded::<group>()
# lists them (see platform/embedded.h). This file is also the script that writes that function.

if(CMAKE_SCRIPT_MODE_FILE)
  set(entries "")
  foreach(path IN LISTS FILES)
    file(READ "${path}" hex HEX)
    file(SIZE "${path}" size)
    string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
    cmake_path(RELATIVE_PATH path BASE_DIRECTORY "${ROOT}" OUTPUT_VARIABLE name)
    if(name MATCHES "^\\.\\./")
      cmake_path(GET path FILENAME name)
    endif()
    string(APPEND entries "      {\"${name}\", {\"${escaped}\", ${size}}},\n")
  endforeach()
  list(LENGTH FILES count)
  file(WRITE "${OUTPUT}"
       "#include <array>\n\n#include \"platform/embedded.h\"\n\nnamespace fw::embedded {\nFiles ${GROUP}() {\n"
       "  static constexpr std::array<File, ${count}> kFiles = {{\n${entries}  }};\n  return kFiles;\n}\n}\n")
  return()
endif()

function(fw_embed target group)
  set(output ${CMAKE_CURRENT_BINARY_DIR}/${group}.cpp)
  add_custom_command(
    OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} "-DFILES=${ARGN}" -DGROUP=${group} -DROOT=${PROJECT_SOURCE_DIR} -DOUTPUT=${output}
            -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    DEPENDS ${ARGN} ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    VERBATIM)
  target_sources(${target} PRIVATE ${output})
  set_source_files_properties(${output} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()
