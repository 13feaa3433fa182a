# The shaders have no line information, as in most programs.
add_executable(scenarios scenario.c scenarios.c)
foreach(set 0 1)
  add_custom_command(
    OUTPUT accumulate_${set}.spv.h
    COMMAND "${VKLADDER_GLSLANG}" --quiet --target-env vulkan1.2 -DSET=${set}
            --variable-name accumulate_${set} -o accumulate_${set}.spv.h
            "${CMAKE_CURRENT_SOURCE_DIR}/accumulate.comp"
    DEPENDS accumulate.comp
    VERBATIM)
  target_sources(scenarios PRIVATE accumulate_${set}.spv.h)
endforeach()
target_include_directories(scenarios PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(scenarios PRIVATE vkladder::volk)
add_dependencies(scenarios vkladder-sanitize vkladder-profile)

foreach(script scenarios update_after_bind launchers)
  add_command_test(analyzer-${script} ${script} $<TARGET_FILE:scenarios>)
endforeach()
set_tests_properties(analyzer-update_after_bind PROPERTIES SKIP_RETURN_CODE 77)
add_command_test(analyzer-other_layers other_layers $<TARGET_FILE:test_debugging>)
