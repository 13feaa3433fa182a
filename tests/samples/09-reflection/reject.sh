# Whatever cannot be read or run gets a message that names the cause.
. "$ROOT/tests/samples/09-reflection/setup.sh"

# Files that are not a valid compute shader.
assert_success "$glslang" -V -o valid.spv "$shaders/layouts.comp"
: >empty.spv
echo 'some text' >text.spv
printf '\211PNG\0\0\0\0' >image.png
printf '\357\273\277#version 460\nvoid main() {}\n' >bom.comp
head -c 1000 valid.spv >short.spv
head -c 1001 valid.spv >unaligned.spv
write_shader typo 'void main() {\n    vlaues[0] = 1;\n}'
write_shader empty_main 'void main() {}'
assert_success "$glslang" -V -S frag -o fragment.spv empty_main.comp
assert_usage_error 'missing.spv: No such file' 09-reflection missing.spv
assert_usage_error 'Is a directory' 09-reflection .
assert_usage_error 'not a regular file' 09-reflection /dev/null
assert_usage_error 'empty.spv: the file is empty' 09-reflection empty.spv
assert_usage_error 'text.spv: not SPIR-V' 09-reflection text.spv
assert_usage_error 'neither SPIR-V nor UTF-8' 09-reflection image.png
assert_usage_error 'byte order mark' 09-reflection bom.comp
assert_usage_error 'short.spv: not valid SPIR-V' 09-reflection short.spv
assert_usage_error 'unaligned.spv: not valid SPIR-V' 09-reflection unaligned.spv --size 1
assert_usage_error 'typo.comp:3: .*vlaues' 09-reflection typo.comp
assert_usage_error 'not a compute shader' 09-reflection fragment.spv

cat >computed.txt <<'END'
OpCapability Shader
OpMemoryModel Logical GLSL450
OpEntryPoint GLCompute %main "main"
OpExecutionModeId %main LocalSizeId %two %one %one
%void = OpTypeVoid
%uint = OpTypeInt 32 0
%one = OpConstant %uint 1
%two = OpSpecConstantOp %uint IAdd %one %one
%type = OpTypeFunction %void
%main = OpFunction %void None %type
%start = OpLabel
OpReturn
OpFunctionEnd
END
assert_success spirv-as --target-env vulkan1.3 -o computed.spv computed.txt
assert_usage_error 'the workgroup size is computed' 09-reflection computed.spv

# One corrupted word at a time: some changes are harmless, and the others must be rejected.
rejected=0
for word in $(seq 5 7 "$(($(wc -c <valid.spv) / 4 - 1))"); do
    cp valid.spv corrupted.spv
    printf '\053' | dd of=corrupted.spv bs=1 seek=$((4 * word)) conv=notrunc 2>/dev/null
    last_command="09-reflection on valid.spv with word $word corrupted"
    status=0
    09-reflection corrupted.spv >"$out" 2>"$err" || status=$?
    [ $status -eq 0 ] || assert_equal $status 2
    rejected=$((rejected + status / 2))
done
[ $rejected -gt 50 ] || fail_test "only $rejected were rejected"

# Shaders that can be printed but not run.
assert_cannot_run() {
    write_shader unsupported "$2"
    assert_success 09-reflection unsupported.comp
    assert_stdout_matches "cannot run it: .*$1"
    assert_usage_error "cannot run unsupported.comp: .*$1" 09-reflection unsupported.comp --size 1
}
assert_cannot_run 'not in another set' 'layout(set = 1, binding = 0) buffer B { int x; }; void main() { x++; }'
assert_cannot_run 'not an array of them' 'layout(binding = 0) buffer B { int x; } b[2]; void main() { b[0].x++; }'
assert_cannot_run 'r32f 3D storage image' 'layout(binding = 0, r32f) uniform image3D v; void main() {}'
assert_cannot_run 'fills only buffers' 'layout(binding = 0, r32f) uniform image2D v;
void main() { imageStore(v, ivec2(0), vec4(0)); }'
assert_cannot_run 'head holds addresses' '#extension GL_EXT_buffer_reference : require
layout(buffer_reference) buffer Node { int x; };
layout(binding = 0) buffer B { Node head; }; void main() { head.x++; }'

write_shader sized 'layout(constant_id = 0) const int N = 2; layout(constant_id = 1) const double D = 1;
layout(binding = 0) buffer B { double x[N]; }; void main() { x[0] = D; }'
assert_usage_error 'N sets the length of an array' 09-reflection sized.comp N=5 --size 1
assert_usage_error 'only 32-bit constants' 09-reflection sized.comp D=5 --size 1
assert_usage_error 'number files hold only 32-bit' 09-reflection sized.comp --output x=- --size 1

# Invalid command lines. None of them reaches a dispatch, and the layer is slow to load.
unset GPU_VALIDATE
assert_rejected() {
    message=$1
    shift
    assert_usage_error "$message" 09-reflection valid.spv "$@"
}
assert_rejected '"cuont" is not a member' cuont=1
for name in push.count settings.rotation Items.items sums GAIN workgroup_size; do
    assert_stderr_matches "^  $name$"
done
assert_rejected '"bias" is ambiguous' bias=1
assert_rejected 'items\[0\] has no member "mass"' 'items[0].mass=1'
assert_stderr_matches '^  charge$'
assert_rejected 'from \[0\] to \[1\], not "\[2\]"' 'weights[2]=1'
assert_rejected 'count is not an array' 'count[0]=1'
assert_rejected 'takes 9 numbers, not 2' rotation=1,2
assert_rejected 'takes 1 number, not 2' push.bias=1,5
assert_rejected '5 numbers per element, and 7 leave a remainder of 2' items=1,2,3,4,5,6,7
assert_rejected '"-1" is not a value of type uint' count=-1
assert_rejected '"yes" is not a value of type bool' NEGATE=yes
assert_rejected 'must have the form NAME=FILE' --input items.txt
assert_rejected 'cannot read missing.txt' --input items=missing.txt
assert_rejected 'number of invocations is unknown' count=1
assert_rejected '--length is for unsized arrays' --length rotation=3
assert_rejected 'and the limit is' --length items=4000000000
assert_rejected 'and the limit is' --size 4000000000x4000000000x4000000000
for size in 0 -1 2x 1x1x1x1 many; do
    assert_rejected '--size takes' --size $size
done
assert_rejected 'its directory does not exist' --size 1 --output sums=missing/sums.txt
assert_rejected '--help lists the options' --frobnicate
assert_usage_error 'name a shader' 09-reflection --size 1
assert_exit_status 77 09-reflection valid.spv --size 1 workgroup_size=1000000
assert_stderr_matches 'invocations in a workgroup'
for number in i8_value=128 u64_value=-1 halves=1,2,3,70000 halves=1,2,3,1e-9 f64_value=1e999; do
    assert_usage_error 'is not a value of type' 09-reflection "$shaders/widths.comp" $number
done

printf '1\n2\n3\n4.5\n5\n' >items.txt
echo original >sums.txt
assert_rejected 'items.txt, line 4: ' --input items=items.txt --output sums=sums.txt
assert_equal "$(cat sums.txt)" original
