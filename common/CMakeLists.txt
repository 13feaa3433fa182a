# The libraries that the samples link. A template contains only the directories that it uses.
if(NOT VKLADDER_HAS_C23)
  try_compile(VKLADDER_HAS_C23 SOURCES "${CMAKE_CURRENT_SOURCE_DIR}/cmake/c23_probe.c")
endif()
if(NOT VKLADDER_HAS_C23)
  message(FATAL_ERROR "A C23 compiler (GCC 13, Clang 19 or later) is required, but "
          "${CMAKE_C_COMPILER} is ${CMAKE_C_COMPILER_ID} ${CMAKE_C_COMPILER_VERSION}.")
endif()

include(cmake/find_vulkan.cmake)
include(cmake/add_shader.cmake)
cmake_path(SET shader_library NORMALIZE "${CMAKE_CURRENT_SOURCE_DIR}/../shaders/lib")
set_property(GLOBAL PROPERTY VKLADDER_SHADER_LIBRARY "${shader_library}")

find_path(VKLADDER_VOLK_DIR volk.c HINTS ENV VULKAN_SDK
          PATH_SUFFIXES include include/volk include/Volk volk)
if(NOT VKLADDER_VOLK_DIR)
  message(FATAL_ERROR "volk was not found. Install it (Debian: libvulkan-volk-dev) or the Vulkan SDK.")
endif()

# Plain volk, for a program that does not use the helper.
add_library(vkladder_volk STATIC EXCLUDE_FROM_ALL "${VKLADDER_VOLK_DIR}/volk.c")
add_library(vkladder::volk ALIAS vkladder_volk)
target_include_directories(vkladder_volk SYSTEM PUBLIC "${VKLADDER_VOLK_DIR}")
target_link_libraries(vkladder_volk PUBLIC vkladder::vulkan ${CMAKE_DL_LIBS})
set_target_properties(vkladder_volk PROPERTIES COMPILE_OPTIONS -O0) # it runs once

set(target_prefix vkladder)
foreach(part shadergen gpu analyzer algorithms io sample sort_harness media)
  if(EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/${part}")
    add_subdirectory(${part})
  endif()
endforeach()
