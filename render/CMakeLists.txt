fw_library(fw_render fw_flame fw_jit PNG::PNG)

file(GLOB kernel_headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/shaders/*.h ${PROJECT_SOURCE_DIR}/shaders/*.cuh)
fw_embed(fw_render kernel_headers ${kernel_headers})
fw_embed(fw_render chain_formulas ${CMAKE_CURRENT_SOURCE_DIR}/lens.fw ${CMAKE_CURRENT_SOURCE_DIR}/paint.fw)
