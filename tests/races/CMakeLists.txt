set(races_directory "${CMAKE_CURRENT_SOURCE_DIR}")

# add_races(<name> <prefix of the samples' targets> <prefix of the library's targets> <argument>...)
function(add_races name sample_prefix library_prefix)
  set(sources races.c subjects_graph.c subjects_histogram.c subjects_life.c subjects_scan.c
              subjects_sort.c)
  list(TRANSFORM sources PREPEND "${races_directory}/")
  add_executable(${name} ${sources})
  target_include_directories(${name} PRIVATE "${PROJECT_SOURCE_DIR}/samples")
  target_link_libraries(${name} PRIVATE vkladder::sample ${library_prefix}::radix_sort)
  foreach(sample 02-shared-memory 04-prefix-sum 05-counting-sort)
    target_link_libraries(${name} PRIVATE ${sample_prefix}${sample}-variants)
  endforeach()
  vkladder_add_shader(${name} FAMILY round "${races_directory}/fill.comp"
                                           "${races_directory}/check.comp")
  vkladder_add_shader(${name}
                      "${PROJECT_SOURCE_DIR}/shaders/03-game-of-life/support/population.comp")
  work_graph_add(${name} heap "${races_directory}/nodes" heap.glsl fork.glsl leaf.glsl)
  add_test(NAME ${name} COMMAND ${name} ${ARGN})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "${test_environment}" TIMEOUT 600)
endfunction()

# Races are rare on lavapipe: run `races 10000` on a real GPU. The tests run a few subjects in the
# normal invocation order, and all of them in reverse order.
add_races(races "" vkladder 24 histogram life scan/fallback graph)
add_subdirectory(backwards)
