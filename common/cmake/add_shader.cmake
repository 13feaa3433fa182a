# vkladder_add_shader(<target> [FAMILY <name>] <file.comp>... [SUBGROUP_BUILDS <file.comp>...]
#                     [INCLUDE_DIRECTORIES <directory>...] [INLINE])
#
# Compiles GLSL at build time and generates <name>.comp.h for <target> to include. The shaders of
# one call are a family: they share <name>_args and <name>_dispatch(). The name defaults to that of
# the first file. Each file gives a <file>_shader; one under SUBGROUP_BUILDS gives <file>_builds[],
# one for each gpu_subgroup_build. Includes are found beside the shader, in shaders/lib and in
# INCLUDE_DIRECTORIES. INLINE has spirv-opt inline every function and remove dead code.

cmake_policy(VERSION 4.4) # whatever the including project has

# Adds one compilation, and appends to the caller's lists `binaries` and `named_binaries`.
function(_vkladder_compile directory source build)
  cmake_path(ABSOLUTE_PATH source NORMALIZE)
  cmake_path(GET source STEM stem)
  string(MAKE_C_IDENTIFIER "${stem}" name)
  set(define "")
  if(build)
    string(TOLOWER "${stem}.${build}" stem)
    set(define "-DSUBGROUP_${build}")
  endif()
  set(binary "${directory}/${stem}.spv")
  set(optimize "")
  if(arg_INLINE)
    # Not -Os, which also drops the members of a block that a shader leaves unused.
    find_program(VKLADDER_SPIRV_OPT spirv-opt HINTS ENV VULKAN_SDK PATH_SUFFIXES bin REQUIRED)
    set(optimize COMMAND "${VKLADDER_SPIRV_OPT}" --skip-validation "${binary}" -o "${binary}"
        --merge-return --inline-entry-points-exhaustive --scalar-replacement
        --eliminate-local-single-store --simplify-instructions --eliminate-dead-code-aggressive
        --eliminate-dead-branches --merge-blocks --ssa-rewrite --if-conversion
        --simplify-instructions --eliminate-dead-code-aggressive --redundancy-elimination)
  endif()
  get_property(library GLOBAL PROPERTY VKLADDER_SHADER_LIBRARY)
  list(TRANSFORM arg_INCLUDE_DIRECTORIES PREPEND -I OUTPUT_VARIABLE includes)
  add_custom_command(
    OUTPUT "${binary}"
    COMMAND "${VKLADDER_GLSLANG}" --quiet -g --target-env vulkan1.2 -S comp ${define} "-I${library}"
            ${includes} --depfile "${binary}.d" -o "${binary}" "${source}"
    ${optimize}
    DEPENDS "${source}"
    DEPFILE "${binary}.d"
    COMMENT "Compiling shader ${stem}"
    VERBATIM)
  set(binaries ${binaries} "${binary}" PARENT_SCOPE)
  set(named_binaries ${named_binaries} "${name}" "${binary}" PARENT_SCOPE)
endfunction()

function(vkladder_add_shader target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "INLINE" "FAMILY" "SUBGROUP_BUILDS;INCLUDE_DIRECTORIES")
  if(NOT arg_FAMILY)
    set(all ${arg_UNPARSED_ARGUMENTS} ${arg_SUBGROUP_BUILDS})
    list(GET all 0 first)
    cmake_path(GET first STEM arg_FAMILY)
  endif()
  set(directory "${CMAKE_CURRENT_BINARY_DIR}/${target}.shaders")
  file(MAKE_DIRECTORY "${directory}")

  set(binaries "")
  set(named_binaries "")
  foreach(source IN LISTS arg_UNPARSED_ARGUMENTS)
    _vkladder_compile("${directory}" "${source}" "")
  endforeach()
  foreach(source IN LISTS arg_SUBGROUP_BUILDS)
    foreach(build NATIVE ROTATE SHUFFLE SHARED)
      _vkladder_compile("${directory}" "${source}" ${build})
    endforeach()
  endforeach()

  string(MAKE_C_IDENTIFIER "${arg_FAMILY}" family)
  set(header "${directory}/${arg_FAMILY}.comp.h")
  add_custom_command(
    OUTPUT "${header}"
    COMMAND vkladder::shadergen "${header}" ${family} ${named_binaries}
    DEPENDS vkladder::shadergen ${binaries}
    COMMENT "Generating ${arg_FAMILY}.comp.h"
    VERBATIM)
  target_sources(${target} PRIVATE "${header}")
  target_include_directories(${target} SYSTEM PRIVATE "${directory}") # C++ would warn of C's idioms
  # Older compilers only warn of an argument of the wrong type.
  set(errors -Werror=incompatible-pointer-types -Werror=int-conversion)
  target_compile_options(${target} PRIVATE
                         "$<$<COMPILE_LANG_AND_ID:C,GNU,Clang,AppleClang>:${errors}>")
endfunction()
