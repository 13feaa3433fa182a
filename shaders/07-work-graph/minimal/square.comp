// Squares each element of the list that filter.comp wrote. The host does not know its length.
#version 460

layout(local_size_x = 64) in;

layout(binding = 0) buffer List {
    uint count;
    uint values[];
} list;

void main() {
    // The dispatch is rounded up to whole workgroups, so the bounds check needs the exact count.
    uint i = gl_GlobalInvocationID.x;
    if (i < list.count) {
        list.values[i] *= list.values[i];
    }
}
