# Finds the GLSL compiler, and the Vulkan headers as the target vkladder::vulkan.
find_program(VKLADDER_GLSLANG NAMES glslang glslangValidator HINTS ENV VULKAN_SDK PATH_SUFFIXES bin)
if(NOT VKLADDER_GLSLANG)
  message(FATAL_ERROR "glslang was not found. Install it (Debian: glslang-tools) or the Vulkan SDK.")
endif()

find_path(VKLADDER_VULKAN_DIR vulkan/vulkan.h HINTS ENV VULKAN_SDK PATH_SUFFIXES include)
if(NOT VKLADDER_VULKAN_DIR)
  message(FATAL_ERROR "The Vulkan headers were not found. Install them (Debian: libvulkan-dev) or "
                      "the Vulkan SDK.")
endif()
if(NOT TARGET vkladder::vulkan)
  add_library(vkladder::vulkan INTERFACE IMPORTED GLOBAL)
  target_include_directories(vkladder::vulkan INTERFACE "${VKLADDER_VULKAN_DIR}")
endif()
