# The install rules. docs/package.md describes the package. config.cmake, and the programs that
# compile shaders at run time, depend on this directory layout.
get_directory_property(algorithms DIRECTORY common/algorithms BUILDSYSTEM_TARGETS)
list(FILTER algorithms EXCLUDE REGEX _support$) # its objects are inside each archive
foreach(target IN LISTS algorithms ITEMS vkladder_gpu vkladder_gpu_headers vkladder_shadergen)
  string(REPLACE vkladder_ "" name ${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
  install(TARGETS ${target} EXPORT vkladder RUNTIME DESTINATION bin ARCHIVE DESTINATION lib
          FILE_SET HEADERS DESTINATION include/vkladder)
endforeach()
install(TARGETS ${samples} DESTINATION bin)
install(DIRECTORY shaders DESTINATION share/vkladder)
install(FILES LICENSE DESTINATION share/vkladder)

include(CMakePackageConfigHelpers)
write_basic_package_version_file(vkladder-config-version.cmake COMPATIBILITY SameMinorVersion)
set(config_directory lib/cmake/vkladder)
install(EXPORT vkladder NAMESPACE vkladder:: FILE targets.cmake DESTINATION ${config_directory})
install(FILES common/cmake/config.cmake RENAME vkladder-config.cmake DESTINATION ${config_directory})
install(FILES common/cmake/add_shader.cmake common/cmake/find_vulkan.cmake
              "${PROJECT_BINARY_DIR}/vkladder-config-version.cmake" DESTINATION ${config_directory})

set(CPACK_GENERATOR TGZ)
set(CPACK_SOURCE_GENERATOR "")
include(CPack)
