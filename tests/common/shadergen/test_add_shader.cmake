# vkladder_add_shader() from a user's project: edits a copy of project/, and builds after each edit.
set(original "${CMAKE_CURRENT_LIST_DIR}/project")
set(ENV{LC_ALL} C)

# Sets `failed` and `output`.
macro(run_build)
  execute_process(COMMAND "${CMAKE_COMMAND}" --build "${WORK}/build"
                  RESULT_VARIABLE failed OUTPUT_VARIABLE output ERROR_VARIABLE output)
endmacro()

function(edit_file file from to)
  file(READ "${WORK}/${file}" text)
  string(REPLACE "${from}" "${to}" text "${text}")
  execute_process(COMMAND "${CMAKE_COMMAND}" -E sleep 0.02) # past the file clock's last tick
  file(WRITE "${WORK}/${file}" "${text}")
endfunction()

function(expect_workgroup size)
  run_build()
  if(failed)
    message(FATAL_ERROR "The build failed:\n${output}")
  endif()
  file(READ "${WORK}/build/user.shaders/pair.comp.h" header)
  if(NOT header MATCHES "workgroup_size = {${size}}")
    message(FATAL_ERROR "The header lacks a workgroup of ${size} after this build:\n${output}")
  endif()
endfunction()

# Builds twice, since a failure must not leave a file that appears up to date, and then undoes
# the edit.
function(expect_error file from to pattern)
  file(READ "${WORK}/${file}" before)
  edit_file("${file}" "${from}" "${to}")
  foreach(attempt 1 2)
    run_build()
    if(NOT failed OR NOT output MATCHES "${pattern}")
      message(FATAL_ERROR "With \"${to}\" in ${file}, expected \"${pattern}\" but got:\n${output}")
    endif()
  endforeach()
  file(WRITE "${WORK}/${file}" "${before}")
endfunction()

file(REMOVE_RECURSE "${WORK}")
file(COPY "${original}/" DESTINATION "${WORK}")
execute_process(
  COMMAND "${CMAKE_COMMAND}" -S "${WORK}" -B "${WORK}/build" -G "${GENERATOR}"
          "-DADD_SHADER=${ADD_SHADER}" "-DSHADERGEN=${SHADERGEN}" "-DINCLUDES=${INCLUDES}"
          "-DVKLADDER_GLSLANG=${GLSLANG}"
  COMMAND_ERROR_IS_FATAL ANY)

# An edited include rebuilds the header, and nothing else does.
expect_workgroup("64, 1, 1")
run_build()
if(output MATCHES "Compiling shader|Generating|Building")
  message(FATAL_ERROR "A build with nothing to do did this:\n${output}")
endif()
edit_file(lib/width.glsl 64 32)
expect_workgroup("32, 1, 1")
edit_file(beside.glsl "WIDTH)" "WIDTH, local_size_y = 2)")
expect_workgroup("32, 2, 1")

# GLSL errors name their file and line.
expect_error(first.comp "+= STEP" "+= STRIDE" "first.comp:10: [^\n]*STRIDE")
expect_error(lib/width.glsl "uint" "unit" "width.glsl:2: ")

# C errors for wrong arguments.
expect_error(user.c ".values" ".valves" "user.c:7:[0-9]+: error[^\n]*valves")
expect_error(user.c "= buffer" "= image" "user.c:7:[0-9]+: error[^\n]*incompatible")
expect_error(user.c "count = 1" "count = buffer" "user.c:7:[0-9]+: error[^\n]*integer")

# Shaders that disagree with their family.
set(mismatch "must be declared identically in all shaders of the family pair")
expect_error(second.comp "{ uint count" "{ int count" "second: error: the push constants ${mismatch}")
expect_error(second.comp "id = 1" "id = 2" "second: error: STEP ${mismatch}")
expect_error(second.comp "uint values" "float values" "second: error: pair_values_element ${mismatch}")

# What the helper cannot bind.
expect_error(second.comp "(binding" "(set = 1, binding" "values must be a single resource in set 0")
expect_error(second.comp "void main" "layout(binding = 1) uniform sampler3D volume;\nvoid main"
             "volume is not a plain 2D image")
expect_error(second.comp "values[]" "values[STEP + 1]" "a length computed from specialization")
expect_error(second.comp "void main" "layout(constant_id = 2) const double BIG = 1;\nvoid main"
             "BIG must be a bool, int, uint or float")

expect_workgroup("32, 2, 1")
