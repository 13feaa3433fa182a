// One step of a scan (Hillis and Steele, "Data Parallel Algorithms", 1986).
// The idea: combine each value with the one `distance` before it. The host doubles `distance` at
// every step, so after log2(count) steps each result covers all values up to its own.
// The limit: every step is a dispatch that reads and writes the whole array.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "index.glsl"
#include "operators.glsl"

layout(local_size_x = 128) in;
layout(constant_id = 0) const uint OP = OP_ADD; // combine(OP_ADD, a, b) is a + b

layout(binding = 0) readonly buffer Values { uint values[]; };
layout(binding = 1) writeonly buffer Results { uint results[]; };
layout(push_constant) uniform Push {
    uint count; // of the results
    int shift;  // 1 makes the scan exclusive; 1 - n selects the last of n results, the reduction
    int distance;
};

// The identity, such as 0 for a sum, stands in for values before the array. admit() and release()
// encode and decode the floats of a minimum or maximum. They leave all other values unchanged.
uint load_value(int index) {
    return index >= 0 ? admit(OP, values[index]) : identity(OP);
}

void main() {
    uint index = invocation_index();
    if (index < count) {
        int source = int(index) - shift;
        uint sum = combine(OP, load_value(source - distance), load_value(source));
        results[index] = release(OP, sum);
    }
}
