// The variables and functions that an instrumented shader gains. In GLSL they would be:
//
//     void append(uint site, bool is_invalid, uint low, uint high) {
//         if (increment != 0 || is_invalid) {
//             uint index = atomicAdd(control.record_count, increment);
//             bool fits = increment != 0 && index < CAPACITY;
//             log[fits ? MAX_SITES + index : is_invalid ? site : 0] = uvec4(...);
//             increment = fits ? 1 : 0; // so that the counter cannot wrap around
//         }
//     }
//
// report() stores to the site's slot if `is_invalid`, and the new entry point calls the old one.
#include "builder.h"

#include <string.h>

enum : uint32_t {
    VERSION_1_3 = 0x10300,
    VERSION_1_4 = 0x10400,
    MAX_PROFILED_INVOCATIONS = 1 << 18,
    MAX_LINE_PROFILED_INVOCATIONS = 1 << 10, // these also log their operations by line
};

static SpvStorageClass get_buffer_class(const module_builder *builder) {
    return builder->module.code[HEADER_VERSION] >= VERSION_1_3 ? SpvStorageClassStorageBuffer
                                                               : SpvStorageClassUniform;
}

static uint32_t get_uvec_type(module_builder *builder, uint32_t length) {
    return TYPE(SpvOpTypeVector, builder->uint_type, length);
}

static uint32_t declare_variable(module_builder *builder, SpvStorageClass storage, uint32_t type) {
    const uint32_t pointer_type = TYPE(SpvOpTypePointer, storage, type), id = builder->next_id++;
    emit_words(&builder->globals, WORDS(SpvOpVariable, pointer_type, id, storage));
    if (storage == SpvStorageClassInput || builder->module.code[HEADER_VERSION] >= VERSION_1_4) {
        APPEND(builder->interface, id);
    }
    return id;
}

#define DECORATE(...) emit_words(&builder->decorations, WORDS(SpvOpDecorate, __VA_ARGS__))

void declare_log(module_builder *builder) {
    const SpvStorageClass storage = get_buffer_class(builder);
    const uint32_t array = TYPE(SpvOpTypeRuntimeArray, get_uvec_type(builder, 4));
    const uint32_t block = TYPE(SpvOpTypeStruct, array);
    DECORATE(array, SpvDecorationArrayStride, sizeof(log_record));
    DECORATE(block,
             storage == SpvStorageClassUniform ? SpvDecorationBufferBlock : SpvDecorationBlock);
    emit_words(&builder->decorations, WORDS(SpvOpMemberDecorate, block, 0, SpvDecorationOffset, 0));
    uint32_t *const buffers[] = {&builder->control, &builder->log};
    for (uint32_t i = 0; i < 2; i++) {
        *buffers[i] = declare_variable(builder, storage, block);
        DECORATE(*buffers[i], SpvDecorationDescriptorSet, builder->desc->set);
        DECORATE(*buffers[i], SpvDecorationBinding, builder->desc->binding + i);
    }
    uint32_t *const variables[] = {&builder->header, &builder->workgroup, &builder->increment,
                                   &builder->context, &builder->operation_count};
    for (size_t i = 0; i < sizeof variables / sizeof *variables; i++) {
        *variables[i] = declare_variable(builder, SpvStorageClassPrivate, builder->uint_type);
    }
    builder->append_function = builder->next_id++;
    builder->report_function = builder->next_id++;
}

static uint32_t emit_word_pointer(module_builder *builder, uint32_t buffer, uint32_t index,
                                  uint32_t component) {
    const uint32_t type = TYPE(SpvOpTypePointer, get_buffer_class(builder), builder->uint_type);
    return VALUE(SpvOpAccessChain, type, buffer, UINT(0), index, component);
}

uint32_t emit_scratch_address(module_builder *builder) {
    const uint32_t type = get_uvec_type(builder, 2);
    if (!builder->scratch_address) {
        builder->scratch_address = declare_variable(builder, SpvStorageClassPrivate, type);
    }
    return VALUE(SpvOpLoad, type, builder->scratch_address);
}

static void initialize_scratch_address(module_builder *builder) {
    const uint32_t low =
        UINT_OP(Load, emit_word_pointer(builder, builder->control, UINT(0), UINT(2)));
    const uint32_t high =
        UINT_OP(Load, emit_word_pointer(builder, builder->control, UINT(0), UINT(3)));
    const uint32_t address = VALUE(SpvOpCompositeConstruct, get_uvec_type(builder, 2), low, high);
    EMIT(SpvOpStore, builder->scratch_address, address);
}

uint32_t emit_valid_byte_count(module_builder *builder, uint32_t address_low,
                               uint32_t address_high) {
    const uint32_t low_bits = UINT_OP(ShiftRightLogical, address_low, UINT(PAGE_SHIFT));
    const uint32_t high_bits = UINT_OP(ShiftLeftLogical, address_high, UINT(32 - PAGE_SHIFT));
    const uint32_t page =
        UINT_OP(BitwiseAnd, UINT_OP(BitwiseOr, low_bits, high_bits), UINT(PAGE_COUNT - 1));
    const uint32_t index = UINT_OP(IAdd, UINT_OP(ShiftRightLogical, page, UINT(2)),
                                   UINT(MAX_SITES + builder->desc->record_capacity));
    return UINT_OP(
        Load, emit_word_pointer(builder, builder->log, index, UINT_OP(BitwiseAnd, page, UINT(3))));
}

void add_to_variable(module_builder *builder, uint32_t variable, uint32_t value) {
    const uint32_t sum = UINT_OP(IAdd, UINT_OP(Load, variable), value);
    EMIT(SpvOpStore, variable, sum);
}

void add_unchecked(module_builder *builder, const uint32_t *words, const char *reason) {
    APPEND(builder->result->unchecked,
           (unchecked_instruction){builder->location, OPCODE(words), reason});
}

void emit_record(module_builder *builder, log_site site, record_values values) {
    const bool is_profiling = builder->desc->mode == MODE_PROFILE;
    const bool reports_only =
        site.space == SPACE_LOCAL || (site.space == SPACE_IMAGE && !is_profiling);
    if (reports_only && (is_profiling || !values.is_invalid)) {
        return;
    }
    site.location = builder->location;
    const uint32_t site_index = (uint32_t)builder->result->sites.count;
    APPEND(builder->result->sites, site);

    uint32_t low = values.low ? values.low : UINT(0), high = values.high ? values.high : UINT(0);
    const bool has_context = is_profiling ? site.kind != SITE_EXIT : site.kind == SITE_BARRIER;
    const uint32_t tag = has_context ? UINT_OP(Load, builder->context) : values.tag;
    if (tag) {
        high = UINT_OP(BitFieldInsert, high, tag, UINT(16), UINT(16));
    }
    if (values.invalid_index) {
        low = UINT_OP(Select, values.is_invalid, values.invalid_index, low);
        high = UINT_OP(Select, values.is_invalid, values.invalid_length, high);
    }
    const uint32_t is_invalid =
        values.is_invalid ? values.is_invalid : BOOL_OP(INotEqual, UINT(0), UINT(0));
    VALUE(SpvOpFunctionCall, builder->void_type,
          reports_only ? builder->report_function : builder->append_function, UINT(site_index),
          is_invalid, low, high);
}

// Returns the slot for the next record.
static uint32_t emit_allocation(module_builder *builder, uint32_t increment,
                                uint32_t fallback_slot) {
    const SpvScope scope =
        builder->result->has_vulkan_memory_model ? SpvScopeQueueFamily : SpvScopeDevice;
    const uint32_t counter = emit_word_pointer(builder, builder->control, UINT(0), UINT(0));
    const uint32_t index = UINT_OP(AtomicIAdd, counter, UINT(scope), UINT(0), increment);
    const uint32_t limit = UINT_OP(IMul, increment, UINT(builder->desc->record_capacity));
    const uint32_t fits = BOOL_OP(ULessThan, index, limit);
    const uint32_t next_increment = UINT_OP(Select, fits, UINT(1), UINT(0));
    EMIT(SpvOpStore, builder->increment, next_increment);
    return UINT_OP(Select, fits, UINT_OP(IAdd, index, UINT(MAX_SITES)), fallback_slot);
}

static void emit_store_function(module_builder *builder, uint32_t function) {
    const uint32_t word = builder->uint_type, vector = get_uvec_type(builder, 4);
    const uint32_t type =
        TYPE(SpvOpTypeFunction, builder->void_type, word, builder->bool_type, word, word);
    EMIT(SpvOpFunction, builder->void_type, function, SpvFunctionControlMaskNone, type);
    const uint32_t site = VALUE(SpvOpFunctionParameter, word);
    const uint32_t is_invalid = VALUE(SpvOpFunctionParameter, builder->bool_type);
    const uint32_t low = VALUE(SpvOpFunctionParameter, word);
    const uint32_t high = VALUE(SpvOpFunctionParameter, word);
    const uint32_t start_block = builder->next_id++, store_block = builder->next_id++,
                   end_block = builder->next_id++;
    EMIT(SpvOpLabel, start_block);
    const bool appends = function == builder->append_function;
    const uint32_t increment = UINT_OP(Load, builder->increment);
    const uint32_t stores =
        appends ? BOOL_OP(LogicalOr, is_invalid, BOOL_OP(INotEqual, increment, UINT(0)))
                : is_invalid;
    EMIT(SpvOpSelectionMerge, end_block, SpvSelectionControlMaskNone);
    EMIT(SpvOpBranchConditional, stores, store_block, end_block);

    EMIT(SpvOpLabel, store_block);
    const uint32_t slot =
        appends ? emit_allocation(builder, increment, UINT_OP(Select, is_invalid, site, UINT(0)))
                : site;
    uint32_t header = UINT_OP(Load, builder->header);
    header = UINT_OP(BitwiseOr, header, UINT_OP(ShiftLeftLogical, site, UINT(SITE_SHIFT)));
    header = UINT_OP(BitwiseOr, header, UINT_OP(Select, is_invalid, UINT(OUT_OF_BOUNDS), UINT(0)));
    const uint32_t record = VALUE(SpvOpCompositeConstruct, vector, header,
                                  UINT_OP(Load, builder->workgroup), low, high);
    const uint32_t pointer =
        VALUE(SpvOpAccessChain, TYPE(SpvOpTypePointer, get_buffer_class(builder), vector),
              builder->log, UINT(0), slot);
    EMIT(SpvOpStore, pointer, record);
    EMIT(SpvOpBranch, end_block);

    EMIT(SpvOpLabel, end_block);
    EMIT(SpvOpReturn);
    EMIT(SpvOpFunctionEnd);
}

// Loads a built-in as `type`, from the module's own variable if it has one.
static uint32_t load_built_in(module_builder *builder, SpvBuiltIn built_in, uint32_t type) {
    uint32_t variable = (uint32_t)map_get(&builder->built_ins, built_in).number;
    if (!variable) {
        variable = declare_variable(builder, SpvStorageClassInput, type);
        DECORATE(variable, SpvDecorationBuiltIn, built_in);
        return VALUE(SpvOpLoad, type, variable);
    }
    APPEND(builder->interface, variable);
    const uint32_t declared_type = builder->values[builder->ids[variable].type].pointee;
    const uint32_t value = VALUE(SpvOpLoad, declared_type, variable);
    return declared_type == type ? value : VALUE(SpvOpBitcast, type, value);
}

// Returns an odd stride that selects about `invocation_count` invocations, or one workgroup.
static uint32_t emit_stride(module_builder *builder, uint32_t workgroup_count,
                            uint32_t invocation_count) {
    const uint32_t size = builder->result->workgroup_size;
    const uint32_t max_count = (invocation_count + size - 1) / size;
    return UINT_OP(BitwiseOr, UINT_OP(UDiv, workgroup_count, UINT(max_count)), UINT(1));
}

// Returns whether this workgroup logs, as 0 or 1. The profiler samples a large dispatch evenly.
static uint32_t emit_is_logged(module_builder *builder, uint32_t workgroup,
                               uint32_t workgroup_count) {
    uint32_t is_logged =
        BOOL_OP(ULessThanEqual,
                UINT_OP(Load, emit_word_pointer(builder, builder->control, UINT(0), UINT(0))),
                UINT(builder->desc->record_capacity));
    if (builder->desc->mode == MODE_PROFILE) {
        const uint32_t stride = emit_stride(builder, workgroup_count, MAX_PROFILED_INVOCATIONS);
        is_logged = BOOL_OP(LogicalAnd, is_logged,
                            BOOL_OP(IEqual, UINT_OP(UMod, workgroup, stride), UINT(0)));
    }
    return UINT_OP(Select, is_logged, UINT(1), UINT(0));
}

uint32_t emit_log_functions(module_builder *builder) {
    emit_store_function(builder, builder->append_function);
    emit_store_function(builder, builder->report_function);

    const uint32_t entry_point =
        VALUE(SpvOpFunction, builder->void_type, SpvFunctionControlMaskNone,
              TYPE(SpvOpTypeFunction, builder->void_type));
    const uint32_t start_block = builder->next_id++;
    EMIT(SpvOpLabel, start_block);
    const uint32_t position =
        load_built_in(builder, SpvBuiltInWorkgroupId, get_uvec_type(builder, 3));
    const uint32_t extent =
        load_built_in(builder, SpvBuiltInNumWorkgroups, get_uvec_type(builder, 3));
    uint32_t workgroup = UINT(0), workgroup_count = UINT(1);
    for (uint32_t axis = 0; axis < 3; axis++) {
        workgroup =
            UINT_OP(IAdd, workgroup,
                    UINT_OP(IMul, UINT_OP(CompositeExtract, position, axis), workgroup_count));
        workgroup_count = UINT_OP(IMul, workgroup_count, UINT_OP(CompositeExtract, extent, axis));
    }
    const uint32_t invocation =
        load_built_in(builder, SpvBuiltInLocalInvocationIndex, builder->uint_type);
    const uint32_t increment = emit_is_logged(builder, workgroup, workgroup_count);
    EMIT(SpvOpStore, builder->workgroup, workgroup);
    EMIT(SpvOpStore, builder->header, invocation);
    EMIT(SpvOpStore, builder->increment, increment);
    EMIT(SpvOpStore, builder->context, UINT(0));
    EMIT(SpvOpStore, builder->operation_count, UINT(0));
    if (builder->scratch_address) {
        initialize_scratch_address(builder);
    }
    if (builder->has_subgroup_barriers) {
        emit_record(builder, (log_site){SITE_ENTRY},
                    (record_values){
                        .low = load_built_in(builder, SpvBuiltInSubgroupId, builder->uint_type)});
    }
    VALUE(SpvOpFunctionCall, builder->void_type, builder->entry_point[2]);
    if (builder->desc->mode == MODE_PROFILE) {
        const uint32_t stride = emit_stride(builder, workgroup_count, MAX_PROFILED_INVOCATIONS);
        const uint32_t line_stride =
            UINT_OP(IMul, stride,
                    emit_stride(builder, UINT_OP(UDiv, workgroup_count, stride),
                                MAX_LINE_PROFILED_INVOCATIONS));
        emit_operation_records(builder,
                               BOOL_OP(IEqual, UINT_OP(UMod, workgroup, line_stride), UINT(0)));
    }
    if (builder->has_barriers || builder->desc->mode == MODE_PROFILE) {
        emit_record(builder, (log_site){SITE_EXIT},
                    (record_values){.low = UINT_OP(Load, builder->operation_count),
                                    .high = workgroup_count});
    }
    EMIT(SpvOpReturn);
    EMIT(SpvOpFunctionEnd);
    return entry_point;
}
