# Writes a program's man page from its own --help, so that the two cannot differ.
# cmake -DPROGRAM=... -DSUMMARY=... -DOTHER=... -DVERSION=... -DOUTPUT=... -P WriteManual.cmake

# Appends the help of the program, or of one command, to `usage`. Each option is a tagged paragraph.
function(add_help)
  execute_process(COMMAND ${PROGRAM} ${ARGN} --help OUTPUT_VARIABLE help COMMAND_ERROR_IS_FATAL ANY)
  string(REPLACE "\\" "\\e" text "\n${help}")
  string(REPLACE "-" "\\-" text "${text}")
  string(REGEX REPLACE "\n   +" "  " text "${text}")
  string(REGEX REPLACE "\n+([^ \n])" "\n.PP\n\\\\&\\1" text "${text}")
  string(REGEX REPLACE "\n  (([^ \n]+ ?)+) *" "\n.TP\n\\\\fB\\1\\\\fR\n\\\\&" text "${text}")
  string(STRIP "${text}" text)
  set(usage "${usage}${text}" PARENT_SCOPE)
  set(help "${help}" PARENT_SCOPE)
endfunction()

cmake_path(GET PROGRAM FILENAME name)
string(TOUPPER ${name} title)
add_help()
string(REGEX MATCH "\n(Subcommands|SUBCOMMANDS):.*" listing "${help}")
string(REGEX MATCHALL "\n  [a-z-]+" commands "${listing}")
foreach(command IN LISTS commands)
  string(STRIP ${command} command)
  string(APPEND usage "\n.SS ${name} ${command}\n")
  add_help(${command})
endforeach()

configure_file(${CMAKE_CURRENT_LIST_DIR}/manual.1.in ${OUTPUT} @ONLY)
file(ARCHIVE_CREATE OUTPUT ${OUTPUT}.gz PATHS ${OUTPUT} FORMAT raw COMPRESSION GZip)
