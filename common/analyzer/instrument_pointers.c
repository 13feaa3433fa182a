// Follows each pointer from its variable through its access chains, and logs what accesses it.
#include "builder.h"

#include <stdlib.h>
#include <string.h>

static SpvStorageClass get_storage_class(const module_builder *builder, uint32_t pointer) {
    const uint32_t *type = get_definition(builder, builder->ids[pointer].type);
    return OPCODE(type) == SpvOpTypePointer ? type[2] : SpvStorageClassMax;
}

static uint32_t get_pointee(const module_builder *builder, uint32_t pointer) {
    return builder->values[builder->ids[pointer].type].pointee;
}

static bool is_array(const uint32_t *type) {
    return OPCODE(type) == SpvOpTypeArray || OPCODE(type) == SpvOpTypeRuntimeArray;
}

static memory_space get_space(const module_builder *builder, uint32_t pointer) {
    switch (get_storage_class(builder, pointer)) {
    case SpvStorageClassWorkgroup: return SPACE_SHARED;
    case SpvStorageClassStorageBuffer: return SPACE_BINDING;
    case SpvStorageClassPhysicalStorageBuffer: return SPACE_ADDRESS;
    case SpvStorageClassImage: return SPACE_IMAGE;
    case SpvStorageClassUniform: { // before SPIR-V 1.3, a storage buffer is a decorated uniform
        const uint32_t type = get_pointee(builder, builder->ids[pointer].origin.variable);
        const uint32_t *words = get_definition(builder, type);
        return builder->ids[is_array(words) ? words[2] : type].is_buffer_block ? SPACE_BINDING
                                                                               : SPACE_LOCAL;
    }
    default: return SPACE_LOCAL;
    }
}

bool is_logged_pointer(const module_builder *builder, uint32_t id) {
    return id < builder->first_new_id && get_space(builder, id) != SPACE_LOCAL;
}

// ---- Layout: as the decorations state it, and without padding where there are none ----

static uint32_t get_size(const module_builder *builder, uint32_t type);

static uint32_t get_member_offset(const module_builder *builder, uint32_t type, uint32_t member) {
    const uint32_t *decoration = find_member_decoration(builder, type, member, SpvDecorationOffset);
    uint32_t offset = 0;
    for (uint32_t i = 0; !decoration && i < member; i++) {
        offset += get_size(builder, get_definition(builder, type)[2 + i]);
    }
    return decoration ? *decoration : offset;
}

static uint32_t get_stride(const module_builder *builder, uint32_t type) {
    const uint32_t stride = builder->values[type].stride;
    return stride ? stride : get_size(builder, get_definition(builder, type)[2]);
}

static uint32_t get_size(const module_builder *builder, uint32_t type) {
    const uint32_t *words = get_definition(builder, type);
    const uint32_t last = WORD_COUNT(words) - 1;
    switch (OPCODE(words)) {
    case SpvOpTypeVector:
    case SpvOpTypeMatrix:
    case SpvOpTypeArray: return (uint32_t)builder->values[type].length * get_stride(builder, type);
    case SpvOpTypeStruct:
        return last < 2
                   ? 0
                   : get_member_offset(builder, type, last - 2) + get_size(builder, words[last]);
    default: return (uint32_t)builder->values[type].size;
    }
}

void declare_variable_origin(module_builder *builder, const uint32_t *words) {
    id_info *variable = &builder->ids[words[2]];
    variable->origin =
        (pointer_origin){.variable = words[2], .name = variable->name, .block = words[2]};
    if (OPCODE(words) == SpvOpVariable && words[3] == SpvStorageClassWorkgroup) {
        // Blocks in shared memory alias each other. Other variables get consecutive offsets.
        const uint32_t type = get_pointee(builder, words[2]);
        const bool is_block = builder->values[type].has_layout && builder->has_shared_blocks;
        const uint32_t offset = is_block ? 0 : (builder->result->shared_size + 15) / 16 * 16;
        variable->origin.constant_offset = offset;
        builder->result->shared_size = offset + get_size(builder, type);
    }
}

// ---- Access chains ----

void check_index(module_builder *builder, pointer_origin *origin, uint32_t index, uint32_t length) {
    const uint32_t is_invalid = BOOL_OP(UGreaterThanEqual, index, length);
    if (origin->is_invalid) { // the first invalid index is reported
        origin->invalid_index = UINT_OP(Select, origin->is_invalid, origin->invalid_index, index);
        origin->invalid_length =
            UINT_OP(Select, origin->is_invalid, origin->invalid_length, length);
        origin->is_invalid = BOOL_OP(LogicalOr, origin->is_invalid, is_invalid);
    } else {
        origin->is_invalid = is_invalid;
        origin->invalid_index = index;
        origin->invalid_length = length;
    }
}

static void select_member(const module_builder *builder, pointer_origin *origin, uint32_t type,
                          uint32_t member) {
    const uint32_t *matrix_stride =
        find_member_decoration(builder, type, member, SpvDecorationMatrixStride);
    const char *name = get_member_name(builder, type, member);
    origin->constant_offset += get_member_offset(builder, type, member);
    origin->last_member = member;
    origin->matrix_stride = matrix_stride ? *matrix_stride : 0;
    origin->is_row_major = find_member_decoration(builder, type, member, SpvDecorationRowMajor);
    origin->is_volatile |=
        find_member_decoration(builder, type, member, SpvDecorationVolatile) != nullptr;
    if (name && !origin->array_strides[0]) { // an element of an array keeps the array's name
        origin->name = name;
    }
}

static uint32_t get_element_stride(const module_builder *builder, const pointer_origin *origin,
                                   uint32_t type) {
    const uint32_t *words = get_definition(builder, type);
    const bool is_matrix = OPCODE(words) == SpvOpTypeMatrix;
    if (origin->matrix_stride && !is_array(words) && is_matrix != origin->is_row_major) {
        return origin->matrix_stride;
    }
    return is_matrix && origin->is_row_major ? get_stride(builder, words[2])
                                             : get_stride(builder, type);
}

// Adds one index to `origin`, and returns the index that the shader is to use. The sanitizer
// replaces an invalid index by 0, unless robust access or guard_address() makes it harmless.
static uint32_t select_element(module_builder *builder, pointer_origin *origin, uint32_t base,
                               uint32_t type, uint32_t index_id) {
    const memory_space space = get_space(builder, base);
    const uint32_t *words = get_definition(builder, type);
    const bool is_unsized = OPCODE(words) == SpvOpTypeRuntimeArray;
    const bool is_descriptor =
        space == SPACE_BINDING && is_array(words) && type == get_pointee(builder, origin->variable);
    const uint64_t length = builder->values[type].length;
    const uint32_t stride = get_element_stride(builder, origin, type);
    if (is_array(words) && !is_descriptor && !origin->array_strides[1]) {
        origin->array_offset =
            origin->array_strides[0] ? origin->array_offset : origin->constant_offset;
        origin->array_strides[origin->array_strides[0] != 0] = stride;
    }
    if (is_constant(builder, index_id) && builder->values[index_id].value[0] < length &&
        !is_descriptor) {
        origin->constant_offset += (uint32_t)builder->values[index_id].value[0] * stride;
        return index_id;
    }
    const uint32_t index = convert_to_uint(builder, index_id, builder->ids[index_id].type);
    if (length > 0) {
        check_index(builder, origin, index, UINT((uint32_t)length));
    } else if (is_unsized && space == SPACE_BINDING && origin->block && !is_descriptor) {
        check_index(builder, origin, index,
                    UINT_OP(ArrayLength, origin->block, origin->last_member));
    }
    const bool is_harmless = space == SPACE_ADDRESS || (space == SPACE_BINDING && !is_descriptor &&
                                                        builder->desc->has_robust_access);
    const bool is_clamped =
        origin->is_invalid && !is_harmless && builder->desc->mode == MODE_SANITIZE;
    const uint32_t safe_index =
        is_clamped ? UINT_OP(Select, origin->is_invalid, UINT(0), index) : index_id;
    if (is_descriptor) {
        origin->descriptor_index = index;
        origin->block = VALUE(SpvOpAccessChain,
                              TYPE(SpvOpTypePointer, get_storage_class(builder, base), words[2]),
                              base, safe_index);
    } else if (space == SPACE_SHARED || space == SPACE_BINDING) {
        const uint32_t offset = UINT_OP(IMul, index, UINT(stride));
        origin->offset = origin->offset ? UINT_OP(IAdd, origin->offset, offset) : offset;
    }
    return safe_index;
}

void rewrite_access_chain(module_builder *builder, const uint32_t *words) {
    const uint32_t word_count = WORD_COUNT(words), base = words[3];
    uint32_t *chain =
        memcpy(allocate_zeroed(word_count, sizeof *chain), words, word_count * sizeof *chain);
    pointer_origin origin = builder->ids[base].origin;
    uint32_t type = get_pointee(builder, base);
    for (uint32_t i = 4; i < word_count; i++) {
        const uint32_t *definition = get_definition(builder, type);
        if (OPCODE(definition) == SpvOpTypeStruct) {
            const uint32_t member = (uint32_t)builder->values[words[i]].value[0];
            select_member(builder, &origin, type, member);
            type = definition[2 + member];
        } else {
            chain[i] = select_element(builder, &origin, base, type, words[i]);
            type = definition[2];
        }
    }
    builder->ids[words[2]].origin = origin;
    emit_words(&builder->functions, chain, word_count);
    free(chain);
}

// ---- Loads, stores and atomics ----

// Fills in the address, and returns a pointer that is redirected if the address is in no buffer.
static uint32_t guard_address(module_builder *builder, uint32_t pointer, uint32_t size,
                              record_values *values) {
    const uint32_t uvec2 = TYPE(SpvOpTypeVector, builder->uint_type, 2);
    const uint32_t address = VALUE(SpvOpBitcast, uvec2, pointer);
    values->low = UINT_OP(CompositeExtract, address, 0);
    values->high = UINT_OP(CompositeExtract, address, 1);
    if (builder->desc->mode == MODE_PROFILE) {
        return pointer;
    }
    // This tests the bytes in the first page. The host tests the whole access, from the log.
    const uint32_t page_offset = UINT_OP(BitwiseAnd, values->low, UINT((1 << PAGE_SHIFT) - 1));
    const uint32_t valid_byte_count = emit_valid_byte_count(builder, values->low, values->high);
    const uint32_t is_unmapped = BOOL_OP(
        LogicalAnd, BOOL_OP(UGreaterThan, UINT_OP(IAdd, page_offset, UINT(size)), valid_byte_count),
        BOOL_OP(ULessThan, valid_byte_count, UINT(1 << PAGE_SHIFT)));
    values->is_invalid =
        values->is_invalid ? BOOL_OP(LogicalOr, values->is_invalid, is_unmapped) : is_unmapped;
    values->invalid_index = 0; // the record keeps the address
    if (size > SCRATCH_SIZE) {
        return pointer;
    }
    const uint32_t condition =
        VALUE(SpvOpCompositeConstruct, TYPE(SpvOpTypeVector, builder->bool_type, 2), is_unmapped,
              is_unmapped);
    const uint32_t safe_address =
        VALUE(SpvOpSelect, uvec2, condition, emit_scratch_address(builder), address);
    return VALUE(SpvOpBitcast, builder->ids[pointer].type, safe_address);
}

// Returns the id of a 16-bit hash of a stored value, or 0 for a type other than bool or 32 bits.
static uint32_t hash_value(module_builder *builder, uint32_t value) {
    const uint32_t type = builder->ids[value].type;
    const uint32_t *words = get_definition(builder, type);
    if (OPCODE(words) == SpvOpTypeBool) {
        return UINT_OP(Select, value, UINT(1), UINT(0));
    }
    if ((OPCODE(words) != SpvOpTypeInt && OPCODE(words) != SpvOpTypeFloat) || words[2] != 32) {
        return 0;
    }
    return UINT_OP(ShiftRightLogical,
                   UINT_OP(IMul, convert_to_uint(builder, value, type), UINT(0x9E3779B1)),
                   UINT(16));
}

// A column of a row-major matrix is not contiguous, so only its first component is logged.
static uint32_t get_contiguous_size(const module_builder *builder, const pointer_origin *origin,
                                    uint32_t type) {
    const uint32_t *words = get_definition(builder, type);
    return get_size(builder,
                    origin->is_row_major && OPCODE(words) == SpvOpTypeVector ? words[2] : type);
}

// Returns the index of the instruction's pointer operand, or 0 if it accesses no memory.
static uint32_t describe_access(const module_builder *builder, const uint32_t *words,
                                log_site *site) {
    const uint32_t opcode = OPCODE(words);
    const bool is_write = opcode == SpvOpStore || opcode == SpvOpAtomicStore;
    const uint32_t position = is_write ? 1 : 3;
    site->is_atomic = is_atomic_opcode(opcode);
    if (!site->is_atomic && opcode != SpvOpLoad && opcode != SpvOpStore) {
        return 0;
    }
    site->kind = is_write                                           ? SITE_WRITE
                 : opcode == SpvOpLoad || opcode == SpvOpAtomicLoad ? SITE_READ
                                                                    : SITE_READ_MODIFY_WRITE;
    site->opcode_name = site->is_atomic ? "an atomic instruction" : is_write ? "OpStore" : "OpLoad";
    site->is_initialized = opcode == SpvOpAtomicExchange ||
                           (opcode == SpvOpAtomicAnd && is_constant(builder, words[6]) &&
                            builder->values[words[6]].value[0] == 0);
    if (site->is_atomic) {
        set_semantics(builder, &words[position + 1], site);
    } else if (WORD_COUNT(words) > position + (is_write ? 2 : 1)) {
        site->is_volatile = words[position + (is_write ? 2 : 1)] & SpvMemoryAccessVolatileMask;
    }
    return position;
}

bool rewrite_memory_access(module_builder *builder, const uint32_t *words) {
    log_site site = {};
    const uint32_t position = describe_access(builder, words, &site);
    if (position == 0) {
        return false;
    }
    const uint32_t pointer = words[position], word_count = WORD_COUNT(words);
    const pointer_origin *origin = &builder->ids[pointer].origin;
    const id_info *variable = &builder->ids[origin->variable];
    site.space = get_space(builder, pointer);
    if (site.space == SPACE_IMAGE) { // logged at its OpImageTexelPointer
        return false;
    }
    if (get_storage_class(builder, pointer) == SpvStorageClassMax) {
        add_unchecked(builder, words, "the analyzer does not know its pointer's type");
        return false;
    }
    if (!origin->variable && (site.space == SPACE_SHARED || site.space == SPACE_BINDING)) {
        add_unchecked(builder, words, "its pointer does not come directly from a variable");
        return false;
    }
    site.variable = origin->name;
    site.size = get_contiguous_size(builder, origin, get_pointee(builder, pointer));
    site.set = variable->set;
    site.binding = builder->values[origin->variable].binding;
    site.array_offset = origin->array_offset;
    memcpy(site.array_strides, origin->array_strides, sizeof site.array_strides);
    site.is_volatile |= variable->is_volatile || origin->is_volatile;
    site.is_initialized |= WORD_COUNT(get_definition(builder, origin->variable)) > 4;

    uint32_t access[16];
    memcpy(access, words, (word_count < 16 ? word_count : 16) * sizeof *words);
    record_values values = {origin->is_invalid, .high = origin->descriptor_index,
                            .invalid_index = origin->invalid_index,
                            .invalid_length = origin->invalid_length};
    if (site.space == SPACE_ADDRESS) {
        access[position] = guard_address(builder, pointer, site.size, &values);
    } else if (site.space != SPACE_LOCAL) {
        values.low = UINT(origin->constant_offset);
        values.low = origin->offset ? UINT_OP(IAdd, origin->offset, values.low) : values.low;
    } else if (OPCODE(words) == SpvOpLoad &&
               get_storage_class(builder, pointer) == SpvStorageClassUniformConstant) {
        builder->ids[words[2]].origin = *origin; // for the name of an image
    }
    const bool is_sanitizing = builder->desc->mode == MODE_SANITIZE;
    if (OPCODE(words) == SpvOpStore && site.space != SPACE_LOCAL && is_sanitizing) {
        values.tag = hash_value(builder, words[2]);
        site.has_value = values.tag != 0;
    }

    // A write is logged before it and an atomic read after it, so that in the log a release always
    // precedes the acquires that observe it.
    const bool is_logged_after = site.kind == SITE_READ && (site.is_atomic || site.is_volatile);
    if (!is_logged_after) {
        emit_record(builder, site, values);
    }
    emit_words(&builder->functions, access, word_count);
    if (is_logged_after) {
        emit_record(builder, site, values);
    } else if (site.kind == SITE_READ_MODIFY_WRITE && builder->has_fences && is_sanitizing) {
        site.kind = SITE_ACQUIRE;
        emit_record(builder, site, values);
    }
    return true;
}
