set(VKLADDER_HOST_SHADERGEN "" CACHE FILEPATH "For a cross build: a native vkladder_shadergen")
if(VKLADDER_HOST_SHADERGEN)
  add_executable(vkladder::shadergen IMPORTED GLOBAL)
  set_target_properties(vkladder::shadergen PROPERTIES IMPORTED_LOCATION "${VKLADDER_HOST_SHADERGEN}")
  return()
endif()

find_package(spirv_cross_c_shared QUIET HINTS ENV VULKAN_SDK)
if(NOT spirv_cross_c_shared_FOUND)
  message(FATAL_ERROR "SPIRV-Cross was not found. Install it (Debian: "
                      "libspirv-cross-c-shared-dev) or the Vulkan SDK.")
endif()

add_library(vkladder_reflect STATIC
  reflect.c reflect_bindings.c reflect_for_helper.c reflect_storage.c reflect_types.c c_types.c)
target_include_directories(vkladder_reflect PUBLIC .)
target_link_libraries(vkladder_reflect PUBLIC vkladder_gpu_headers spirv-cross-c-shared)

add_executable(vkladder_shadergen main.c write_interface.c write_shaders.c)
add_executable(vkladder::shadergen ALIAS vkladder_shadergen)
target_link_libraries(vkladder_shadergen PRIVATE vkladder_reflect)
set_target_properties(vkladder_shadergen PROPERTIES
                      RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")

# For programs that compile shaders while they run.
find_program(VKLADDER_SPIRV_VAL spirv-val HINTS ENV VULKAN_SDK PATH_SUFFIXES bin)
add_library(vkladder_compile STATIC EXCLUDE_FROM_ALL compile.c)
target_link_libraries(vkladder_compile PUBLIC vkladder_reflect)
target_compile_definitions(vkladder_compile PRIVATE
                           "GLSLANG=\"${VKLADDER_GLSLANG}\"" "SPIRV_VAL=\"${VKLADDER_SPIRV_VAL}\""
                           "SHADER_LIBRARY=\"${shader_library}\"")
