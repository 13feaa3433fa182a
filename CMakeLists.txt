cmake_minimum_required(VERSION 4.4)
project(vkladder VERSION 0.1.0 DESCRIPTION "Vulkan Compute Ladder" LANGUAGES C)

option(VKLADDER_TESTS "Build the tests" OFF)
option(VKLADDER_PEERS "Build the CUB benchmark, which needs CUDA" OFF)
option(VKLADDER_STRICT "Enable strict warnings, as errors" OFF)
option(VKLADDER_LINT "Add clang-format and clang-tidy to the tests" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The build configuration" FORCE)
endif()
set(CMAKE_C_STANDARD 23)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON) # so that a shared library can link the helper
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON) # for libraries from a Vulkan SDK
if(VKLADDER_STRICT)
  # Members omitted from an initializer are zero, which selects a descriptor struct's defaults.
  add_compile_options("$<$<COMPILE_LANGUAGE:C>:-Wall;-Wextra;-Wpedantic;-Wshadow;-Wconversion>"
                      "$<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes;-Wmissing-prototypes;-Wvla>"
                      "$<$<COMPILE_LANGUAGE:C>:-Wformat=2;-Wno-missing-field-initializers;-Werror>")
endif()

if(NOT PROJECT_IS_TOP_LEVEL) # another project builds only the libraries that it links
  add_subdirectory(common EXCLUDE_FROM_ALL)
  return()
endif()
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
add_subdirectory(common)

# Every directory in samples/ is a sample. Its CMakeLists.txt receives NAME and SHADERS.
file(GLOB samples CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}/samples" samples/[0-9]*)
foreach(NAME IN LISTS samples)
  set(SHADERS "${PROJECT_SOURCE_DIR}/shaders/${NAME}")
  add_subdirectory(samples/${NAME})
endforeach()

include(common/cmake/package.cmake)

if(VKLADDER_TESTS OR VKLADDER_PEERS)
  add_subdirectory(tests/peers)
endif()
if(VKLADDER_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

if(VKLADDER_LINT)
  find_program(VKLADDER_CLANG_FORMAT clang-format-22 REQUIRED)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS common/*.[ch] samples/*.[ch] shaders/*.h tests/*.[ch])
  add_test(NAME format COMMAND "${VKLADDER_CLANG_FORMAT}" --dry-run --Werror ${sources})

  # This takes its files from compile_commands.json: all but volk.c, which is third-party code.
  find_program(VKLADDER_RUN_CLANG_TIDY run-clang-tidy-22 REQUIRED)
  add_test(NAME tidy COMMAND "${VKLADDER_RUN_CLANG_TIDY}" -quiet [[(?<!volk)\.c$]])
endif()
