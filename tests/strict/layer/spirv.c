// A shader's workgroup size and shared memory, once its specialization constants are set. SPIR-V
// defines everything before it is used, so one pass computes each constant and each type's size.
#include "layer.h"

#include <spirv.h>

#include <stdlib.h>
#include <string.h>

// The value or layout of one result id.
typedef struct id_info {
    bool known, has_spec_id;
    uint32_t spec_id;
    uint32_t value[4];        // of a constant
    uint64_t size, alignment; // of a type under std430, or of what a pointer type points to
} id_info;

static uint64_t round_up(uint64_t size, uint64_t alignment) {
    return alignment ? (size + alignment - 1) / alignment * alignment : size;
}

static id_info make_constant(uint32_t value) {
    return (id_info){.known = true, .value = {value}};
}

static id_info make_type(uint64_t size, uint64_t alignment, bool known) {
    return (id_info){.known = known, .size = size, .alignment = alignment};
}

static id_info specialize_constant(id_info id, uint32_t value,
                                   const VkSpecializationInfo *constants) {
    for (uint32_t i = 0; id.has_spec_id && constants && i < constants->mapEntryCount; i++) {
        const VkSpecializationMapEntry *entry = &constants->pMapEntries[i];
        if (entry->constantID == id.spec_id && entry->size == sizeof value) {
            memcpy(&value, (const uint8_t *)constants->pData + entry->offset, sizeof value);
        }
    }
    return make_constant(value);
}

static id_info evaluate_binary(SpvOp op, uint32_t left, uint32_t right) {
    switch (op) {
    case SpvOpIAdd: return make_constant(left + right);
    case SpvOpISub: return make_constant(left - right);
    case SpvOpIMul: return make_constant(left * right);
    case SpvOpSDiv: // sizes are not negative
    case SpvOpUDiv: return make_constant(right ? left / right : 0);
    case SpvOpSMod:
    case SpvOpUMod: return make_constant(right ? left % right : 0);
    case SpvOpShiftLeftLogical: return make_constant(left << right % 32);
    case SpvOpShiftRightArithmetic:
    case SpvOpShiftRightLogical: return make_constant(left >> right % 32);
    case SpvOpBitwiseAnd: return make_constant(left & right);
    case SpvOpBitwiseOr: return make_constant(left | right);
    case SpvOpBitwiseXor: return make_constant(left ^ right);
    case SpvOpLogicalAnd: return make_constant(left && right);
    case SpvOpLogicalOr: return make_constant(left || right);
    case SpvOpIEqual: return make_constant(left == right);
    case SpvOpINotEqual: return make_constant(left != right);
    case SpvOpSLessThan:
    case SpvOpULessThan: return make_constant(left < right);
    case SpvOpSLessThanEqual:
    case SpvOpULessThanEqual: return make_constant(left <= right);
    case SpvOpSGreaterThan:
    case SpvOpUGreaterThan: return make_constant(left > right);
    case SpvOpSGreaterThanEqual:
    case SpvOpUGreaterThanEqual: return make_constant(left >= right);
    default: return (id_info){};
    }
}

static id_info evaluate_operation(const id_info *ids, SpvOp op, const uint32_t *operands,
                                  uint32_t count) {
    const id_info *first = &ids[operands[0]];
    if (!first->known) {
        return (id_info){};
    }
    switch (op) {
    case SpvOpCompositeExtract: return make_constant(first->value[operands[1] % 4]);
    case SpvOpSelect: return ids[operands[first->value[0] ? 1 : 2]];
    case SpvOpLogicalNot: return make_constant(!first->value[0]);
    default:
        return count == 2 && ids[operands[1]].known
                   ? evaluate_binary(op, first->value[0], ids[operands[1]].value[0])
                   : (id_info){};
    }
}

static id_info make_composite(const id_info *ids, const uint32_t *parts, uint32_t count) {
    id_info result = {.known = count <= COUNT_OF(result.value)};
    for (uint32_t i = 0; result.known && i < count; i++) {
        result.known = ids[parts[i]].known;
        result.value[i] = ids[parts[i]].value[0];
    }
    return result;
}

static id_info make_array(id_info element, id_info length) {
    return make_type(round_up(element.size, element.alignment) * length.value[0], element.alignment,
                     element.known && length.known);
}

static void append_member(id_info *block, id_info member) {
    block->known = block->known && member.known;
    block->size = round_up(block->size, member.alignment) + member.size;
    block->alignment = member.alignment > block->alignment ? member.alignment : block->alignment;
}

// `words` is one instruction. Types name their id first, and constants second.
static void define_id(id_info *ids, const uint32_t *words, const VkSpecializationInfo *constants) {
    const SpvOp op = words[0] & SpvOpCodeMask;
    const uint32_t length = words[0] >> SpvWordCountShift;
    switch (op) {
    case SpvOpTypeBool: ids[words[1]] = make_type(4, 4, true); break;
    case SpvOpTypeInt:
    case SpvOpTypeFloat: ids[words[1]] = make_type(words[2] / 8, words[2] / 8, true); break;
    case SpvOpTypeVector:
        ids[words[1]] = make_type(ids[words[2]].size * words[3],
                                  ids[words[2]].size * round_up(words[3], 2), true);
        break;
    case SpvOpTypeMatrix: ids[words[1]] = make_array(ids[words[2]], make_constant(words[3])); break;
    case SpvOpTypeArray: ids[words[1]] = make_array(ids[words[2]], ids[words[3]]); break;
    case SpvOpTypeStruct:
        ids[words[1]] = make_type(0, 1, true);
        for (uint32_t i = 2; i < length; i++) {
            append_member(&ids[words[1]], ids[words[i]]);
        }
        break;
    case SpvOpTypePointer:
        ids[words[1]] = words[2] == SpvStorageClassPhysicalStorageBuffer ? make_type(8, 8, true)
                                                                         : ids[words[3]];
        break;
    case SpvOpConstant:
    case SpvOpSpecConstant:
        ids[words[2]] = specialize_constant(ids[words[2]], words[3], constants);
        break;
    case SpvOpConstantTrue:
    case SpvOpSpecConstantTrue:
        ids[words[2]] = specialize_constant(ids[words[2]], 1, constants);
        break;
    case SpvOpConstantFalse:
    case SpvOpSpecConstantFalse:
        ids[words[2]] = specialize_constant(ids[words[2]], 0, constants);
        break;
    case SpvOpConstantComposite:
    case SpvOpSpecConstantComposite:
        ids[words[2]] = make_composite(ids, words + 3, length - 3);
        break;
    case SpvOpSpecConstantOp:
        ids[words[2]] = evaluate_operation(ids, words[3], words + 4, length - 4);
        break;
    default: break;
    }
}

shader_requirements measure_shader(const uint32_t *code, size_t size,
                                   const VkSpecializationInfo *constants) {
    constexpr uint32_t ID_BOUND = 3;
    constexpr uint32_t HEADER_WORDS = 5;
    id_info *ids = calloc(code[ID_BOUND], sizeof *ids);
    if (!ids) {
        report_violation("out of memory");
    }
    id_info shared = make_type(0, 1, true);
    const uint32_t *local_size = nullptr; // the execution mode: its number and three operands
    uint32_t built_in_size = 0;           // the constant that overrides it, if any

    const size_t word_count = size / sizeof *code;
    for (const uint32_t *words = code + HEADER_WORDS; words < code + word_count;
         words += words[0] >> SpvWordCountShift) {
        const SpvOp op = words[0] & SpvOpCodeMask;
        if (op == SpvOpDecorate && words[2] == SpvDecorationSpecId) {
            ids[words[1]] = (id_info){.has_spec_id = true, .spec_id = words[3]};
        } else if (op == SpvOpDecorate && words[2] == SpvDecorationBuiltIn &&
                   words[3] == SpvBuiltInWorkgroupSize) {
            built_in_size = words[1];
        } else if ((op == SpvOpExecutionMode && words[2] == SpvExecutionModeLocalSize) ||
                   (op == SpvOpExecutionModeId && words[2] == SpvExecutionModeLocalSizeId)) {
            local_size = words + 2;
        } else if (op == SpvOpVariable && words[3] == SpvStorageClassWorkgroup) {
            append_member(&shared, ids[words[1]]);
        }
        define_id(ids, words, constants);
    }
    if (!shared.known || !(built_in_size ? ids[built_in_size].known : local_size != nullptr)) {
        report_violation("spirv.c cannot compute this shader's workgroup size or shared memory");
    }

    shader_requirements requirements = {.shared_bytes = shared.size};
    for (int axis = 0; axis < 3; axis++) {
        requirements.workgroup_size[axis] = built_in_size ? ids[built_in_size].value[axis]
                                            : local_size[0] == SpvExecutionModeLocalSize
                                                ? local_size[1 + axis]
                                                : ids[local_size[1 + axis]].value[0];
    }
    free(ids);
    return requirements;
}
