#include "shader_scan.h"

#include "reflect.h" // for spirv.h
#include "spirv_module.h"

#include <stdlib.h>

bool uses_subgroups(const gpu_shader *shader) {
    FOR_EACH_INSTRUCTION(words, shader) {
        if (OPCODE(words) == SpvOpCapability && (words[1] == SpvCapabilityGroupNonUniform ||
                                                 words[1] == SpvCapabilitySubgroupBallotKHR ||
                                                 words[1] == SpvCapabilitySubgroupVoteKHR)) {
            return true;
        }
    }
    return false;
}

uint64_t get_max_variable_size(const gpu_shader *shader) {
    spirv_definition *ids = allocate_zeroed(shader->code[HEADER_ID_BOUND], sizeof *ids);
    uint64_t max_size = 0;
    FOR_EACH_INSTRUCTION(words, shader) {
        gpu_define_id(ids, words, &(VkSpecializationInfo){});
        if (OPCODE(words) == SpvOpVariable &&
            (words[3] == SpvStorageClassFunction || words[3] == SpvStorageClassPrivate)) {
            const uint64_t size = ids[ids[words[1]].pointee].size;
            max_size = size > max_size ? size : max_size;
        }
    }
    free(ids);
    return max_size;
}

static bool is_zero_constant(const gpu_shader *shader, uint32_t id) {
    FOR_EACH_INSTRUCTION(words, shader) {
        if (OPCODE(words) == SpvOpConstant && words[2] == id) {
            return words[3] == 0;
        }
    }
    return false;
}

// Skips the literals that can be as large as an id: line numbers, cases and extended opcodes.
static bool has_operand(const uint32_t *words, uint32_t id) {
    const uint32_t opcode = OPCODE(words);
    const uint32_t end = opcode == SpvOpLine ? 0 : opcode == SpvOpSwitch ? 2 : WORD_COUNT(words);
    for (uint32_t i = opcode == SpvOpExtInst ? 5 : 1; i < end; i++) {
        if (words[i] == id) {
            return true;
        }
    }
    return false;
}

static bool is_result_used(const uint32_t *instruction) {
    const uint32_t *words = instruction + WORD_COUNT(instruction);
    while (OPCODE(words) != SpvOpFunctionEnd && !has_operand(words, instruction[2])) {
        words += WORD_COUNT(words);
    }
    return OPCODE(words) != SpvOpFunctionEnd;
}

atomic_role get_atomic_role(const gpu_shader *shader, const log_site *site) {
    const uint32_t *words = shader->code + HEADER_WORD_COUNT;
    for (uint32_t i = 1; i < site->location.instruction; i++) { // the first instruction is number 1
        words += WORD_COUNT(words);
    }
    const uint32_t opcode = OPCODE(words);
    if (opcode == SpvOpAtomicCompareExchange) {
        return ATOMIC_COMPARES;
    }
    if (opcode == SpvOpAtomicStore || (opcode != SpvOpAtomicLoad && !is_result_used(words))) {
        return ATOMIC_ACCUMULATES;
    }
    const bool has_zero_identity = opcode == SpvOpAtomicIAdd || opcode == SpvOpAtomicUMax ||
                                   opcode == SpvOpAtomicOr || opcode == SpvOpAtomicXor;
    return opcode == SpvOpAtomicLoad || (has_zero_identity && is_zero_constant(shader, words[6]))
               ? ATOMIC_READS
               : ATOMIC_FETCHES;
}
