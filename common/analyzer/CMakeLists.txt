# The core, which the layer and the puzzles share. It compiles the helper's constant evaluation.
find_path(VKLADDER_SPIRV_H_DIR spirv.h PATH_SUFFIXES spirv_cross include/spirv_cross
          HINTS ENV VULKAN_SDK REQUIRED)
add_library(vkladder_analyzer STATIC
  builder.c containers.c findings.c instrument.c instrument_images.c instrument_loops.c
  instrument_operations.c instrument_pointers.c log.c
  log_functions.c ordering.c profile.c cost_model.c sanitize.c ../gpu/spirv_evaluation.c)
add_library(vkladder::analyzer ALIAS vkladder_analyzer)
target_include_directories(vkladder_analyzer PUBLIC .)
target_include_directories(vkladder_analyzer SYSTEM PRIVATE "${VKLADDER_SPIRV_H_DIR}")
target_link_libraries(vkladder_analyzer PUBLIC vkladder::vulkan PRIVATE vkladder_gpu_headers m)
set_target_properties(vkladder_analyzer PROPERTIES C_VISIBILITY_PRESET hidden)

# The tools find the layer through /proc. The rest of this file is one paragraph, without an empty
# line, so that a template omits all of it: see cmake/export_parts.cmake.
if(NOT LINUX)
  return()
endif()
find_package(Threads REQUIRED)
set(layer_directory "${PROJECT_BINARY_DIR}/vkladder")
add_library(vkladder_analyzer_layer MODULE
  layer/buffers.c layer/descriptors.c layer/devices.c layer/dispatches.c layer/entry.c
  layer/log_buffer.c layer/pipelines.c layer/reports.c profile_report.c)
target_link_libraries(vkladder_analyzer_layer PRIVATE vkladder_analyzer Threads::Threads m)
target_link_options(vkladder_analyzer_layer PRIVATE LINKER:-z,nodelete) # its counters outlive an instance
set_target_properties(vkladder_analyzer_layer PROPERTIES C_VISIBILITY_PRESET hidden
                      LIBRARY_OUTPUT_DIRECTORY "${layer_directory}")
file(GENERATE OUTPUT "${layer_directory}/analyzer.json" INPUT layer/manifest.json.in)
foreach(tool sanitize profile)
  add_executable(vkladder-${tool} launcher.c)
  target_compile_definitions(vkladder-${tool} PRIVATE "TOOL=\"${tool}\""
                             IS_PROFILER=$<STREQUAL:${tool},profile>)
  add_dependencies(vkladder-${tool} vkladder_analyzer_layer)
endforeach()
add_subdirectory(report)
if(PROJECT_IS_TOP_LEVEL)
  install(TARGETS vkladder-sanitize vkladder-profile DESTINATION bin)
  install(TARGETS vkladder_analyzer_layer DESTINATION lib/vkladder)
  install(FILES "${layer_directory}/analyzer.json" DESTINATION lib/vkladder)
endif()
