fw_library(fw_render fw_flame fw_jit)

file(GLOB kernel_headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/shaders/*.h ${PROJECT_SOURCE_DIR}/shaders/*.cuh)
fw_embed(fw_render kernel_headers ${kernel_headers})
file(GLOB chain_formulas CONFIGURE_DEPENDS *.fw)
fw_embed(fw_render chain_formulas ${chain_formulas})
