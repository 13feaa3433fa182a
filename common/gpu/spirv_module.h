// What the helper reads from SPIR-V, and the one change that it makes. Nothing here needs a device.
#ifndef GPU_SPIRV_MODULE_H
#define GPU_SPIRV_MODULE_H

#include "gpu.h"

// A module is a header and a list of instructions. The first word of an instruction holds its word
// count and its opcode. All numbers are those of the SPIR-V specification.
enum { HEADER_VERSION = 1, HEADER_ID_BOUND = 3, HEADER_WORD_COUNT = 5, SPIRV_MAGIC = 0x07230203 };

#define OPCODE(words) ((words)[0] & 0xFFFF)
#define WORD_COUNT(words) ((words)[0] >> 16)
#define FOR_EACH_INSTRUCTION(words, shader)                                               \
    for (const uint32_t *words = (shader)->code + HEADER_WORD_COUNT; /* NOLINT: a name */ \
         (words) < (shader)->code + (shader)->code_size / 4; (words) += WORD_COUNT(words))

// clang-format off
enum {
    OP_EXTENSION = 10, OP_ENTRY_POINT = 15, OP_EXECUTION_MODE,
    OP_CAPABILITY, OP_TYPE_VOID = 19, OP_TYPE_BOOL, OP_TYPE_INT, OP_TYPE_FLOAT, OP_TYPE_VECTOR, OP_TYPE_MATRIX,
    OP_TYPE_IMAGE, OP_TYPE_ARRAY = 28, OP_TYPE_RUNTIME_ARRAY, OP_TYPE_STRUCT, OP_TYPE_POINTER = 32,
    OP_TYPE_FORWARD_POINTER = 39, OP_CONSTANT_TRUE = 41, OP_CONSTANT_FALSE, OP_CONSTANT,
    OP_CONSTANT_COMPOSITE, OP_SPEC_CONSTANT_TRUE = 48, OP_SPEC_CONSTANT_FALSE, OP_SPEC_CONSTANT,
    OP_SPEC_CONSTANT_COMPOSITE, OP_SPEC_CONSTANT_OP, OP_FUNCTION = 54, OP_FUNCTION_END = 56,
    OP_FUNCTION_CALL, OP_VARIABLE = 59, OP_LOAD = 61, OP_DECORATE = 71, OP_MEMBER_DECORATE,
    OP_VECTOR_SHUFFLE = 79, OP_COMPOSITE_EXTRACT = 81, OP_COMPOSITE_INSERT, OP_IMAGE_WRITE = 99,
    OP_IMAGE_QUERY_SIZE = 104, OP_U_CONVERT = 113, OP_S_CONVERT, OP_CONVERT_U_TO_PTR = 120,
    OP_S_NEGATE = 126, OP_I_ADD = 128, OP_I_SUB = 130, OP_I_MUL = 132, OP_U_DIV = 134, OP_S_DIV,
    OP_U_MOD = 137, OP_S_REM, OP_S_MOD, OP_LOGICAL_EQUAL = 164, OP_LOGICAL_NOT_EQUAL,
    OP_LOGICAL_OR, OP_LOGICAL_AND, OP_LOGICAL_NOT, OP_SELECT, OP_I_EQUAL, OP_I_NOT_EQUAL,
    OP_U_GREATER, OP_S_GREATER, OP_U_GREATER_EQUAL, OP_S_GREATER_EQUAL, OP_U_LESS, OP_S_LESS,
    OP_U_LESS_EQUAL, OP_S_LESS_EQUAL, OP_SHIFT_RIGHT_LOGICAL = 194, OP_SHIFT_RIGHT_ARITHMETIC,
    OP_SHIFT_LEFT, OP_BITWISE_OR, OP_BITWISE_XOR, OP_BITWISE_AND, OP_NOT, OP_PHI = 245,
    OP_LOOP_MERGE, OP_SELECTION_MERGE, OP_LABEL, OP_BRANCH, OP_BRANCH_CONDITIONAL,
    OP_RETURN = 253, OP_EXECUTION_MODE_ID = 331,
};
enum { SPEC_ID = 1, ARRAY_STRIDE = 6, BINDING = 33, DESCRIPTOR_SET, OFFSET }; // decorations
enum { UNIFORM_CONSTANT, WORKGROUP = 4, PUSH_CONSTANT = 9, PHYSICAL_STORAGE_BUFFER = 5349 };
// clang-format on

// spirv_evaluation.c

// What is known about one id.
typedef struct spirv_definition {
    bool has_spec_id;
    uint32_t spec_id, binding, stride; // decorations
    uint32_t last_member, last_offset; // of a struct with an explicit layout
    bool has_layout, holds_pointer;
    uint64_t value[4];        // the components of a constant, zero-extended
    uint32_t width;           // in bits, of a number or its type
    uint64_t size, alignment; // of a type under std430
    uint32_t pointee;
    uint32_t grown_array; // the array within this type that is longer than by default, if any
    uint64_t length;      // of an array
} spirv_definition;

// Call for each instruction in order. `ids` is indexed by id, and starts zeroed.
void gpu_define_id(spirv_definition *ids, const uint32_t *words,
                   const VkSpecializationInfo *constants);
void gpu_append_member(spirv_definition *block, const spirv_definition *member);

// spirv_analysis.c

// The properties of a shader once its specialization constants are set.
typedef struct spirv_analysis {
    uint64_t shared_size;                      // in bytes, with std430 padding
    uint64_t buffer_growth[GPU_MAX_RESOURCES]; // bytes that constants add to a resource's min_size
    uint32_t unused_binding;                   // above all that the shader declares
    bool has_loop;
    bool has_untracked_pointers; // it loads pointers from buffers, or converts integers to them
    char error[256];             // empty, or why these constants cannot be used
} spirv_analysis;

spirv_analysis gpu_analyze_spirv(const gpu_shader *shader, const VkSpecializationInfo *constants);

// spirv_loop_check.c

// The number of iterations in the check, which is the number of texels in its buffer.
// Two are too few: the compiler moves the first increment out of the loop.
enum { LOOP_CHECK_ITERATIONS = 3 };

// Returns a copy of the shader's code, to be freed, or nullptr without memory. If the driver
// truncates one of its loops, it writes `tag` to texel 0 of the r32ui texel buffer at `binding`.
uint32_t *gpu_add_loop_check(const gpu_shader *shader, uint32_t binding, uint32_t tag,
                             size_t *code_size);

#endif
