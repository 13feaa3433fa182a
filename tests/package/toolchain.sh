# ./run and CMake reject an old toolchain by name and version, and ./run installs no old one.
. "$ROOT/tests/support/assert.sh"

# create_mock NAME SCRIPT puts a program in front of the real one on the PATH.
create_mock() {
    printf '#!/bin/sh\n%s\n' "$2" >"mocks/$1"
    chmod +x "mocks/$1"
}

# The copy has no slides or presets, so it cannot download or build anything.
mkdir mocks common
cp "$ROOT/run" .
cp -R "$ROOT/common/cmake" common
unmocked_path=$PATH
PATH=$WORK/mocks:$PATH
create_mock dpkg-query 'exit 1' # no package is installed
create_mock apt-get 'echo "$@" >>"$WORK/apt.log"'
create_mock sudo 'exec "$@"'

for version in 3.25.1 4.3.9; do
    create_mock cmake "echo cmake version $version"
    for arguments in '' test install 'new 01 project'; do
        assert_exit_status 1 ./run $arguments
        assert_stderr_matches "^CMake 4.4 or later is required, but .*/cmake is version $version"
    done
done

create_mock node 'echo v18.20.4'
assert_exit_status 1 ./run slides
assert_stderr_matches '^Node.js 26 or later is required, but .*/node is version 18.20.4'

# This compiler replaces any -std option with C17, as one without C23 in effect does.
create_mock cmake 'echo cmake version 4.10.0'
create_mock old-cc '[ "$1" != --version ] || exec echo "old-cc 12.2.0"; exec cc "$@" -std=c17'
assert_exit_status 1 env CC=old-cc ./run
assert_stderr_matches '^A C23 compiler .* is required, but old-cc is old-cc 12.2.0'
assert_exit_status 1 env CC=missing-cc ./run test
assert_stderr_matches 'missing-cc is not on the PATH'
[ ! -e apt.log ] || fail_test "packages were installed before the toolchain was checked"

assert_success ./run install extra-package
assert_success grep ' install .* libvulkan-dev .* clang-tidy-22 .* extra-package$' apt.log
assert_exit_status 1 grep -E ' (gcc|g\+\+|cmake|nodejs|npm)( |$)' apt.log

PATH=$unmocked_path
assert_success "$ROOT/run" new 00 project
assert_exit_status 1 cmake -S project -B project/build -DCMAKE_C_COMPILER="$WORK/mocks/old-cc"
assert_stderr_matches 'A C23 compiler .* is required'
