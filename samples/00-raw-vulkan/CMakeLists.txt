# glslang writes the SPIR-V as a C array. Nothing else is generated.
add_custom_command(
  OUTPUT twice.spv.h
  COMMAND "${VKLADDER_GLSLANG}" --quiet --target-env vulkan1.2 --variable-name twice_spirv
          -o twice.spv.h "${SHADERS}/twice.comp"
  DEPENDS "${SHADERS}/twice.comp"
  VERBATIM)
add_executable(${NAME} main.c twice.spv.h)
target_include_directories(${NAME} PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(${NAME} PRIVATE vkladder::volk)
