// Evaluates a shader's constants and the sizes of its types. SPIR-V defines each of them before its
// first use, so one pass is enough.
#include "spirv_module.h"

#include <string.h>

constexpr uint64_t MAX_SIZE = UINT64_C(1) << 60; // sizes saturate here

static uint64_t round_up(uint64_t size, uint64_t alignment) {
    return alignment ? (size + alignment - 1) / alignment * alignment : size;
}

static void define_array(spirv_definition *array, const spirv_definition *element,
                         uint64_t length) {
    const uint64_t stride = round_up(element->size, element->alignment);
    array->size = stride && length > MAX_SIZE / stride ? MAX_SIZE : stride * length;
    array->alignment = element->alignment;
    array->holds_pointer = element->holds_pointer;
    array->length = length;
}

void gpu_append_member(spirv_definition *block, const spirv_definition *member) {
    const uint64_t size = round_up(block->size, member->alignment) + member->size;
    block->size = size < MAX_SIZE ? size : MAX_SIZE;
    block->alignment = member->alignment > block->alignment ? member->alignment : block->alignment;
    block->holds_pointer |= member->holds_pointer;
}

static int64_t extend_sign(uint64_t value, uint32_t width) {
    return width && width < 64 ? (int64_t)(value << (64 - width)) >> (64 - width) : (int64_t)value;
}

static uint64_t evaluate_scalar(uint32_t opcode, uint64_t a, uint64_t b, uint32_t width) {
    const int64_t signed_a = extend_sign(a, width), signed_b = extend_sign(b, width);
    const int64_t remainder = signed_b == 0 || signed_b == -1 ? 0 : signed_a % signed_b;
    switch (opcode) {
    case OP_S_CONVERT: return (uint64_t)signed_a;
    case OP_S_NEGATE: return -a;
    case OP_NOT: return ~a;
    case OP_I_ADD: return a + b;
    case OP_I_SUB: return a - b;
    case OP_I_MUL: return a * b;
    case OP_U_DIV: return b ? a / b : 0;
    case OP_S_DIV: return signed_b == -1 ? -a : signed_b ? (uint64_t)(signed_a / signed_b) : 0;
    case OP_U_MOD: return b ? a % b : 0;
    case OP_S_REM: return (uint64_t)remainder;
    case OP_S_MOD:
        return (uint64_t)(remainder + (remainder && (remainder ^ signed_b) < 0 ? signed_b : 0));
    case OP_SHIFT_LEFT: return a << b % 64;
    case OP_SHIFT_RIGHT_LOGICAL: return a >> b % 64;
    case OP_SHIFT_RIGHT_ARITHMETIC: return (uint64_t)(signed_a >> b % 64);
    case OP_LOGICAL_NOT: return !a;
    case OP_LOGICAL_OR:
    case OP_BITWISE_OR: return a | b;
    case OP_LOGICAL_AND:
    case OP_BITWISE_AND: return a & b;
    case OP_BITWISE_XOR: return a ^ b;
    case OP_LOGICAL_EQUAL:
    case OP_I_EQUAL: return a == b;
    case OP_LOGICAL_NOT_EQUAL:
    case OP_I_NOT_EQUAL: return a != b;
    case OP_U_GREATER: return a > b;
    case OP_S_GREATER: return signed_a > signed_b;
    case OP_U_GREATER_EQUAL: return a >= b;
    case OP_S_GREATER_EQUAL: return signed_a >= signed_b;
    case OP_U_LESS: return a < b;
    case OP_S_LESS: return signed_a < signed_b;
    case OP_U_LESS_EQUAL: return a <= b;
    case OP_S_LESS_EQUAL: return signed_a <= signed_b;
    default: return a; // OpUConvert, and conversions of floats, which size nothing
    }
}

// One component of an OpSpecConstantOp, whose operands start at words[4].
static uint64_t evaluate_operation(const spirv_definition *ids, const uint32_t *words,
                                   uint32_t component) {
    const spirv_definition *first = &ids[words[4]];
    const uint32_t word_count = WORD_COUNT(words);
    switch (words[3]) {
    case OP_COMPOSITE_EXTRACT: return first->value[words[5] % 4];
    case OP_COMPOSITE_INSERT:
        return component == words[6] ? first->value[0] : ids[words[5]].value[component];
    case OP_SELECT:
        return ids[words[first->value[first->length > 1 ? component : 0] ? 5 : 6]].value[component];
    case OP_VECTOR_SHUFFLE: {
        const uint64_t index = 6 + component < word_count ? words[6 + component] : 0;
        return index < first->length ? first->value[index]
                                     : ids[words[5]].value[(index - first->length) % 4];
    }
    default:
        return evaluate_scalar(words[3], first->value[component],
                               word_count > 5 ? ids[words[5]].value[component] : 0, first->width);
    }
}

static void define_constant(spirv_definition *ids, const uint32_t *words,
                            const VkSpecializationInfo *constants) {
    const uint32_t opcode = OPCODE(words), word_count = WORD_COUNT(words);
    spirv_definition *constant = &ids[words[2]];
    constant->width = ids[words[1]].width;
    constant->length = ids[words[1]].length;
    if (opcode == OP_CONSTANT || opcode == OP_SPEC_CONSTANT) {
        constant->value[0] = words[3] | (word_count > 4 ? (uint64_t)words[4] << 32 : 0);
    } else {
        constant->value[0] = opcode == OP_CONSTANT_TRUE || opcode == OP_SPEC_CONSTANT_TRUE;
    }
    for (uint32_t i = 0; constant->has_spec_id && i < constants->mapEntryCount; i++) {
        const VkSpecializationMapEntry *entry = &constants->pMapEntries[i];
        if (entry->constantID == constant->spec_id && entry->size <= sizeof(uint64_t)) {
            uint64_t bits = 0;
            memcpy(&bits, (const char *)constants->pData + entry->offset, entry->size);
            constant->value[0] = constant->width ? bits : bits != 0;
        }
    }
    for (uint32_t i = 0; i < 4; i++) {
        if (opcode == OP_SPEC_CONSTANT_OP) {
            constant->value[i] = evaluate_operation(ids, words, i);
        } else if ((opcode == OP_CONSTANT_COMPOSITE || opcode == OP_SPEC_CONSTANT_COMPOSITE) &&
                   3 + i < word_count) {
            constant->value[i] = ids[words[3 + i]].value[0];
        }
        constant->value[i] &=
            constant->width % 64 ? (UINT64_C(1) << constant->width) - 1 : UINT64_MAX;
    }
}

static void apply_decoration(spirv_definition *target, const uint32_t *words) {
    if (OPCODE(words) == OP_MEMBER_DECORATE) {
        if (words[3] == OFFSET && words[4] >= target->last_offset) {
            target->has_layout = true;
            target->last_member = words[2];
            target->last_offset = words[4];
        }
    } else if (words[2] == SPEC_ID) {
        target->has_spec_id = true;
        target->spec_id = words[3];
    } else if (words[2] == BINDING) {
        target->binding = words[3];
    } else if (words[2] == ARRAY_STRIDE) {
        target->stride = words[3];
    }
}

void gpu_define_id(spirv_definition *ids, const uint32_t *words,
                   const VkSpecializationInfo *constants) {
    const uint32_t opcode = OPCODE(words);
    if (opcode == OP_DECORATE || opcode == OP_MEMBER_DECORATE) {
        apply_decoration(&ids[words[1]], words);
    } else if ((opcode >= OP_CONSTANT_TRUE && opcode <= OP_CONSTANT_COMPOSITE) ||
               (opcode >= OP_SPEC_CONSTANT_TRUE && opcode <= OP_SPEC_CONSTANT_OP)) {
        define_constant(ids, words, constants);
    }
    if (opcode < OP_TYPE_BOOL || opcode > OP_TYPE_FORWARD_POINTER) {
        return;
    }
    spirv_definition *type = &ids[words[1]];
    switch (opcode) {
    case OP_TYPE_BOOL: type->size = type->alignment = 4; break;
    case OP_TYPE_INT:
    case OP_TYPE_FLOAT:
        type->width = words[2];
        type->size = type->alignment = words[2] / 8;
        break;
    case OP_TYPE_VECTOR:
        define_array(type, &ids[words[2]], words[3]);
        type->alignment *= round_up(words[3], 2);
        type->width = ids[words[2]].width;
        break;
    case OP_TYPE_MATRIX: define_array(type, &ids[words[2]], words[3]); break;
    case OP_TYPE_ARRAY: define_array(type, &ids[words[2]], ids[words[3]].value[0]); break;
    case OP_TYPE_RUNTIME_ARRAY: define_array(type, &ids[words[2]], 0); break;
    case OP_TYPE_STRUCT:
        for (uint32_t i = 2; i < WORD_COUNT(words); i++) {
            gpu_append_member(type, &ids[words[i]]);
        }
        break;
    case OP_TYPE_POINTER: type->pointee = words[3]; [[fallthrough]];
    case OP_TYPE_FORWARD_POINTER:
        type->size = type->alignment = sizeof(VkDeviceAddress);
        type->holds_pointer = words[2] == PHYSICAL_STORAGE_BUFFER;
        break;
    default: break;
    }
}
