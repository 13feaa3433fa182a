// Seven associative operators on three types. A value is stored as the 32 bits of a uint, and `op`,
// such as OP_MIN | TYPE_F32, selects the operator and the type. Pass a constant, so that the driver
// compiles only one branch. C programs get the same constants from operators.h.
#ifndef OPERATORS_GLSL
#define OPERATORS_GLSL

const uint OP_ADD = 0, OP_MUL = 1, OP_MIN = 2, OP_MAX = 3, OP_AND = 4, OP_OR = 5, OP_XOR = 6;
const uint TYPE_U32 = 0, TYPE_I32 = 8, TYPE_F32 = 16;
const uint OP_MASK = 7, TYPE_MASK = 24;
const uint SIGN_BIT = 0x80000000u, INFINITY_BITS = 0x7F800000u;

bool is_float(uint op) {
    return (op & TYPE_MASK) == TYPE_F32;
}

bool is_signed(uint op) {
    return (op & TYPE_MASK) != TYPE_U32;
}

bool is_float_min_max(uint op) {
    return op == (OP_MIN | TYPE_F32) || op == (OP_MAX | TYPE_F32);
}

// The identity element: combine(op, identity(op), x) == x.
uint identity(uint op) {
    uint largest = is_float(op) ? INFINITY_BITS : is_signed(op) ? ~SIGN_BIT : ~0u;
    switch (op & OP_MASK) {
    case OP_MUL: return is_float(op) ? floatBitsToUint(1.0) : 1;
    case OP_MIN: return largest;
    case OP_MAX: return ~largest;
    case OP_AND: return ~0u;
    default: return 0;
    }
}

// Decodes a result. Float minima and maxima compare integers, which is exact on every device:
// inverting a negative float's low 31 bits gives signed integers in the same order, with -0 < +0.
uint release(uint op, uint value) {
    return is_float_min_max(op) ? value ^ uint(int(value) >> 31) >> 1 : value;
}

// Encodes an input by the same inversion. NaN is unordered, so it becomes the identity.
uint admit(uint op, uint value) {
    bool is_nan = (value & ~SIGN_BIT) > INFINITY_BITS;
    return is_float_min_max(op) && is_nan ? identity(op) : release(op, value);
}

// In two's complement, signed and unsigned sums and products have the same bits.
uint combine(uint op, uint a, uint b) {
    float a_float = uintBitsToFloat(a), b_float = uintBitsToFloat(b);
    switch (op & OP_MASK) {
    case OP_ADD: return is_float(op) ? floatBitsToUint(a_float + b_float) : a + b;
    case OP_MUL: return is_float(op) ? floatBitsToUint(a_float * b_float) : a * b;
    case OP_MIN: return is_signed(op) ? uint(min(int(a), int(b))) : min(a, b);
    case OP_MAX: return is_signed(op) ? uint(max(int(a), int(b))) : max(a, b);
    case OP_AND: return a & b;
    case OP_OR: return a | b;
    default: return a ^ b;
    }
}

#endif
