# The strict device, and the samples on it. docs/limits.md describes both.
find_path(VKLADDER_SPIRV_H_DIR spirv.h PATH_SUFFIXES spirv_cross HINTS ENV VULKAN_SDK REQUIRED)

add_library(strict_layer MODULE
  layer/debug.c layer/descriptors.c layer/dispatches.c layer/entry.c layer/faults.c layer/features.c
  layer/memory.c layer/objects.c layer/overrides.c layer/pipelines.c layer/profiles.c
  layer/properties.c layer/report.c layer/spirv.c)
target_include_directories(strict_layer SYSTEM PRIVATE
                           "${VKLADDER_VULKAN_DIR}" "${VKLADDER_SPIRV_H_DIR}")
set_target_properties(strict_layer PROPERTIES C_VISIBILITY_PRESET hidden)
target_link_options(strict_layer PRIVATE LINKER:-z,nodelete) # it counts until the program ends
file(GENERATE OUTPUT layer.json INPUT layer/manifest.json)

find_file(VKLADDER_LAVAPIPE_MANIFEST NAMES lvp_icd.${CMAKE_SYSTEM_PROCESSOR}.json lvp_icd.json
          PATH_SUFFIXES share/vulkan/icd.d REQUIRED)
find_file(VKLADDER_VALIDATION_MANIFEST VkLayer_khronos_validation.json HINTS ENV VULKAN_SDK
          PATH_SUFFIXES share/vulkan/explicit_layer.d REQUIRED)
foreach(copy 1 2) # the loader creates one physical device per manifest
  configure_file("${VKLADDER_LAVAPIPE_MANIFEST}" lavapipe-${copy}.json COPYONLY)
endforeach()
configure_file(strictly.in "${PROJECT_BINARY_DIR}/strictly" @ONLY)

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS layer/profiles.c)
file(STRINGS layer/profiles.c profiles REGEX "[.]name = ")
list(TRANSFORM profiles REPLACE [[.*"(.*)".*]] [[\1]])

foreach(sample IN LISTS samples)
  add_command_test(strict-${sample} profiles ${sample} ${profiles})
  add_command_test(faults-${sample} faults ${sample})
  if(NOT sample IN_LIST samples_without_size)
    add_command_test(interruptions-${sample} interruptions ${sample})
    add_command_test(sizes-${sample} sizes ${sample})
  endif()
endforeach()

add_executable(violate violate.c)
target_link_libraries(violate PRIVATE vkladder::gpu)
add_dependencies(violate strict_layer)
vkladder_add_shader(violate count_workgroups.comp)
add_command_test(strict-devices devices)
add_command_test(strict-rules rules $<TARGET_FILE:violate>)
add_command_test(strict-long_runs long_runs $<TARGET_FILE:violate>)
