# Shared by the window tests: a private X server, one program's window on it, and screenshots.
. "$ROOT/tests/support/assert.sh"

program_pid=
server_pid=
trap 'kill $program_pid $server_pid 2>/dev/null || true' EXIT
last_command=Xvfb
touch "$out" "$err"

# wait_until COMMAND... repeats the command until it succeeds. The timeout only ends a failed test.
wait_until() {
    deadline=$(($(date +%s) + 60))
    until "$@"; do
        [ -z "$program_pid" ] || kill -0 "$program_pid" 2>/dev/null ||
            fail_test "the program exited while waiting for: $*"
        [ "$(date +%s)" -lt "$deadline" ] || fail_test "timeout while waiting for: $*"
        sleep 0.05
    done
}

Xvfb -displayfd 3 -screen 0 1100x800x24 -nolisten tcp -noreset 3>display 2>server.log &
server_pid=$!
wait_until test -s display
DISPLAY=:$(cat display)
export DISPLAY
unset VKLADDER_HEADLESS WAYLAND_DISPLAY

find_window() {
    window=$(xdotool search --onlyvisible --name '.+' 2>/dev/null)
}

# open_window COMMAND... starts a program, with its output in $out and $err, and waits for its first
# frame.
open_window() {
    last_command=$*
    "$@" >"$out" 2>"$err" &
    program_pid=$!
    wait_until find_window
    xdotool windowmove "$window" 0 0 windowfocus --sync "$window"
}

# wait_for_exit STATUS asserts the program's exit status.
wait_for_exit() {
    status=0
    wait "$program_pid" || status=$?
    program_pid=
    assert_equal "$status" "$1"
}

# Any message from the validation layer would make the exit status 1.
close_window() {
    xdotool key Escape
    wait_for_exit 0
}

# Predicates for wait_until. title_matches takes an extended regular expression.
title_matches() {
    xdotool getwindowname "$window" | grep -Eq -e "$1"
}

# pixels_equal X,Y=RRGGBB...
pixels_equal() {
    xwd -silent -id "$window" -out screenshot.xwd
    format= colors=
    for pixel; do
        format="$format %[hex:p{${pixel%=*}}]"
        colors="$colors ${pixel#*=}"
    done
    [ "$(convert screenshot.xwd -depth 8 -format "|$format" info:)" = "|$colors" ]
}

# drag_mouse FROM_X FROM_Y TO_X TO_Y
drag_mouse() {
    xdotool mousemove "$1" "$2" mousedown 1 mousemove "$3" "$4" mouseup 1
}
