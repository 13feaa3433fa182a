# The C fixture, and the functions that register tests.
add_library(fixture STATIC fixture.c)
target_include_directories(fixture PUBLIC .)
target_compile_definitions(fixture PUBLIC VK_NO_PROTOTYPES) # regardless of include order
target_link_libraries(fixture PUBLIC vkladder::gpu ${CMOCKA_LIBRARIES})

# add_unit_test(<name> <library>...) builds test_<name>.c, a cmocka program, and runs it.
function(add_unit_test name)
  add_executable(test_${name} test_${name}.c)
  target_link_libraries(test_${name} PRIVATE ${CMOCKA_LIBRARIES} m ${ARGN})
  add_test(NAME ${name} COMMAND test_${name})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "${test_environment}" TIMEOUT 600)
endfunction()

# add_strict_test(<name> <profile> <target> [<pattern>]) runs the tests of a cmocka program whose
# names match the pattern (default: all) on that profile of the strict device.
function(add_strict_test name profile target)
  add_test(NAME ${name}
           COMMAND "${PROJECT_BINARY_DIR}/strictly" ${profile} $<TARGET_FILE:${target}> ${ARGN})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "${test_environment}" TIMEOUT 600)
  add_dependencies(${target} strict_layer)
endfunction()

# add_command_test(<name> <script> [<argument>...]) runs <script>.sh in an empty directory.
function(add_command_test name script)
  cmake_path(ABSOLUTE_PATH script)
  add_test(NAME ${name} COMMAND sh "${script}.sh" ${ARGN})
  set(environment "ROOT=${PROJECT_SOURCE_DIR}" "BIN=${PROJECT_BINARY_DIR}" "WORK=${scratch}/${name}")
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "${test_environment};${environment}"
                                          TIMEOUT 600)
endfunction()

# add_window_test(<name> <script>) runs a program in a window, on an X server of its own.
function(add_window_test name script)
  find_program(VKLADDER_XVFB Xvfb)
  find_program(VKLADDER_XDOTOOL xdotool)
  find_package(glfw3 3.3 QUIET)
  if(VKLADDER_XVFB AND VKLADDER_XDOTOOL AND glfw3_FOUND)
    add_command_test(${name} ${script})
  else()
    message(STATUS "No test ${name}: it needs Debian's libglfw3-dev, xvfb and xdotool")
  endif()
endfunction()

# Runs a unit test on lavapipe with subgroups of 8, and its tests named subgroups_* again with other
# sizes. With vectors of 1024 bits lavapipe reports 32 and runs 16, so it has no fixed size: 0.
function(vary_subgroup_size name)
  set(widths 128 256 512 1024)
  set(sizes 4 8 16 0)
  foreach(width size IN ZIP_LISTS widths sizes)
    set(test ${name})
    if(NOT size EQUAL 8)
      set(test ${name}_subgroups_${size})
      add_test(NAME ${test} COMMAND test_${name} "subgroups_*")
    endif()
    # Mesa's cache would return code that was compiled for another width.
    set(environment LP_NATIVE_VECTOR_WIDTH=${width} TEST_SUBGROUP_SIZE=${size}
                    "MESA_SHADER_CACHE_DIR=${shader_cache}/${width}")
    set_tests_properties(${test} PROPERTIES TIMEOUT 600
                         ENVIRONMENT "${test_environment};${environment}")
  endforeach()
endfunction()

# add_algorithm_test(<name> <sample> <library>...) tests a library against a sample's reference.c.
function(add_algorithm_test name sample)
  add_unit_test(${name} fixture vkladder::sample ${ARGN})
  target_sources(test_${name} PRIVATE "${PROJECT_SOURCE_DIR}/samples/${sample}/reference.c")
  target_include_directories(test_${name} PRIVATE "${PROJECT_SOURCE_DIR}/samples/${sample}")
endfunction()

add_test(NAME unmatched_test_filter COMMAND test_workgroup no_such_test)
set_tests_properties(unmatched_test_filter PROPERTIES WILL_FAIL ON)

# The samples that take no --size, and those that have no variants. Every other sample gets the tests
# of those options, so one that loses an option fails.
set(samples_without_size 00-raw-vulkan 01-hello-compute 09-reflection 10-puzzles)
set(samples_without_variants ${samples_without_size} 08-shader-toy PARENT_SCOPE)
set(samples_without_size ${samples_without_size} PARENT_SCOPE)
