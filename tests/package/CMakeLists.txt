# Templates, the installed package, FetchContent, and the toolchain checks of ./run.

# Most of these tests build the helper in a new project. Ninja and a shared ccache make that cheap:
# with CCACHE_BASEDIR, the projects' compile commands have the same relative paths.
find_program(VKLADDER_NINJA ninja)
find_program(VKLADDER_CCACHE ccache)
if(VKLADDER_NINJA)
  list(APPEND test_environment CMAKE_GENERATOR=Ninja)
endif()
if(VKLADDER_CCACHE)
  list(APPEND test_environment "CMAKE_C_COMPILER_LAUNCHER=${VKLADDER_CCACHE}" CCACHE_NOHASHDIR=1
       "CCACHE_DIR=${CMAKE_CURRENT_BINARY_DIR}/ccache" "CCACHE_BASEDIR=${scratch}")
endif()

add_command_test(command-export_paths export_paths)
foreach(sample IN LISTS samples)
  add_command_test(export-${sample} export ${sample})
  set_tests_properties(export-${sample} PROPERTIES FIXTURES_SETUP exported-${sample})

  # A fault injected into a shader of the template shows that the sample's check can fail.
  set(script "${PROJECT_SOURCE_DIR}/tests/samples/${sample}/inject_fault")
  if(EXISTS "${script}.sh")
    add_command_test(inject_fault-${sample} "${script}" "${scratch}/export-${sample}/mon projet é")
    set_tests_properties(inject_fault-${sample} PROPERTIES FIXTURES_REQUIRED exported-${sample})
  endif()
endforeach()

foreach(script installed fetched copied toolchain)
  add_command_test(package-${script} ${script})
endforeach()

# headers.c, compiled as C11 and as C++11.
enable_language(CXX)
configure_file(headers.c headers.cpp COPYONLY)
set(CMAKE_C_STANDARD 11)
set(CMAKE_CXX_STANDARD 11)
set(CMAKE_CXX_EXTENSIONS OFF)
foreach(extension c cpp)
  set(target ${extension}_headers)
  add_executable(${target} headers.${extension})
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Werror)
  target_link_libraries(${target} PRIVATE vkladder::histogram 03-game-of-life-algorithm
                                          vkladder::scan vkladder::counting_sort vkladder::radix_sort)
  foreach(shader reserved ../common/shadergen/shaders/layouts ../common/gpu/shaders/lookup)
    vkladder_add_shader(${target} ${shader}.comp)
  endforeach()
  work_graph_add(${target} numbers "${PROJECT_SOURCE_DIR}/shaders/07-work-graph/numbers"
                 numbers.glsl deal.glsl evens.glsl odds.glsl)
  add_test(NAME package-${target} COMMAND ${target})
endforeach()

# Generated headers are on the system include path, which suppresses diagnostics. Included by their
# absolute paths, they are checked too.
get_target_property(generated_headers c_headers SOURCES)
list(FILTER generated_headers INCLUDE REGEX "\\.h$")
list(TRANSFORM generated_headers PREPEND -include)
target_compile_options(c_headers PRIVATE ${generated_headers})
