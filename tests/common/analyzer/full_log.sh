# A dispatch that fills the log is reported as not checked, still has its bounds checked, and needs no
# more memory when it grows.
. "$ROOT/tests/common/analyzer/setup.sh"

# Prints the command's peak resident memory in KiB to the file `peak`.
measure='import resource, subprocess, sys
status = subprocess.call(sys.argv[1:])
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss, file=open("peak", "w"))
sys.exit(status)'
set -- python3 -c "$measure" 09-reflection "$shaders/full_log.comp" --length results=3 --length words=3

assert_findings full_log "$@" --size 128000 DEFECT=1
assert_stderr_matches 'not checked: a dispatch filled the log'
small_peak=$(cat peak)

assert_success vkladder-sanitize "$@" --size 512000
assert_stderr_matches '0 findings, and parts that were not checked'
assert_success test "$(cat peak)" -lt $((small_peak * 5 / 4))
