// The operators of a scan or a reduction. An operator is an OP_ constant combined with a TYPE_
// constant, such as OP_MIN | TYPE_F32. OP_ADD alone adds unsigned integers.
//
// Shaders get the same constants from operators.glsl.
#ifndef OPERATORS_H
#define OPERATORS_H

#define OP_ADD 0u
#define OP_MUL 1u
#define OP_MIN 2u
#define OP_MAX 3u
#define OP_AND 4u
#define OP_OR 5u
#define OP_XOR 6u
#define OP_MASK 7u

#define TYPE_U32 0u
#define TYPE_I32 8u
#define TYPE_F32 16u
#define TYPE_MASK 24u

#endif
