# ./run new: its arguments, the files that it omits, and its errors.
. "$ROOT/tests/support/assert.sh"
export_sample() {
    "$ROOT/run" new "$@"
}
mkdir projects
cd projects
unset CMAKE_GENERATOR # this test covers the default generator

special_name="l'été \$HOME & (100%) @NAME@"
assert_success export_sample prefix-sum "$special_name/" --minimal
assert_equal "$(list_directory .)" "$special_name"
assert_equal "$(list_directory "$special_name/src")" 'CMakeLists.txt main.c'
assert_equal "$(list_directory "$special_name/shaders")" 'lib minimal.comp'
assert_equal "$(list_directory "$special_name/shaders/lib")" subgroup_size.glsl # for the helper's probe
assert_equal "$(list_directory "$special_name/common")" 'CMakeLists.txt cmake gpu shadergen'
[ ! -e "$special_name/common/shadergen/compile.c" ] || fail_test "the run-time compiler was copied"
build_project "$special_name"
assert_success "$special_name/build/04-prefix-sum"
assert_stdout_matches ' 500500$'
rm -r "$special_name"

# CMake cannot build in this directory, but the name is used unchanged.
unbuildable_name='a;b "c" \d ${root}'
assert_success export_sample 1 "$unbuildable_name"
assert_stderr_matches 'move it'
assert_equal "$(list_directory .)" "$unbuildable_name"
rm -r "$unbuildable_name"

assert_success export_sample 02-shared-memory "$WORK/projects/full"
assert_equal "$(list_directory full/common)" 'CMakeLists.txt algorithms cmake gpu io sample shadergen'
assert_equal "$(list_directory full/shaders/algorithms)" histogram
for unused in common/algorithms/scan.h common/io/life shaders/lib/toy.glsl; do
    [ ! -e "full/$unused" ] || fail_test "$unused was copied"
done
assert_exit_status 1 grep libpng-dev full/README.md
assert_success grep libspirv-cross-c-shared-dev full/README.md

echo original >full/README.md
mkdir empty
ln -s nowhere link
for existing_path in full full/README.md empty link .; do
    assert_exit_status 1 export_sample 1 "$existing_path"
    assert_stderr_matches 'exists already'
done
assert_exit_status 1 export_sample 99 project
assert_stderr_matches 'no sample "99". There are: .*01-hello-compute, 02-'
assert_exit_status 1 export_sample 1 project --minimal
assert_stderr_matches 'has no minimal.c'
assert_exit_status 1 export_sample 1 project --short
assert_stderr_matches '--short is not an option'
assert_exit_status 1 export_sample 1 --minimal
assert_stderr_matches 'Expected a sample and a new directory'
assert_exit_status 1 export_sample 1 missing/project
assert_stderr_matches 'parent directory .*missing does not exist'
assert_exit_status 1 export_sample 1 "$(printf '%0300d' 0)" # only the final rename fails
assert_stderr_matches 'Cannot write'
assert_usage_error '^usage:' export_sample 1
assert_equal "$(list_directory .)" 'empty full link'
assert_equal "$(cat full/README.md)" original
