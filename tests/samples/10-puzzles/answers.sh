# Every solution is accepted, and every starting file is rejected for the intended reason.
. "$ROOT/tests/samples/10-puzzles/setup.sh"

assert_equal "$(cd "$starter_directory" && ls ./*.comp)" "$(cd "$solution_directory" && ls ./*.comp)"
puzzle_count=$(ls "$solution_directory" | wc -l)

assert_success 10-puzzles --all --folder "$solution_directory" --seed 1
assert_stdout_matches "^\[#+\] $puzzle_count of $puzzle_count solved$"

# Subgroups of four need the most atomics.
for puzzle in subgroup ballot; do
    assert_success 10-puzzles $puzzle --folder "$solution_directory" --seed 2 --subgroup-size 4
done

# A directory that was copied whole from the first release has its own puzzle.glsl. That one wraps
# main(), and names a fourth buffer in code that never runs.
mkdir first_release
cp "$starter_directory/puzzle.glsl" "$solution_directory/01-map.comp" \
    "$starter_directory"/0[57]-*.comp first_release
cat >>first_release/puzzle.glsl <<'GLSL'
layout(binding = 3) buffer Log { uint event_count; uvec4 events[]; } old_log;
void puzzle_main();
void main() {
    if (gl_NumWorkGroups.x == 0) old_log.events[atomicAdd(old_log.event_count, 1)] = uvec4(0);
    puzzle_main();
}
#define main puzzle_main
GLSL
assert_success 10-puzzles 1 --folder first_release --seed 1
for expected in '5:endless loop' '7:data race'; do
    assert_exit_status 1 10-puzzles "${expected%:*}" --folder first_release --seed 1
    assert_stdout_matches "${expected#*:}"
done

# There, the linker also misses puzzle_main() after a syntax error.
sed -i.original 's/= values/= (uint)values/' first_release/01-map.comp
assert_exit_status 1 10-puzzles 1 --folder first_release --quiet
assert_stdout_matches '^ERROR: first_release/01-map.comp:[0-9]+: .*(syntax error|explicit typecast)'
assert_equal "$(grep -c . "$out")" 1

for file in "$starter_directory"/*.comp; do
    puzzle=$(basename "$file" .comp)
    assert_exit_status 1 10-puzzles "$puzzle" --seed 1 --hint
    assert_stdout_matches '^Hint: [A-Z a-z]'
    case $puzzle in
    05-*) assert_stdout_matches '^05-endless.comp:15: endless loop' ;;
    07-*) assert_stdout_matches '^07-race.comp:[0-9]+: data race: .* block\[' ;;
    09-*) assert_stdout_matches '^09-early-exit.comp:[0-9]+: divergent barrier' ;;
    11-*) assert_stdout_matches '^11-lost-update.comp:[0-9]+: data race: .* results\[0\]' ;;
    14-*) assert_stdout_matches '^14-banks.comp:[0-9]+: bank conflict' ;;
    *) assert_stdout_matches 'the results are wrong' ;;
    esac
done

# Three buffers and the log's two exceed Vulkan's minimum limit of four.
assert_exit_status 77 strictly small 10-puzzles guard --folder "$solution_directory"
assert_stdout_matches 'skipped\. This device lacks enough storage buffers'
