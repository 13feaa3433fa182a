// Keep the odd numbers, and this time keep their order. results[0] is how many there are. There is
// one workgroup, and `count` is at most 128.
//
//   8 3 6 5 1  ->  3, and then 3 5 1
//
// Rule: no atomics, and no invocation may access memory more than 64 times.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "puzzle.glsl"

layout(local_size_x = 128) in;

shared uint sums[128];

void main() {
    const uint local = gl_LocalInvocationID.x;
    const uint value = local < count ? values[local] : 0;
    const bool keep = value % 2 == 1;
    // Your code here.
}
