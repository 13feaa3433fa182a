# FetchContent, from a repository that holds the working tree's files.
. "$ROOT/tests/package/host.sh"

mkdir repository
(cd "$ROOT" && cp -R CMakeLists.txt LICENSE common samples shaders tests "$WORK/repository")
assert_success git -C repository init --initial-branch main
assert_success git -C repository add .
assert_success git -C repository -c user.name=test -c user.email=test@example.org -c commit.gpgsign=false \
    commit --message test

build_and_run_host -DREPOSITORY="file://$WORK/repository"

# Of the package's programs, only the shader tool was built. No test was added, and nothing is installed.
assert_equal "$(find host/build/_deps/vkladder-build -type f -perm -100 -exec basename {} \;)" \
    vkladder_shadergen
assert_equal "$(find host/build -name CTestTestfile.cmake -o -name 'main.c.o' -path '*/samples/*')" ''
assert_success cmake --install host/build --prefix "$WORK/prefix"
[ ! -e prefix ] || fail_test "the host's install contains files of the package"
