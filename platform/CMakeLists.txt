fw_library(fw_platform Threads::Threads ${CMAKE_DL_LIBS})
