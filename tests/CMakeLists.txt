find_package(cmocka REQUIRED)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "")

# Every test runs under the validation layer, and any finding fails it.
set(test_environment GPU_VALIDATE=1 VK_KHRONOS_VALIDATION_SYNCVAL_SHADER_ACCESSES_HEURISTIC=1)
list(APPEND test_environment VKLADDER_HEADLESS=1) # no test waits for a user to close a window
set(scratch "${CMAKE_CURRENT_BINARY_DIR}/scratch")

# Mesa's cache ignores the vector width, so each width has a directory here. All presets share them.
set(shader_cache "${PROJECT_SOURCE_DIR}/build-shader-cache")
file(MAKE_DIRECTORY "${shader_cache}")

add_subdirectory(support)

# common/ and samples/ mirror the source tree. A test has its directory's name as a label, by which
# the presets in CMakePresets.json select tests.
file(GLOB lists CONFIGURE_DEPENDS common/*/CMakeLists.txt common/io/*/CMakeLists.txt
     samples/*/CMakeLists.txt)
list(TRANSFORM lists REPLACE "/CMakeLists.txt$" "" OUTPUT_VARIABLE directories)
foreach(directory IN LISTS directories ITEMS docs strict races package)
  add_subdirectory("${directory}")
  cmake_path(GET directory FILENAME label)
  set_property(DIRECTORY "${directory}" PROPERTY LABELS ${label})
endforeach()
