. "$ROOT/tests/support/assert.sh"

# Inject one small fault into a node of each workload.
cd "$1/shaders"
sed -i.original 's/totals.odd_count, 1/totals.odd_count, 2/' numbers/odds.glsl
sed -i.original 's/region.iterations, DRAWN/region.iterations + uint(i == 7), DRAWN/' mandelbrot/fill.glsl
sed -i.original 's/cut.clusters\[.*\] = /&1 + /' tree/visit.glsl
cd "$WORK"
build_project "$1"
PATH=$1/build:$PATH

seq 10 >values
assert_exit_status 1 07-work-graph --input values --output -
assert_stderr_matches 'wrong result at index 2: expected 5, got 10$'
assert_stdout_equals ''

for workload in mandelbrot tree; do
    result=result.$([ $workload = tree ] && echo txt || echo png)
    assert_exit_status 1 07-work-graph --workload $workload --size 200 --output $result
    assert_stderr_matches 'wrong result at index'
    [ ! -e $result ] || fail_test "a wrong result was written"
done
