// Numbers that are not 32 bits wide, behind an address.
#version 460
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_shader_explicit_arithmetic_types : require

layout(buffer_reference) buffer Numbers {
    int8_t i8_value;
    float16_t halves[4];
    uint64_t u64_value;
    double f64_value;
};
layout(push_constant) uniform Push { Numbers numbers; };

void main() {
    numbers.i8_value += int8_t(1);
    numbers.halves[0] = float16_t(2 * float(numbers.halves[0]));
    numbers.u64_value -= 1;
    numbers.f64_value *= 2;
}
