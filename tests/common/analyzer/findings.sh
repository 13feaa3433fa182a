# findings.sh RUN_RESOURCES GLSLANG: each shader has defects with DEFECT=1, and none without.
. "$ROOT/tests/common/analyzer/setup.sh"
run_resources=$1 glslang=$2
export LP_NUM_THREADS=1 # workgroups run in order, so the text of a finding is reproducible

# check_shader SHADER SETTING...
check_shader() {
    name=$1
    shift
    assert_findings "$name" 09-reflection "$shaders/$name.comp" "$@" DEFECT=1
    assert_clean 09-reflection "$shaders/$name.comp" "$@"
}

check_shader shared_races --size 64
check_shader buffer_races --size 128
check_shader vulkan_fences --size 640
check_shader glsl_fences --size 192
check_shader bounds --size 64
check_shader uninitialized --size 128
check_shader divergent --size 256
assert_findings resources "$run_resources" DEFECT=1
assert_clean "$run_resources" DEFECT=0

# Without line information, a finding names both instructions. SPIR-V 1.0 declares buffers differently.
assert_success "$glslang" -V "$shaders/glsl_fences.comp" -o no_lines.spv
assert_exit_status 66 vkladder-sanitize 09-reflection no_lines.spv --size 192 DEFECT=1
assert_stderr_matches ':0: data race: .* reads partial_sums\[0\] at instruction [0-9]+ \(OpLoad\), and .* at instruction [0-9]+ \(OpStore\)'

# The summary does not call a run with an unknown instruction clean.
assert_success spirv-as --target-env vulkan1.1 "$shaders/copy_memory.spvasm" -o copy_memory.spv
# Validation layer 1.4.341 reports a false hazard for this instruction.
assert_success env -u GPU_VALIDATE vkladder-sanitize 09-reflection copy_memory.spv --size 1
assert_stderr_matches ': not checked: instruction [0-9]+, with opcode 63: '
assert_stderr_matches '0 findings, and parts that were not checked'

# A finding overrides the program's exit status, also from a child process. Otherwise it passes through.
assert_exit_status 66 vkladder-sanitize sh -c '"$0" DEFECT=1; exit 3' "$run_resources"
assert_exit_status 3 vkladder-sanitize sh -c '"$0" DEFECT=0; exit 3' "$run_resources"
