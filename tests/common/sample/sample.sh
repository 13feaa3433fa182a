# sample.sh SAMPLE: it runs from any directory, as does its minimal form.
. "$ROOT/tests/support/assert.sh"
sample=$1

mkdir "mon dossier é"
for program in "$sample" "$sample-minimal"; do
    if [ "$program" = "$sample" ] || [ -e "$ROOT/samples/$sample/minimal.c" ]; then
        cp "$BIN/$program" "mon dossier é"
        cd /
        assert_success "$program"
        assert_stdout_matches .
        cd "$WORK/mon dossier é"
        assert_success "./$program"
        assert_stdout_matches .
        cd "$WORK"
    fi
done
