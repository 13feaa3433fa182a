# The graph compiler accepts valid declarations, and reports the location and the rule for invalid ones.
. "$ROOT/tests/support/assert.sh"
compiler=$1

cat >records.glsl <<'END'
// struct A { vec4 in_a_comment; };
struct A { uint count; float x, y; }; /* #pragma node
#pragma node */
struct B { uint count; float x, y; };
struct Vector { vec2 v; };
struct Long { uint a, b, c, d, e, f, g, h, i; };
END

# compile_graph NODE... writes one file per NODE, in which semicolons separate the pragmas.
compile_graph() {
    files=
    file_index=0
    for node in "$@"; do
        file_index=$((file_index + 1))
        printf '%s\n' "$node" | tr ';' '\n' | sed 's/^/#pragma /; s/$/\r/' >$file_index.glsl
        files="$files $file_index.glsl"
    done
    # shellcheck disable=SC2086 # one word for each file
    "$compiler" g g.graph.h levels.comp queue.comp records.glsl $files
}

# assert_rejected MESSAGE NODE...
assert_rejected() {
    message=$1
    shift
    assert_exit_status 1 compile_graph "$@"
    assert_stderr_matches "$message"
}

a='node name(a) record(A) launch(grid)'
b='node name(b) record(A) launch(grid)'
c='node name(c) record(A) launch(grid)'
to_a='output name(a) record(A) max(1)'
to_b='output name(b) record(A) max(1)'
to_c='output name(c) record(A) max(1)'

# Two paths to one node are not a cycle. Only an entry node gets a start function.
assert_success compile_graph "$a" "$b recursion(2);$to_a;$to_b" "$c;$to_a;$to_b"
assert_success cat g.graph.h
assert_stdout_matches '\.topological_order = \{2, 1, 0, \}'
assert_equal "$(grep -o 'g_start_[a-z]*' "$out")" g_start_c

assert_rejected '^1.glsl:2: error: there is no node named b$' "$a;$to_b"
assert_rejected '^1.glsl:2: error: this output sends B, but b takes A$' \
    "$a;output name(b) record(B) max(1)" "$b"
assert_rejected 'sends A, but b takes B' "$a;$to_b" "$b" 'node name(b) index(1) record(B) launch(grid)'
assert_rejected 'cycle: b sends to c' "$a;$to_b" "$b;$to_c" "$c;$to_a"
assert_rejected 'cycle: b sends to b' "$b recursion(1);$to_b" "$b index(1) recursion(1);$to_b"
assert_rejected 'must declare its recursion' "$a;$to_a"
assert_rejected '^2.glsl:1: error: there is already a node a with index 0' "$a" "$a"
assert_rejected 'no node a with index 1' "$a" "$a index(2)"
assert_rejected 'a already has an output to b' "$a;$to_b;$to_b" "$b"
assert_rejected 'only the host can launch more than 1024' "$a;$to_b" "$b size(1025)"
assert_rejected 'shared memory for 641 records, but 640 fit' \
    "$a;output name(b) record(A) max(641)" "$b"

assert_rejected 'declares struct C' 'node name(a) record(C) launch(grid)'
assert_rejected 'member 1 of the record Vector must be a scalar' 'node name(a) record(Vector) launch(grid)'
assert_rejected 'Long has more than 8 members' 'node name(a) record(Long) launch(grid)'
assert_rejected 'A has no uint member named x' "$a sized_by(x)"

assert_rejected 'requires launch\(\)' 'node name(a) record(A)'
assert_rejected 'no attribute color' "$a color(red)"
assert_rejected 'expected key\(value\) at "size\(3' "$a size(3"
assert_rejected 'recursion\(\) takes a number from 0 to 511, not 512' "$a recursion(512)"
assert_rejected 'takes grid, batch or invocation, not mesh' 'node name(a) record(A) launch(mesh)'
assert_rejected 'size\(129\) of launch\(batch\) exceeds 128' 'node name(a) record(A) launch(batch) size(129)'
assert_rejected 'launch\(batch\) takes no sized_by' 'node name(a) record(A) launch(batch) sized_by(count)'
assert_rejected 'launch\(invocation\) takes no size' 'node name(a) record(A) launch(invocation) size(2)'
assert_rejected 'output must follow a #pragma node' "$to_a"
assert_rejected 'already declares the node a' "$a;$b"
assert_rejected 'no file of the graph has a #pragma node'

for binding in 16 17; do
    printf '\nlayout(std430, binding=%s) buffer B { uint b; };\n' $binding >binding.glsl
    assert_exit_status 1 "$compiler" g g.graph.h levels.comp queue.comp binding.glsl
    assert_stderr_matches "^binding.glsl:2: error: binding $binding is reserved"
done

assert_exit_status 1 "$compiler" g g.graph.h levels.comp queue.comp missing.glsl
assert_stderr_matches '^missing.glsl:1: error: No such file'
