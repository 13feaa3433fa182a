// Reads a module's declarations, and emits instructions.
#include "builder.h"

#include <stdlib.h>
#include <string.h>

enum { DEBUG_SOURCE = 35, DEBUG_LINE = 103 }; // of NonSemantic.Shader.DebugInfo.100

static uint64_t get_member_key(uint32_t type, uint32_t member, uint32_t decoration) {
    return (uint64_t)type << 32 | member << 16 | decoration;
}

// A 64-bit hash of a type's opcode and operands.
static uint64_t get_type_key(uint32_t opcode, const uint32_t *operands, size_t count) {
    uint64_t key = opcode * 0x9E3779B97F4A7C15u;
    for (size_t i = 0; i < count; i++) {
        key = (key ^ key >> 31 ^ operands[i]) * 0xBF58476D1CE4E5B9u;
    }
    return key;
}

const uint32_t *get_definition(const module_builder *builder, uint32_t id) {
    static const uint32_t undefined[8];
    return id < builder->first_new_id && builder->ids[id].definition ? builder->ids[id].definition
                                                                     : undefined;
}

bool is_constant(const module_builder *builder, uint32_t id) {
    const uint32_t opcode = OPCODE(get_definition(builder, id));
    return opcode >= SpvOpConstantTrue && opcode <= SpvOpSpecConstantOp;
}

bool is_atomic_opcode(uint32_t opcode) {
    return (opcode >= SpvOpAtomicLoad && opcode <= SpvOpAtomicXor) ||
           opcode == SpvOpAtomicFAddEXT || opcode == SpvOpAtomicFMinEXT ||
           opcode == SpvOpAtomicFMaxEXT;
}

void set_semantics(const module_builder *builder, const uint32_t operands[2], log_site *site) {
    constexpr uint32_t both =
        SpvMemorySemanticsAcquireReleaseMask | SpvMemorySemanticsSequentiallyConsistentMask;
    const uint64_t scope = builder->values[operands[0]].value[0];
    const uint64_t mask = builder->values[operands[1]].value[0];
    site->is_workgroup_scope = (scope != SpvScopeDevice && scope != SpvScopeQueueFamily) ||
                               !(mask & SpvMemorySemanticsUniformMemoryMask);
    site->acquires = mask & (both | SpvMemorySemanticsAcquireMask);
    site->releases = mask & (both | SpvMemorySemanticsReleaseMask);
}

static bool is_type(uint32_t opcode) {
    enum { OP_TYPE_COOPERATIVE_MATRIX_KHR = 4456 };
    return (opcode >= SpvOpTypeVoid && opcode < SpvOpTypeForwardPointer) ||
           opcode == OP_TYPE_COOPERATIVE_MATRIX_KHR || opcode == SpvOpTypeCooperativeMatrixNV;
}

const uint32_t *find_member_decoration(const module_builder *builder, uint32_t type,
                                       uint32_t member, SpvDecoration decoration) {
    return map_get(&builder->member_decorations, get_member_key(type, member, decoration)).pointer;
}

const char *get_member_name(const module_builder *builder, uint32_t type, uint32_t member) {
    return map_get(&builder->member_names, get_member_key(type, member, 0)).pointer;
}

static const char *get_string(const module_builder *builder, uint32_t id) {
    return (const char *)&get_definition(builder, id)[2];
}

void update_location(module_builder *builder, const uint32_t *words) {
    source_location *location = &builder->location;
    location->instruction++;
    if (OPCODE(words) == SpvOpLine) {
        *location =
            (source_location){get_string(builder, words[1]), words[2], location->instruction};
    } else if (OPCODE(words) == SpvOpExtInst && words[3] == builder->debug_info_set &&
               words[4] == DEBUG_LINE) {
        location->file = get_string(builder, get_definition(builder, words[5])[5]);
        location->line = (uint32_t)builder->values[words[6]].value[0];
    } else if (OPCODE(words) == SpvOpFunctionEnd) {
        *location = (source_location){builder->result->name, 0, location->instruction};
    }
}

static void append_source_text(source_file *file, const char *text) {
    const size_t old_length = file->text ? strlen(file->text) : 0, added_size = strlen(text) + 1;
    char *joined = allocate_zeroed(old_length + added_size, 1);
    memcpy(joined, file->text ? file->text : "", old_length);
    memcpy(joined + old_length, text, added_size);
    free(file->text);
    file->text = joined;
}

static void parse_source(module_builder *builder, const uint32_t *words) {
    instrumented_shader *result = builder->result;
    const uint32_t opcode = OPCODE(words), word_count = WORD_COUNT(words);
    const char *text = nullptr;
    if (opcode == SpvOpSource && word_count > 3) {
        APPEND(result->files, (source_file){get_string(builder, words[3])});
        text = word_count > 4 ? (const char *)&words[4] : nullptr;
    } else if (opcode == SpvOpSourceContinued && result->files.count > 0) {
        text = (const char *)&words[1];
    } else if (opcode == SpvOpExtInst && words[3] == builder->debug_info_set &&
               words[4] == DEBUG_SOURCE) {
        APPEND(result->files, (source_file){get_string(builder, words[5])});
        text = word_count > 6 ? get_string(builder, words[6]) : nullptr;
    }
    if (text) {
        append_source_text(&result->files.items[result->files.count - 1], text);
    }
}

static void parse_decoration(module_builder *builder, const uint32_t *words) {
    id_info *target = &builder->ids[words[1]];
    if (words[2] == SpvDecorationDescriptorSet) {
        target->set = words[3];
    } else if (words[2] == SpvDecorationBuiltIn) {
        map_insert(&builder->built_ins, words[3])->number = words[1];
    }
    target->is_buffer_block |= words[2] == SpvDecorationBufferBlock;
    target->is_volatile |= words[2] == SpvDecorationVolatile;
}

// An instruction has a result id second if its first operand is a type. That also holds for those
// that are newer than spirv.h.
static void parse_result(module_builder *builder, const uint32_t *words) {
    const uint32_t opcode = OPCODE(words), word_count = WORD_COUNT(words);
    if (is_type(opcode) || opcode == SpvOpString || opcode == SpvOpLabel) {
        builder->ids[words[1]].definition = words;
        if (opcode <= SpvOpTypeVector || opcode == SpvOpTypeFunction) { // these must be unique
            const uint64_t key = get_type_key(opcode, words + 2, word_count - 2);
            map_insert(&builder->declarations, key)->number = words[1];
        }
    } else if (word_count > 2 && is_type(OPCODE(get_definition(builder, words[1]))) &&
               opcode != SpvOpTypeForwardPointer && builder->entry_point &&
               words[2] < builder->first_new_id) {
        builder->ids[words[2]].definition = words;
        builder->ids[words[2]].type = words[1];
    }
}

void parse_module(module_builder *builder) {
    builder->first_new_id = builder->next_id = builder->module.code[HEADER_ID_BOUND];
    builder->ids = allocate_zeroed(builder->first_new_id, sizeof *builder->ids);
    builder->values = allocate_zeroed(builder->first_new_id, sizeof *builder->values);
    const VkSpecializationInfo constants =
        builder->desc->constants ? *builder->desc->constants : (VkSpecializationInfo){};
    FOR_EACH_INSTRUCTION(words, &builder->module) {
        gpu_define_id(builder->values, words, &constants);
        parse_result(builder, words);
        parse_source(builder, words);
        switch (OPCODE(words)) {
        case SpvOpEntryPoint:
            if (words[1] == SpvExecutionModelGLCompute &&
                strcmp((const char *)&words[3], builder->desc->entry_point) == 0) {
                builder->entry_point = words;
            }
            break;
        case SpvOpExtInstImport:
            if (strcmp((const char *)&words[2], "NonSemantic.Shader.DebugInfo.100") == 0) {
                builder->debug_info_set = words[1];
            }
            break;
        case SpvOpMemoryModel:
            builder->result->has_vulkan_memory_model = words[2] == SpvMemoryModelVulkan;
            break;
        case SpvOpName: builder->ids[words[1]].name = (const char *)&words[2]; break;
        case SpvOpMemberName:
            map_insert(&builder->member_names, get_member_key(words[1], words[2], 0))->pointer =
                (void *)&words[3];
            break;
        case SpvOpDecorate: parse_decoration(builder, words); break;
        case SpvOpMemberDecorate:
            map_insert(&builder->member_decorations, get_member_key(words[1], words[2], words[3]))
                ->pointer = (void *)&words[4];
            break;
        default: break;
        }
    }
    builder->void_type = TYPE(SpvOpTypeVoid);
    builder->bool_type = TYPE(SpvOpTypeBool);
    builder->uint_type = TYPE(SpvOpTypeInt, 32, 0);
}

void free_builder(module_builder *builder) {
    free(builder->operations.lines.items);
    void *const allocations[] = {builder->ids,
                                 builder->values,
                                 builder->member_names.entries,
                                 builder->member_decorations.entries,
                                 builder->built_ins.entries,
                                 builder->declarations.entries,
                                 builder->decorations.items,
                                 builder->globals.items,
                                 builder->functions.items,
                                 builder->interface.items};
    for (size_t i = 0; i < sizeof allocations / sizeof *allocations; i++) {
        free(allocations[i]);
    }
}

// ---- Emitting ----

void emit_words(word_array *section, const uint32_t *words, size_t count) {
    APPEND(*section, OPCODE(words) | (uint32_t)count << SpvWordCountShift);
    for (size_t i = 1; i < count; i++) {
        APPEND(*section, words[i]);
    }
}

// Emits `words` with a new id inserted at `position`.
static uint32_t emit_with_id(module_builder *builder, word_array *section, const uint32_t *words,
                             size_t count, size_t position) {
    uint32_t complete[16];
    memcpy(complete, words, position * sizeof *words);
    memcpy(complete + position + 1, words + position, (count - position) * sizeof *words);
    complete[position] = builder->next_id++;
    emit_words(section, complete, count + 1);
    return complete[position];
}

uint32_t emit_value(module_builder *builder, const uint32_t *words, size_t count) {
    return emit_with_id(builder, &builder->functions, words, count, 2);
}

uint32_t declare_type(module_builder *builder, const uint32_t *words, size_t count) {
    const uint64_t key = get_type_key(words[0], words + 1, count - 1);
    map_value *id = map_insert(&builder->declarations, key);
    if (!id->number) {
        id->number = emit_with_id(builder, &builder->globals, words, count, 1);
    }
    return (uint32_t)id->number;
}

uint32_t declare_uint(module_builder *builder, uint32_t value) {
    map_value *id = map_insert(&builder->declarations, (uint64_t)SpvOpConstant << 56 | value);
    if (!id->number) {
        id->number = emit_with_id(builder, &builder->globals,
                                  WORDS(SpvOpConstant, builder->uint_type, value), 2);
    }
    return (uint32_t)id->number;
}

// `type` is the scalar type of `value`. A float keeps its bits.
uint32_t convert_to_uint(module_builder *builder, uint32_t value, uint32_t type) {
    if (type == builder->uint_type) {
        return value;
    }
    return get_definition(builder, type)[2] == 32 ? UINT_OP(Bitcast, value)
                                                  : UINT_OP(UConvert, value);
}
