# sample.sh SAMPLE: its default variants and its minimal form are clean under the sanitizer.
. "$ROOT/tests/common/analyzer/setup.sh"
sample=$1

assert_clean "$sample"
if [ -e "$ROOT/samples/$sample/minimal.c" ]; then
    assert_clean "$sample-minimal"
fi
