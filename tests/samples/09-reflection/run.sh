# A shader runs on numbers that are given by name.
. "$ROOT/tests/samples/09-reflection/setup.sh"

seq 1000 >numbers.txt
assert_success 09-reflection "$ROOT/shaders/01-hello-compute/twice.comp" --input values=- count=1000 \
    --output values=twice.txt <numbers.txt
seq 2 2 2000 >expected
assert_files_equal twice.txt expected

# Floats, signed and unsigned numbers in one file, none of which would survive as another type.
printf '%s\n' 1 2 3.5 -16777217 4294967294 4 5 6 0 16777217 >items.txt
run_layouts() {
    assert_success 09-reflection "$shader" count=2 weights=1,100 rotation=0,0,1,1,0,0,0,1,0 "$@"
}
for target in vulkan1.0 vulkan1.2 vulkan1.3; do
    shader=$target.spv
    assert_success "$glslang" --target-env $target -o $shader "$shaders/layouts.comp"
    run_layouts --input items=items.txt --output sums=- --output visit_count=- --output items=after.bin
    assert_stdout_equals '102 405 2'
    assert_stderr_matches '^not set, so zero: settings.bias, push.bias$'
done
run_layouts --input items=after.bin --output items=-
assert_stdout_equals '1 2 3.5 -16777219 0 4 5 6 -2 16777219'

run_layouts --input items=items.txt GAIN=0.5 NEGATE=true workgroup_size=16 settings.bias=1 \
    push.bias=0.25 'items[1].position[1]=7' --length sums=3
assert_stdout_matches '^sums\[0\] = -49.75$'
assert_stdout_matches '^sums\[1\] = -202.25$'
assert_stdout_matches '^sums\[2\] = 0$'
assert_stdout_matches '^Items.items\[1\] = \{position \(4, 7, 6\), charge -1, label 16777218\}$'

: >empty.txt
run_layouts --input items=empty.txt --output sums=-
assert_stdout_equals ''

# Validation layer 1.4.341 sees a hazard between two declarations of one binding.
GPU_VALIDATE=0
assert_success 09-reflection "$shaders/grid.comp" --size 2x2x2 --output words=-
assert_stdout_equals '4000 4001 4010 4011 4100 4101 4110 4111'
assert_success 09-reflection "$shaders/grid.comp" pairs=5,6 --output words=- --size 2
assert_stdout_equals '1005 1007'
assert_success 09-reflection "$shaders/grid.comp" --size 2x2x100
assert_stdout_matches '^\.\.\. and 384 more'
GPU_VALIDATE=1

assert_success "$glslang" -V -g0 -o stripped.spv "$ROOT/shaders/01-hello-compute/twice.comp"
assert_success 09-reflection stripped.spv binding0=1,2,3 member0=2 --output binding0=-
assert_stdout_equals '2 4 3'

assert_success 09-reflection "$shaders/widths.comp" --size 1 i8_value=-128 halves=1.5,65504,-6e-8,0.1 \
    numbers.u64_value=18446744073709551615 f64_value=0.1
assert_stdout_matches '^numbers.i8_value = -127$'
assert_stdout_matches '^numbers.halves = \(3, 65504, -5.9605e-08, 0.099976\)$'
assert_stdout_matches '^numbers.u64_value = 18446744073709551614$'
assert_stdout_matches '^numbers.f64_value = 0.20000000000000001$'
