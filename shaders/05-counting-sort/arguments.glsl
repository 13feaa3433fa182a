// The arguments of the counting sort's shaders. There are no bindings: each buffer arrives as a
// 64-bit device address in the push constants.
#extension GL_EXT_buffer_reference : require

// A buffer_reference block declares a pointer type. As in C, nothing checks a pointer's bounds, so
// a shader must compare each key with bucket_count before it uses the key as an index.
// The helper reads `readonly` and `writeonly` as it does on a binding, to place barriers.
layout(buffer_reference) readonly buffer InputPointer { uint words[]; };
layout(buffer_reference) writeonly buffer OutputPointer { uint words[]; };
layout(buffer_reference) buffer CounterPointer { uint words[]; };

layout(push_constant) uniform Arguments {
    InputPointer keys, values;
    OutputPointer sorted_keys, sorted_values;
    CounterPointer counts;      // per bucket: the number of keys
    CounterPointer offsets;     // per bucket: the next free output index, initially its start
    CounterPointer invalid_key; // the largest key that is not less than bucket_count, or 0
    uint key_count;
    uint bucket_count;
};

const uint WORKGROUP_SIZE = 128;
layout(local_size_x = WORKGROUP_SIZE) in;

layout(constant_id = 0) const bool PAIRS = false; // each key has a value
