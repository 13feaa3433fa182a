# The helper has a volk of its own, whose names the linker knows with a prefix. So it cannot clash
# with a program that links the Vulkan loader, or has another volk.
set(generated "${CMAKE_CURRENT_BINARY_DIR}/include")
file(READ "${VKLADDER_VOLK_DIR}/volk.h" volk_header)
string(REGEX MATCHALL "extern PFN_[A-Za-z0-9]+| volk[A-Z][A-Za-z]+" names "${volk_header}")
list(REMOVE_DUPLICATES names)
list(TRANSFORM names REPLACE "^(extern PFN_| )(.+)" "#pragma redefine_extname \\2 gpu_\\2")
list(JOIN names "\n" renames)
file(CONFIGURE OUTPUT "${generated}/gpu_volk.h" CONTENT "@renames@\n@volk_header@" @ONLY)

add_library(vkladder_gpu_volk OBJECT "${VKLADDER_VOLK_DIR}/volk.c")
target_link_libraries(vkladder_gpu_volk PRIVATE vkladder::vulkan)
set_target_properties(vkladder_gpu_volk PROPERTIES
                      COMPILE_OPTIONS "-O0;-include;${generated}/gpu_volk.h")

# The shader tool needs gpu.h, and the helper needs the shader tool, so the headers stand apart.
add_library(vkladder_gpu_headers INTERFACE)
target_sources(vkladder_gpu_headers INTERFACE FILE_SET HEADERS
               BASE_DIRS . "${generated}" FILES gpu.h "${generated}/gpu_volk.h")
target_include_directories(vkladder_gpu_headers SYSTEM INTERFACE "$<BUILD_INTERFACE:${generated}>")
target_link_libraries(vkladder_gpu_headers INTERFACE vkladder::vulkan)

add_library(vkladder_gpu STATIC
  barriers.c batch.c buffer.c callback.c capabilities.c context.c debug.c device.c device_selection.c
  dispatch.c errors.c extensions.c image.c instance.c loop_status.c memory.c object.c pipeline.c
  pipeline_creation.c pipeline_validation.c probes.c recording.c spirv_analysis.c spirv_evaluation.c
  spirv_loop_check.c timer.c
  $<TARGET_OBJECTS:vkladder_gpu_volk>)
add_library(vkladder::gpu ALIAS vkladder_gpu)
target_link_libraries(vkladder_gpu PUBLIC vkladder_gpu_headers PRIVATE ${CMAKE_DL_LIBS})
vkladder_add_shader(vkladder_gpu subgroup_probe.comp)
vkladder_add_shader(vkladder_gpu loop_probe.comp)
