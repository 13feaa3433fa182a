# A sample's two directories, copied to a new number, are a sample: no other file needs to change.
. "$ROOT/tests/support/assert.sh"

mkdir checkout
(cd "$ROOT" && cp -R run CMakeLists.txt LICENSE .clang-format common samples shaders "$WORK/checkout")
cd checkout
for sample in $(list_directory samples); do
    cp -R "samples/$sample" "samples/9$sample"
    cp -R "shaders/$sample" "shaders/9$sample"
done
sed 's/\*= 2/*= 3/' shaders/01-hello-compute/twice.comp >shaders/901-hello-compute/twice.comp

# Target name collisions fail the configure step. 07 has the most build rules, and 01 shows that a
# copy uses its own shaders.
assert_success cmake -B build -DCMAKE_BUILD_TYPE=Debug
assert_success cmake --build build --target 01-hello-compute 901-hello-compute 907-work-graph
assert_success build/01-hello-compute
assert_exit_status 1 build/901-hello-compute
assert_stdout_matches 'expected 2, got 3'
assert_success build/907-work-graph --size 100

assert_success ./run new 901 ../by-number
assert_files_equal ../by-number/shaders/twice.comp shaders/901-hello-compute/twice.comp
assert_exit_status 1 ./run new hello-compute ../by-name
assert_stderr_matches '01-hello-compute and 901-hello-compute'
