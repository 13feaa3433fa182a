// Pointers to words in GPU memory. Each is a buffer device address: 64 bits that can be a push
// constant or a function argument, and need no descriptor. Accesses are not bounds-checked.
// The helper derives barriers from `readonly` and `writeonly` here, as it does for a binding.
#ifndef POINTERS_GLSL
#define POINTERS_GLSL
#extension GL_EXT_buffer_reference : require

layout(buffer_reference) readonly buffer Source { uint words[]; };
layout(buffer_reference) writeonly buffer Target { uint words[]; };
layout(buffer_reference) buffer Table { uint words[]; };

#endif
