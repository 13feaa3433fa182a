# Code that pages show and no sample contains. It is built here, and run if it is a whole program.
function(add_example_test program expected_output)
  add_test(NAME docs-example-${program} COMMAND ${program})
  set_tests_properties(docs-example-${program} PROPERTIES ENVIRONMENT "${test_environment}"
                                                          PASS_REGULAR_EXPRESSION "\n${expected_output}\n$")
endfunction()

add_executable(scale scale.c)
target_link_libraries(scale PRIVATE vkladder::gpu)
vkladder_add_shader(scale scale.comp)
add_example_test(scale "10 20 30")

add_executable(running_sums running_sums.c)
target_link_libraries(running_sums PRIVATE vkladder::scan)
add_example_test(running_sums "0.5 1.5 3.5")

add_executable(depth_order depth_order.c)
target_link_libraries(depth_order PRIVATE vkladder::radix_sort)
add_example_test(depth_order "1 2 0")

set(nodes "${PROJECT_SOURCE_DIR}/shaders/07-work-graph/numbers")
add_executable(deal deal.c)
work_graph_add(deal numbers "${nodes}" numbers.glsl deal.glsl evens.glsl odds.glsl)
add_example_test(deal "2 6 3 9")

# These are only compiled.
vkladder_add_shader(scale print.comp)
vkladder_add_shader(scale swap.comp)
vkladder_add_shader(scale rings.comp)
