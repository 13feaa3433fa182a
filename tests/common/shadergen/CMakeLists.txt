add_unit_test(layouts fixture)
vkladder_add_shader(test_layouts shaders/layouts.comp)
vkladder_add_shader(test_layouts shaders/wide.comp)
vkladder_add_shader(test_layouts shaders/half.comp)
add_strict_test(strict-layouts discrete test_layouts "strict_*")

add_unit_test(reflection fixture vkladder_reflect)
target_compile_definitions(test_reflection PRIVATE "BINARY_DIRECTORY=\"${CMAKE_CURRENT_BINARY_DIR}/\"")
foreach(version 1.0 1.1 1.3)
  set(source "${CMAKE_CURRENT_SOURCE_DIR}/shaders/interface.comp")
  set(binary "${CMAKE_CURRENT_BINARY_DIR}/interface-${version}.spv")
  add_custom_command(
    OUTPUT "${binary}"
    COMMAND "${VKLADDER_GLSLANG}" --quiet --target-env vulkan${version} -o "${binary}" "${source}"
    DEPENDS "${source}"
    VERBATIM)
  target_sources(test_reflection PRIVATE "${binary}")
endforeach()

foreach(generator "Ninja" "Unix Makefiles")
  string(MAKE_C_IDENTIFIER "add_shader_${generator}" name)
  string(TOLOWER ${name} name)
  add_test(NAME ${name} COMMAND "${CMAKE_COMMAND}"
    "-DGENERATOR=${generator}"
    "-DWORK=${CMAKE_CURRENT_BINARY_DIR}/${name}/with space"
    "-DADD_SHADER=${PROJECT_SOURCE_DIR}/common/cmake/add_shader.cmake"
    "-DSHADERGEN=$<TARGET_FILE:vkladder_shadergen>"
    "-DINCLUDES=$<TARGET_PROPERTY:vkladder_gpu_headers,INTERFACE_INCLUDE_DIRECTORIES>"
    "-DGLSLANG=${VKLADDER_GLSLANG}"
    -P "${CMAKE_CURRENT_SOURCE_DIR}/test_add_shader.cmake")
endforeach()
