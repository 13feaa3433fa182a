add_executable(profiled_program profiled_program.c)
target_link_libraries(profiled_program PRIVATE vkladder::gpu)
vkladder_add_shader(profiled_program resources.comp)
add_dependencies(profiled_program vkladder-profile 09-reflection)

find_package(Python3 3.11 REQUIRED COMPONENTS Interpreter)
set(environment "BIN=${PROJECT_BINARY_DIR}" "PROFILED_PROGRAM=$<TARGET_FILE:profiled_program>")
foreach(name counts reports)
  add_test(NAME profile-${name}
           COMMAND Python3::Interpreter -B "${CMAKE_CURRENT_SOURCE_DIR}/test_${name}.py")
  set_tests_properties(profile-${name} PROPERTIES ENVIRONMENT "${test_environment};${environment}"
                                                  TIMEOUT 600)
endforeach()
