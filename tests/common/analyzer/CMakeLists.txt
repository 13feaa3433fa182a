if(NOT TARGET vkladder-sanitize)
  return()
endif()

add_executable(run_resources run_resources.c)
target_link_libraries(run_resources PRIVATE vkladder::gpu)
vkladder_add_shader(run_resources shaders/resources.comp)
add_command_test(sanitizer-findings findings $<TARGET_FILE:run_resources> "${VKLADDER_GLSLANG}")
add_command_test(sanitizer-full_log full_log)

add_executable(instrument_file instrument_file.c)
target_link_libraries(instrument_file PRIVATE vkladder::analyzer)
add_command_test(analyzer-valid_spirv valid_spirv $<TARGET_FILE:instrument_file> "${VKLADDER_GLSLANG}")

# The puzzles sanitize their answers themselves.
foreach(sample IN LISTS samples)
  if(NOT sample STREQUAL 10-puzzles)
    add_command_test(sanitized-${sample} sample ${sample})
  endif()
endforeach()
add_command_test(sanitized-edge_cases edge_cases)
add_command_test(sanitized-large_runs large_runs $<TARGET_FILE:test_scan>
                 $<TARGET_FILE:test_work_graph>)
set_tests_properties(sanitized-large_runs PROPERTIES SKIP_RETURN_CODE 77)

file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list IN LISTS lists)
  cmake_path(GET list PARENT_PATH directory)
  add_subdirectory("${directory}")
endforeach()
