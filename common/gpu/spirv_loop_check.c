// Detection of truncated loops. Mesa 22's lavapipe gives each subgroup 65,535 iterations for all
// its loops together, and after those it leaves every loop at the end of the first iteration. So
// this adds the following entry point, whose loop is truncated if an earlier one was:
//
//     main();
//     uint count = 0, expected = imageSize(status); // 3, which the compiler cannot know
//     do { count++; } while (count < expected);
//     if (count != expected) { imageStore(status, 0, uvec4(tag)); }
#include "spirv_module.h"

#include <stdlib.h>
#include <string.h>

enum {
    CAPABILITY_IMAGE_BUFFER = 47,
    CAPABILITY_IMAGE_QUERY = 50,
    DIM_BUFFER = 5,
    FORMAT_R32UI = 33
};
enum { MAX_ADDED_WORDS = 160, VERSION_1_4 = 0x10400 };

// The ids that the check uses.
// clang-format off
enum {
    VOID, FUNCTION_TYPE, MAIN, BOOL, UINT, UVEC4, IMAGE_TYPE, POINTER_TYPE, STATUS, ZERO, ONE, TAG,
    TAG_TEXEL, ENTRY_POINT, CALL, IMAGE, EXPECTED, PREVIOUS_COUNT, COUNT, CONTINUES, IS_TRUNCATED,
    START_BLOCK, LOOP_BLOCK, MERGE_BLOCK, STORE_BLOCK, END_BLOCK, ID_COUNT
};
// clang-format on

static uint32_t *emit_instruction(uint32_t *end, const uint32_t *words, size_t size) {
    const size_t word_count = size / sizeof *words;
    memcpy(end, words, size);
    end[0] = OPCODE(words) | (uint32_t)word_count << 16;
    return end + word_count;
}
#define EMIT(...) \
    (end = emit_instruction(end, (uint32_t[]){__VA_ARGS__}, sizeof((uint32_t[]){__VA_ARGS__})))

// Finds the entry point, and the types that a module may declare only once.
static void find_ids(const gpu_shader *shader, uint32_t id[ID_COUNT]) {
    enum { GL_COMPUTE = 5 };
    FOR_EACH_INSTRUCTION(words, shader) {
        const uint32_t opcode = OPCODE(words);
        if (opcode == OP_ENTRY_POINT && words[1] == GL_COMPUTE &&
            strcmp((const char *)&words[3], "main") == 0) {
            id[MAIN] = words[2];
        } else if (opcode == OP_FUNCTION && words[2] == id[MAIN]) {
            id[VOID] = words[1];
            id[FUNCTION_TYPE] = words[4];
        } else if (opcode == OP_TYPE_BOOL) {
            id[BOOL] = words[1];
        } else if (opcode == OP_TYPE_INT && words[2] == 32 && words[3] == 0) {
            id[UINT] = words[1];
        } else if (opcode == OP_TYPE_VECTOR && words[2] == id[UINT] && words[3] == 4) {
            id[UVEC4] = words[1];
        }
    }
}

static uint32_t *emit_declarations(uint32_t *end, const uint32_t *id, uint32_t first_new_id,
                                   uint32_t tag) {
    if (id[BOOL] >= first_new_id) {
        EMIT(OP_TYPE_BOOL, id[BOOL]);
    }
    if (id[UINT] >= first_new_id) {
        EMIT(OP_TYPE_INT, id[UINT], 32, 0);
    }
    if (id[UVEC4] >= first_new_id) {
        EMIT(OP_TYPE_VECTOR, id[UVEC4], id[UINT], 4);
    }
    EMIT(OP_TYPE_IMAGE, id[IMAGE_TYPE], id[UINT], DIM_BUFFER, 0, 0, 0, 2, FORMAT_R32UI);
    EMIT(OP_TYPE_POINTER, id[POINTER_TYPE], UNIFORM_CONSTANT, id[IMAGE_TYPE]);
    EMIT(OP_VARIABLE, id[POINTER_TYPE], id[STATUS], UNIFORM_CONSTANT);
    EMIT(OP_CONSTANT, id[UINT], id[ZERO], 0);
    EMIT(OP_CONSTANT, id[UINT], id[ONE], 1);
    EMIT(OP_CONSTANT, id[UINT], id[TAG], tag);
    EMIT(OP_CONSTANT_COMPOSITE, id[UVEC4], id[TAG_TEXEL], id[TAG], id[TAG], id[TAG], id[TAG]);
    return end;
}

static uint32_t *emit_entry_point(uint32_t *end, const uint32_t *id) {
    EMIT(OP_FUNCTION, id[VOID], id[ENTRY_POINT], 0, id[FUNCTION_TYPE]);
    EMIT(OP_LABEL, id[START_BLOCK]);
    EMIT(OP_FUNCTION_CALL, id[VOID], id[CALL], id[MAIN]);
    EMIT(OP_LOAD, id[IMAGE_TYPE], id[IMAGE], id[STATUS]);
    EMIT(OP_IMAGE_QUERY_SIZE, id[UINT], id[EXPECTED], id[IMAGE]);
    EMIT(OP_BRANCH, id[LOOP_BLOCK]);

    EMIT(OP_LABEL, id[LOOP_BLOCK]);
    EMIT(OP_PHI, id[UINT], id[PREVIOUS_COUNT], id[ZERO], id[START_BLOCK], id[COUNT],
         id[LOOP_BLOCK]);
    EMIT(OP_I_ADD, id[UINT], id[COUNT], id[PREVIOUS_COUNT], id[ONE]);
    EMIT(OP_U_LESS, id[BOOL], id[CONTINUES], id[COUNT], id[EXPECTED]);
    EMIT(OP_LOOP_MERGE, id[MERGE_BLOCK], id[LOOP_BLOCK], 0);
    EMIT(OP_BRANCH_CONDITIONAL, id[CONTINUES], id[LOOP_BLOCK], id[MERGE_BLOCK]);

    EMIT(OP_LABEL, id[MERGE_BLOCK]);
    EMIT(OP_I_NOT_EQUAL, id[BOOL], id[IS_TRUNCATED], id[COUNT], id[EXPECTED]);
    EMIT(OP_SELECTION_MERGE, id[END_BLOCK], 0);
    EMIT(OP_BRANCH_CONDITIONAL, id[IS_TRUNCATED], id[STORE_BLOCK], id[END_BLOCK]);
    EMIT(OP_LABEL, id[STORE_BLOCK]);
    EMIT(OP_IMAGE_WRITE, id[IMAGE], id[ZERO], id[TAG_TEXEL]);
    EMIT(OP_BRANCH, id[END_BLOCK]);
    EMIT(OP_LABEL, id[END_BLOCK]);
    EMIT(OP_RETURN);
    EMIT(OP_FUNCTION_END);
    return end;
}

uint32_t *gpu_add_loop_check(const gpu_shader *shader, uint32_t binding, uint32_t tag,
                             size_t *code_size) {
    uint32_t *code = malloc(shader->code_size + MAX_ADDED_WORDS * sizeof *code);
    if (!code) {
        return nullptr;
    }
    memcpy(code, shader->code, HEADER_WORD_COUNT * sizeof *code);
    uint32_t id[ID_COUNT] = {};
    find_ids(shader, id);
    for (int i = 0; i < ID_COUNT; i++) {
        id[i] = id[i] ? id[i] : code[HEADER_ID_BOUND]++;
    }

    // A module's sections have a fixed order: capabilities, entry points, decorations, types and
    // variables, functions.
    uint32_t *end = code + HEADER_WORD_COUNT;
    EMIT(OP_CAPABILITY, CAPABILITY_IMAGE_BUFFER);
    EMIT(OP_CAPABILITY, CAPABILITY_IMAGE_QUERY);
    bool is_decorated = false, is_declared = false;
    FOR_EACH_INSTRUCTION(words, shader) {
        const uint32_t opcode = OPCODE(words);
        if (!is_decorated && opcode >= OP_TYPE_VOID && opcode <= OP_TYPE_FORWARD_POINTER) {
            EMIT(OP_DECORATE, id[STATUS], DESCRIPTOR_SET, 0);
            EMIT(OP_DECORATE, id[STATUS], BINDING, binding);
            is_decorated = true;
        } else if (!is_declared && opcode == OP_FUNCTION) {
            end = emit_declarations(end, id, shader->code[HEADER_ID_BOUND], tag);
            is_declared = true;
        }
        uint32_t *copy = end;
        end = emit_instruction(end, words, WORD_COUNT(words) * sizeof *words);
        if (opcode == OP_ENTRY_POINT && words[2] == id[MAIN]) {
            copy[2] = id[ENTRY_POINT];
            if (code[HEADER_VERSION] >= VERSION_1_4) { // it lists all the variables that it uses
                *end++ = id[STATUS];
                copy[0] += 1 << 16;
            }
        } else if ((opcode == OP_EXECUTION_MODE || opcode == OP_EXECUTION_MODE_ID) &&
                   words[1] == id[MAIN]) {
            copy[1] = id[ENTRY_POINT];
        }
    }
    *code_size = (size_t)(emit_entry_point(end, id) - code) * sizeof *code;
    return code;
}
