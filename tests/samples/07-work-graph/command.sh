# The three workloads as users run them. The sample checks each result against the CPU itself.
. "$ROOT/tests/support/assert.sh"
sample=07-work-graph

assert_success $sample-minimal
assert_stdout_equals '333 multiples of 3, and the sum of their squares is 111277611'

printf '%s\n' 1 2 3 4 10 4294967295 >numbers
: >empty
for variant in readback indirect queue; do
    assert_success $sample --input numbers --variant $variant --output -
    assert_stdout_equals '3 16 3 3'
done
assert_success $sample --input empty --output -
assert_stdout_equals '0 0 0 0'

# Sides that leave a last tile of 1, 2 and 5 pixels, and iterations around a multiple of five.
for shape in 1:4 131:5 263:301; do
    assert_success $sample --workload mandelbrot --size "${shape%:*}" --iterations "${shape#*:}" --json
    assert_equal "$(jq -r .variant "$out" | paste -s -d ' ' -)" 'per-pixel readback indirect queue'
    assert_report_matches '.check == "full" and .workload == "mandelbrot"'
done

# The maximum iterations: loops stay within lavapipe's limit, and the image takes two submissions.
assert_success $sample --workload mandelbrot --size 730 --iterations 32768 --variant queue --json
assert_report_matches '.check == "sampled"'

render_command="$sample --workload mandelbrot --size 300 --iterations 100"
assert_success $render_command --output set.png
assert_success $render_command --output - --variant readback
assert_files_equal "$out" set.png
assert_equal "$(od -An -tu1 -j16 -N8 set.png | xargs)" '0 0 1 44 0 0 1 44'
assert_success $render_command --output nodes.png --view nodes
! cmp -s set.png nodes.png || fail_test "--view changed nothing"

for shape in 1:9:1 1000:1:6 5000:40:40 256:256:256; do
    size=${shape%%:*}
    depth=${shape#*:}
    assert_success $sample --workload tree --size "$size" --depth "${depth%:*}" --json
    assert_report_matches ".check == \"full\" and .levels == ${depth#*:} and .cut >= 1 and .visited <= .size"
done
assert_success $sample --workload tree --size 50000 --output cut --workers 3 --budget 5 --json
assert_report_matches ".cut == $(wc -l <cut) and .cut < .visited and .visited < .size and .dispatches > 20"
assert_success sort -nuc cut

assert_usage_error 'side length, must be from 1 to 16384, not 16385' $sample --workload mandelbrot --size 16385
assert_usage_error 'side length, must be from 1' $sample --workload mandelbrot --size 0
assert_usage_error 'at least 1' $sample --workload tree --size 0
assert_usage_error 'must end in .png' $sample --workload mandelbrot --output set.gif
assert_usage_error '--input needs --workload numbers' $sample --workload tree --input numbers
assert_usage_error '--depth needs --workload tree' $sample --size 100 --depth 3
assert_usage_error '--iterations needs --workload mandelbrot' $sample --workload tree --iterations 3
assert_usage_error '--view needs' $sample --workload mandelbrot --view nodes
