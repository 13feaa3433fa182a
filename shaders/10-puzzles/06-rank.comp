// Each workgroup has a block of 64 numbers; the last block may be shorter. For each number, count
// how many in its block are smaller.
//
//   30 10 40 10  ->  2 0 3 0
//
// Rule: a workgroup may make only 192 buffer accesses, and 64 times 64 is more. All of its
// invocations see one `shared` array, and barrier() waits until all of them have reached it.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "puzzle.glsl"

layout(local_size_x = 64) in;

shared uint block[64];

void main() {
    const uint i = gl_GlobalInvocationID.x;
    const uint local = gl_LocalInvocationID.x;
    // Your code here.
}
