# work_graph_add(<target> <name> <directory> <file>...)
#
# Links the GLSL files in <directory> into a graph, and generates <name>.graph.h for <target>.
# A file holds one node, or declarations that nodes share. Files are compiled in the order given.
set_property(GLOBAL PROPERTY WORK_GRAPH_SAMPLE ${NAME}) # whose compiler and runtime it uses

function(work_graph_add target name directory)
  get_property(sample GLOBAL PROPERTY WORK_GRAPH_SAMPLE)
  cmake_path(ABSOLUTE_PATH directory NORMALIZE)
  list(TRANSFORM ARGN PREPEND "${directory}/" OUTPUT_VARIABLE files)
  set(generated "${CMAKE_CURRENT_BINARY_DIR}/${target}.graphs")
  set(header "${generated}/${name}.graph.h")
  set(shaders "${generated}/${name}_levels.comp" "${generated}/${name}_queue.comp")
  file(MAKE_DIRECTORY "${generated}")
  add_custom_command(
    OUTPUT "${header}" ${shaders}
    COMMAND ${sample}-compiler ${name} "${header}" ${shaders} ${files}
    DEPENDS ${sample}-compiler ${files}
    COMMENT "Linking graph ${name}"
    VERBATIM)
  get_target_property(runtime ${sample}-runtime SHADER_DIRECTORY)
  vkladder_add_shader(${target} FAMILY ${name} ${shaders}
                      INCLUDE_DIRECTORIES "${directory}" "${runtime}")
  target_sources(${target} PRIVATE "${header}")
  target_include_directories(${target} SYSTEM PRIVATE "${generated}")
  target_link_libraries(${target} PRIVATE ${sample}-runtime)
endfunction()
