// What the instrumentation's files share: the parsed module, and the means to emit SPIR-V.
#ifndef BUILDER_H
#define BUILDER_H

#include "analyzer.h"
#include "spirv_module.h"

#include <spirv.h>

typedef ARRAY(uint32_t) word_array;

// Where a pointer points. The members marked "id" name values in the shader, and are 0 if unset.
typedef struct pointer_origin {
    uint32_t variable; // 0 if it is unknown, or a device address
    const char *name;
    uint32_t constant_offset;
    uint32_t offset;           // id
    uint32_t descriptor_index; // id
    uint32_t block;            // id of a pointer to the enclosing block, for OpArrayLength
    uint32_t last_member;      // the member of a struct that was selected last
    uint32_t is_invalid, invalid_index, invalid_length; // ids: whether an index is out of bounds
    uint32_t matrix_stride;
    bool is_row_major, is_volatile;
    uint32_t array_offset, array_strides[2];
} pointer_origin;

typedef struct id_info {
    const uint32_t *definition;
    uint32_t type;
    const char *name;
    uint32_t set;
    bool is_buffer_block, is_volatile;
    bool writes_log; // of a function, including those that it calls
    uint32_t header_variable,
        merge_variable;    // when profiling: of the loop that this block begins or ends
    pointer_origin origin; // of a pointer, or of an image that was loaded through one
} id_info;

typedef struct operation_counter {
    ARRAY(source_location) lines;
    uint32_t array;                   // id of the variable with a count for each of `lines`
    uint32_t line_index;              // of the last operation
    uint32_t line_count, block_count; // operations that are not yet added to the variables
} operation_counter;

// The state of instrument_loops.c. Except for the flag, the members are ids.
typedef struct loop_limiter {
    uint32_t counter, return_type;
    uint32_t may_continue, merge_block; // for the branch that follows an OpLoopMerge
    bool block_has_phi;
} loop_limiter;

typedef struct module_builder {
    const instrument_desc *desc;
    instrumented_shader *result;
    gpu_shader module;
    uint32_t first_new_id, next_id;
    id_info *ids;             // of the original module
    spirv_definition *values; // likewise: constants after specialization
    hash_map member_names, member_decorations, built_ins, declarations;
    const uint32_t *entry_point;
    uint32_t debug_info_set; // the id of NonSemantic.Shader.DebugInfo.100
    bool has_barriers, has_fences, has_subgroup_barriers, has_shared_blocks;

    word_array decorations, globals, functions; // what is added, or for functions, rewritten
    word_array interface;                       // the added variables that the entry point lists
    source_location location;                   // of the instruction being rewritten
    uint32_t void_type, bool_type, uint_type;
    loop_limiter loops;

    // Declared by log_functions.c.
    uint32_t control, log, header, workgroup, increment, context, operation_count;
    uint32_t scratch_address; // 0 until an access through a device address needs it
    uint32_t append_function, report_function;

    operation_counter operations;
} module_builder;

// builder.c
void parse_module(module_builder *builder);
void free_builder(module_builder *builder);
void update_location(module_builder *builder, const uint32_t *words);
const uint32_t *get_definition(const module_builder *builder, uint32_t id);
bool is_constant(const module_builder *builder, uint32_t id);
bool is_atomic_opcode(uint32_t opcode);
// `operands` are an instruction's memory scope and the semantics that follow it.
void set_semantics(const module_builder *builder, const uint32_t operands[2], log_site *site);
// Returns the decoration's operands, or nullptr.
const uint32_t *find_member_decoration(const module_builder *builder, uint32_t type,
                                       uint32_t member, SpvDecoration decoration);
const char *get_member_name(const module_builder *builder, uint32_t type, uint32_t member);

#define WORDS(...) (const uint32_t[]){__VA_ARGS__}, sizeof((const uint32_t[]){__VA_ARGS__}) / 4
void emit_words(word_array *section, const uint32_t *words, size_t count);
uint32_t emit_value(module_builder *builder, const uint32_t *words, size_t count);
uint32_t declare_type(module_builder *builder, const uint32_t *words, size_t count);
uint32_t declare_uint(module_builder *builder, uint32_t value);
uint32_t convert_to_uint(module_builder *builder, uint32_t value, uint32_t type);

// These take an opcode and its operands. VALUE() takes the result's type second, and returns its
// id. The order in which C evaluates arguments is unspecified, but an operand is always emitted
// first.
#define EMIT(...) emit_words(&builder->functions, WORDS(__VA_ARGS__))
#define VALUE(...) emit_value(builder, WORDS(__VA_ARGS__))
#define TYPE(...) declare_type(builder, WORDS(__VA_ARGS__))
#define UINT(value) declare_uint(builder, value)
#define UINT_OP(opcode, ...) VALUE(SpvOp##opcode, builder->uint_type, __VA_ARGS__)
#define BOOL_OP(opcode, ...) VALUE(SpvOp##opcode, builder->bool_type, __VA_ARGS__)

// log_functions.c
void declare_log(module_builder *builder);
uint32_t emit_log_functions(module_builder *builder); // returns the new entry point
void add_to_variable(module_builder *builder, uint32_t variable, uint32_t value);
uint32_t emit_scratch_address(module_builder *builder);
uint32_t emit_valid_byte_count(module_builder *builder, uint32_t address_low,
                               uint32_t address_high);

// The ids of a record's values. 0 stands for zero, or false.
typedef struct record_values {
    uint32_t is_invalid, low, high, tag;
    uint32_t invalid_index, invalid_length; // replace the others if `is_invalid`
} record_values;
void emit_record(module_builder *builder, log_site site, record_values values);
void add_unchecked(module_builder *builder, const uint32_t *words, const char *reason);

// instrument_pointers.c
void check_index(module_builder *builder, pointer_origin *origin, uint32_t index, uint32_t length);
void declare_variable_origin(module_builder *builder, const uint32_t *words);
void rewrite_access_chain(module_builder *builder, const uint32_t *words);
bool is_logged_pointer(const module_builder *builder, uint32_t id);
bool rewrite_memory_access(module_builder *builder, const uint32_t *words); // false if it is none

// instrument_operations.c
void count_operations(module_builder *builder, const uint32_t *words); // before `words` is emitted
void emit_operation_records(module_builder *builder, uint32_t is_logged); // the id of a bool

// instrument_loops.c: call it for each instruction. Returns true if it replaced the instruction.
bool limit_loops(module_builder *builder, const uint32_t *words);

// instrument_images.c
void log_image_access(module_builder *builder, const uint32_t *words);

#endif
