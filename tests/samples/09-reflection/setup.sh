# What the reflection tests share.
. "$ROOT/tests/support/assert.sh"
glslang=$1
cc=$2
shaders=$ROOT/tests/samples/09-reflection/shaders

# write_shader NAME GLSL writes NAME.comp.
write_shader() {
    printf '#version 460\n%b\n' "$2" >"$1.comp"
}

# The C structs of a shader must compile, and with that pass their own static assertions.
assert_structs_compile() {
    assert_success 09-reflection "$1" --c
    cp "$out" structs.h
    printf '#include "structs.h"\n%s\n' "${2:-int unused;}" >structs.c
    assert_success "$cc" -std=c11 -pedantic -Werror -fsyntax-only structs.c
}
