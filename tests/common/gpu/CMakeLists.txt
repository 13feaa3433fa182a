# add_helper_test(<name> <shader>...)
function(add_helper_test name)
  add_unit_test(${name} fixture)
  set_tests_properties(${name} PROPERTIES TIMEOUT 120)
  foreach(shader IN LISTS ARGN)
    vkladder_add_shader(test_${name} shaders/${shader}.comp)
  endforeach()
endfunction()

add_helper_test(barriers address chase increment mirror move)
add_helper_test(buffers)
add_helper_test(choices)
add_helper_test(context increment)
add_helper_test(debugging chatty increment)
add_helper_test(dispatches increment move)
add_helper_test(driver increment)
add_helper_test(embed address increment)
target_link_libraries(test_embed PRIVATE vkladder::scan vkladder::counting_sort vkladder::radix_sort)
add_helper_test(images lookup mirror)
add_helper_test(layouts layouts wide)
add_helper_test(pipelines address constants)
add_helper_test(timers increment)

# The benchmark checks what both of its sides compute.
foreach(job dispatches upload read-back)
  add_test(NAME helper_bench-${job} COMMAND helper_bench --job ${job} --size 1300003)
endforeach()

add_unit_test(reflection fixture vkladder_reflect)
target_compile_definitions(test_reflection PRIVATE "FOLDER=\"${CMAKE_CURRENT_BINARY_DIR}/\"")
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
