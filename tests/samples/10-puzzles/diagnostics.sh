# Answers with a bug or a violated rule are rejected with the reason, even if their results match.
. "$ROOT/tests/samples/10-puzzles/setup.sh"

# alter_solution PUZZLE SED-SCRIPT writes answer.comp: the solution, changed.
alter_solution() {
    sed "$2" "$solution_directory/$1"-*.comp >answer.comp
    ! cmp -s answer.comp "$solution_directory/$1"-*.comp || fail_test "$2 changed nothing"
}

# fill_in_puzzle PUZZLE GLSL writes answer.comp: the starting file, filled in.
fill_in_puzzle() {
    sed "s|// Your code here.|$2|" "$starter_directory/$1"-*.comp >answer.comp
}

# assert_rejected alter_solution|fill_in_puzzle PUZZLE TEXT MESSAGE
assert_rejected() {
    "$1" "$2" "$3"
    assert_exit_status 1 10-puzzles "$2" answer.comp --seed 3
    assert_stdout_matches "$4"
}

assert_accepted() {
    "$1" "$2" "$3"
    assert_success 10-puzzles "$2" answer.comp --seed 3
}

# Out of bounds: into the guards, far past them, below zero, and in shared and local arrays.
sum='results[i] = values[i] + others[i];'
assert_rejected fill_in_puzzle 02 "$sum" '^answer.comp:12: out of bounds: '
assert_stdout_matches '^ +[5-7] \| +end +\| +end +\| +end +\| *[0-9]+\*$'
assert_rejected fill_in_puzzle 02 "if (i < count) $sum else results[i + 100000000] = 0;" 'writes results\[1000000[0-9]+\], and the array.s length is [5-7]\.'
assert_rejected fill_in_puzzle 02 "uint unused = values[i]; if (i < count) $sum" 'reads values\[[5-7]\], and the array.s length is [5-7]\.'
assert_stdout_matches 'correct, but the behavior is undefined'
assert_rejected fill_in_puzzle 02 "uint unused = values[i - 1]; if (i < count) $sum" 'reads values\[-1\]'
assert_rejected alter_solution 08 's/64 + 2 \* RADIUS/64 + RADIUS/' 'tile\[[0-9]+\], and the array.s length is 67'
assert_rejected fill_in_puzzle 01 'uint a[2]; a[i] = values[i]; results[i] = a[i] * a[i];' ' a\[[0-9]+\], and the array.s length is 2'
assert_rejected alter_solution 03 's/x < width && //' 'out of bounds'

# Loops with no exit, even after the right answer, and even with a barrier inside.
square='results[i] = values[i] * values[i];'
assert_rejected fill_in_puzzle 01 "$square for (;;) {}" '^answer.comp:13: endless loop'
assert_rejected fill_in_puzzle 01 "do { $square barrier(); } while (true);" 'endless loop'
assert_rejected alter_solution 01 's/void main/uint f(uint x) { for (;;) { if (x == 100) return x; } }\n&/
    s/= values\[i\]/= f(values[i])/' 'endless loop'

# Each of 16 invocations of a subgroup loops alone, and together they stay below lavapipe's limit.
fill_in_puzzle 01 "$square for (uint k = 0; k < 16; k++) if (i % 16 == k) while (count > 0) {}"
assert_exit_status 1 10-puzzles 01 answer.comp --seed 3 --subgroup-size 16
assert_stdout_matches '^answer.comp:13: endless loop'
assert_rejected fill_in_puzzle 01 "for (int k = 0; k < 1900; k++) $square" '^answer.comp:13: log overflow'

# Each barrier of each solution is needed.
for puzzle in 06 08 10 12 18 20; do
    for line in $(grep -n '^ *barrier();' "$solution_directory/$puzzle"-*.comp | cut -d: -f1); do
        assert_rejected alter_solution $puzzle "${line}d" ': data race: '
    done
done
assert_rejected alter_solution 07 's/barrier();/if (local < 32) barrier(); else barrier();/' ': divergent barrier: .* waits at another'
assert_rejected alter_solution 12 's/bins\[local\] = 0;//' 'uninitialized read: .* bins\['
assert_rejected alter_solution 11 's/void main/layout(binding = 2) volatile buffer V { uint totals[]; };\n&/
    s/atomicAdd(results\[0\], values\[i\])/totals[0] += values[i]/' ': data race: '

# Atomics need a barrier too, if one reads what the others add up. The last invocation reads it here,
# so the results are correct on a device that runs the invocations in order.
histogram='if (local < BINS) bins[local] = 0; barrier(); if (i < count) atomicAdd(bins[values[i]], 1);'
write_histogram() { # BARRIER READ
    fill_in_puzzle 12 "$histogram $1 if (local >= 128 - BINS) atomicAdd(results[127 - local], $2);"
    sed -i.original 's/^void main/shared uint bins[BINS];\n&/' answer.comp
}
for read in 'atomicOr(bins[127 - local], 0)' 'atomicExchange(bins[127 - local], 0)'; do
    write_histogram '' "$read"
    assert_exit_status 1 10-puzzles 12 answer.comp --seed 3
    assert_stdout_matches '^answer.comp:18: race condition: .*bins\[.* no barrier'
done
write_histogram 'barrier();' 'atomicOr(bins[127 - local], 0)'
assert_success 10-puzzles 12 answer.comp --seed 3
assert_rejected fill_in_puzzle 16 'if (i < count) if (values[i] % 2 == 1) results[1 + atomicAdd(results[0], 1)] = values[i]; \
    uint kept_count = atomicAdd(results[0], 0);' ': race condition: '
assert_accepted fill_in_puzzle 16 'if (i >= count) return; if (values[i] % 2 == 0) return; uint old; \
    do { old = atomicAdd(results[0], 0); } while (atomicCompSwap(results[0], old, old + 1) != old); results[1 + old] = values[i];'

# An answer is rerun at the other subgroup sizes. These are correct at 8, and wrong above or below.
export LP_NATIVE_VECTOR_WIDTH=256 MESA_SHADER_CACHE_DIR="$BIN/tests/samples/10-puzzles/cache-256"
assert_rejected alter_solution 15 's/subgroupElect()/gl_SubgroupInvocationID % 8 == 0/' 'fails with subgroups of 16'
assert_stdout_matches 'the results are wrong'
assert_rejected alter_solution 15 's/subgroupElect()/gl_SubgroupInvocationID == 7/' 'fails with subgroups of 4'
assert_success 10-puzzles 15 answer.comp --seed 3 --subgroup-size 8
unset LP_NATIVE_VECTOR_WIDTH MESA_SHADER_CACHE_DIR

# Correct, but not in the way that the puzzle teaches.
assert_rejected fill_in_puzzle 04 'uint n = (count + 127) / 128, first = gl_GlobalInvocationID.x * n; \
    for (uint i = first; i < min(first + n, count); i++) results[i] = 3 * values[i] + 1;' 'not coalesced'
assert_rejected fill_in_puzzle 08 'uint s = 0; for (uint k = 0; k < 7; k++) if (i + k - 3 < count) s += values[i + k - 3]; \
    if (i < count) results[i] = s;' 'makes [0-9]+ buffer accesses, and the limit is 192'
assert_rejected fill_in_puzzle 10 'if (local > 0) return; uint s = 0; for (uint k = i; k < min(i + 128, count); k++) \
    s += values[k]; results[gl_WorkGroupID.x] = s;' '^answer.comp:[0-9]+: too many accesses'
assert_rejected fill_in_puzzle 10 'if (local == 0) sums[0] = 0; barrier(); if (i < count) atomicAdd(sums[0], values[i]); \
    barrier(); if (local == 0) results[gl_WorkGroupID.x] = sums[0];' 'allows no atomics'
assert_rejected fill_in_puzzle 12 'if (i < count) atomicAdd(results[values[i]], 1);' 'the limit is 160'
assert_rejected fill_in_puzzle 17 'if (keep) results[1 + atomicAdd(results[0], 1)] = value;' 'atomics, and the limit is 32'
assert_rejected fill_in_puzzle 20 'if (x >= width) return; if (y >= height) return; uint s = 0; for (uint k = 0; k < depth; k++) \
    s += values[y * depth + k] * others[k * width + x]; results[y * width + x] = s;' 'the limit is 800'

# A transpose with no shared memory has no bank conflicts, and is still rejected.
fill_in_puzzle 13 'for (uint y = corner.y + gl_LocalInvocationID.y; y < min(corner.y + 32, height); y += 4) \
    if (corner.x + column < width) results[(corner.x + column) * height + y] = values[y * width + corner.x + column];'
for puzzle in 13 14; do
    assert_exit_status 1 10-puzzles $puzzle answer.comp --seed 3
    assert_stdout_matches 'not coalesced: .* of results'
done
assert_rejected alter_solution 14 's/TILE + 1/TILE + 2/' 'access 2 different words of tile'
assert_accepted alter_solution 14 's/TILE + 1/TILE/; s/\[row\]\[column\]/[row][column ^ row]/; s/\[column\]\[row\]/[column][row ^ column]/'

# Other valid answers.
assert_accepted alter_solution 05 's/results\[i\] = ones/results[i] = bitCount(value)/'
assert_accepted fill_in_puzzle 01 'uvec2 v[2]; int k = int(i % 2); v[k][k] = values[i]; results[i] = v[k][k] * v[k][k];'

# Answers that never reach the device.
assert_rejected fill_in_puzzle 01 'results[i] = vlaues[i];' 'answer.comp:13: .*vlaues'
assert_rejected fill_in_puzzle 01 'results[i] = (uint)values[i];' '^ERROR: answer.comp:13: .*(syntax error|explicit typecast)'
assert_equal "$(grep -c ERROR "$out")" 1
assert_rejected fill_in_puzzle 01 'printf("%u", i);' '^ERROR: answer.comp:13: .*string literal.*GL_EXT_debug_printf'
assert_equal "$(grep -c ERROR "$out")" 1
assert_rejected fill_in_puzzle 01 'uint a[100000]; a[i] = 0;' '16 KiB'
assert_rejected alter_solution 01 's/local_size_x = 64/local_size_x = 32/' 'Keep the workgroup size at 64 by 1'
assert_rejected alter_solution 07 's/block\[64\]/block[100000]/' '16 KiB'
assert_rejected alter_solution 01 's/.include "puzzle.glsl"//; s/results.*//' 'Keep the line #include'
assert_rejected alter_solution 01 's/void main/layout(binding = 9) buffer B { uint extra; };\n&/; s/= values/= extra + values/' 'and not extra'
