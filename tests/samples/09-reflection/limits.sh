# Shaders and sizes at the device's limits give a correct result or an error, and lose no data.
. "$ROOT/tests/samples/09-reflection/setup.sh"
twice=$ROOT/shaders/01-hello-compute/twice.comp

# Every output is checked before any is written.
echo original >first.txt
for second in ./first.txt missing/second.txt second.png; do
    assert_usage_error "cannot write $second" 09-reflection "$twice" values=1 count=1 \
        --output values=first.txt --output count=$second
    assert_equal "$(cat first.txt)" original
    assert_equal "$(list_directory .)" 'err first.txt out'
done
assert_success 09-reflection "$twice" values=4 --output values=/dev/stderr
assert_equal "$(cat "$err")" 4

truncate -s 1G large.bin
assert_exit_status 77 strictly small 09-reflection "$twice" --input values=large.bin
assert_stderr_matches 'more than the limit of 33554432 numbers on this device'
rm large.bin
assert_exit_status 77 strictly small 09-reflection "$twice" --size 200000000
assert_stderr_matches 'needs 800000000 bytes, and the limit on this device is 134217728'
assert_usage_error 'more than the limit of 1 numbers' sh -c 'yes 1 | "$@"' sh \
    09-reflection "$twice" --input count=-

write_shader half '#extension GL_EXT_shader_explicit_arithmetic_types_float16 : require
layout(binding = 0) buffer Result { float product; };
layout(push_constant) uniform Factors { float16_t left, right; };
void main() { product = float(left) * float(right); }'
assert_success 09-reflection half.comp left=2 right=-0.75 --size 1 --output product=-
assert_stdout_equals -1.5

# The last 2,044 invocations write past the end of `small`.
write_shader unguarded 'layout(local_size_x = 64) in;
layout(binding = 0) buffer Small { uint small[]; };
layout(binding = 1) buffer Neighbor { uint neighbor[]; };
void main() { small[gl_GlobalInvocationID.x] = 7 + neighbor[0]; }'
assert_success 09-reflection unguarded.comp --length small=4 --size 2048 \
    --output small=- --output neighbor=neighbor.txt
assert_stdout_equals '7 7 7 7'
assert_equal "$(uniq -c neighbor.txt | xargs)" '2048 0'

write_shader sized_push 'layout(constant_id = 0) const int COUNT = 2;
layout(binding = 0) buffer Result { int result; };
layout(push_constant) uniform Push { int terms[COUNT]; int last; };
void main() { result = terms[COUNT - 1] + last; }'
assert_usage_error 'COUNT sets the length of an array' 09-reflection sized_push.comp COUNT=4 --size 1

# The driver never receives a shader that the device cannot run.
write_shader large_shared 'struct S { vec2 a[3]; uint b; }; shared S s[1000][1000]; shared uint t;
void main() { s[1][1].b = t; }'
assert_exit_status 77 09-reflection large_shared.comp --size 1
assert_stderr_matches 'has 3200000[0-9] bytes of shared memory, and the limit here is [0-9]+'
write_shader sized_shared 'layout(constant_id = 0) const uint COUNT = 8; shared uint table[COUNT];
layout(binding = 0) buffer Result { uint result; };
void main() { table[COUNT - 1] = COUNT; result = table[COUNT - 1]; }'
assert_success 09-reflection sized_shared.comp COUNT=100 --size 1 --output result=-
assert_stdout_equals 100
assert_exit_status 77 09-reflection sized_shared.comp COUNT=1000000000 --size 1
assert_stderr_matches 'has 4000000000 bytes of shared memory'

# assert_result_or_unsupported RESULT MESSAGE ARGUMENT...: which of the two depends on the driver.
assert_result_or_unsupported() {
    result=$1
    message=$2
    shift 2
    last_command="09-reflection $*"
    status=0
    09-reflection "$@" --size 1 --output result=- >"$out" 2>"$err" || status=$?
    if [ $status -eq 0 ]; then
        assert_stdout_equals "$result"
    else
        assert_equal $status 77
        assert_stderr_matches "$message"
        assert_stdout_equals ''
    fi
}
write_shader float_atomic '#extension GL_EXT_shader_atomic_float : require
layout(binding = 0) buffer Result { float result; }; void main() { atomicAdd(result, 1.5); }'
assert_result_or_unsupported 1.5 'needs shaderBufferFloat32AtomicAdd' float_atomic.comp

# Below 2^31 the state counts iterations, which the compiler cannot know.
write_shader long_loop 'layout(binding = 0) buffer Result { uint result; uint iteration_count; };
void main() {
    uint state = 0;
    for (uint i = 0; i < iteration_count; i++) { state += state < 0x80000000u ? 1 : state; }
    result = state;
}'
assert_success 09-reflection long_loop.comp iteration_count=60000 --size 1 --output result=-
assert_stdout_equals 60000
assert_result_or_unsupported 100000 "driver's loop limit" long_loop.comp iteration_count=100000
