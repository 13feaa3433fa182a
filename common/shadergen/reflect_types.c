// The layout of a block: each member's type, offset and strides, exactly as the SPIR-V states them.
#include "reflect_internal.h"

// Structs are expanded wherever they are used, so nesting them multiplies their types.
enum { MAX_TYPES = 100000 };

static reflect_type *make_type(reflection *result, reflect_type value) {
    if (++result->type_count > MAX_TYPES) {
        reflect_fail(result, "its blocks have more than %d parts", MAX_TYPES);
    }
    reflect_type *type = reflect_allocate(result, sizeof *type);
    *type = value;
    type->members = reflect_allocate(result, value.member_count * sizeof *type->members);
    return type;
}

static const struct {
    const char *c, *glsl;
    const char *prefix; // of its vectors and matrices
    reflect_number number;
} scalars[] = {
    [SPVC_BASETYPE_BOOLEAN] = {"bool", "bool", "b", REFLECT_BOOL},
    [SPVC_BASETYPE_INT8] = {"int8_t", "int8_t", "i8", REFLECT_INT},
    [SPVC_BASETYPE_UINT8] = {"uint8_t", "uint8_t", "u8", REFLECT_UINT},
    [SPVC_BASETYPE_INT16] = {"int16_t", "int16_t", "i16", REFLECT_INT},
    [SPVC_BASETYPE_UINT16] = {"uint16_t", "uint16_t", "u16", REFLECT_UINT},
    [SPVC_BASETYPE_INT32] = {"int32_t", "int", "i", REFLECT_INT},
    [SPVC_BASETYPE_UINT32] = {"uint32_t", "uint", "u", REFLECT_UINT},
    [SPVC_BASETYPE_INT64] = {"int64_t", "int64_t", "i64", REFLECT_INT},
    [SPVC_BASETYPE_UINT64] = {"uint64_t", "uint64_t", "u64", REFLECT_UINT},
    [SPVC_BASETYPE_FP16] = {"gpu_float16", "float16_t", "f16", REFLECT_FLOAT},
    [SPVC_BASETYPE_FP32] = {"float", "float", "", REFLECT_FLOAT},
    [SPVC_BASETYPE_FP64] = {"double", "double", "d", REFLECT_FLOAT},
};

static spvc_basetype get_base_type(reflection *result, spvc_type type) {
    const spvc_basetype base = spvc_type_get_basetype(type);
    if (base <= SPVC_BASETYPE_FP64 && scalars[base].c) {
        return base;
    }
    reflect_fail(result, "a block has a member of a type that C cannot hold");
    return SPVC_BASETYPE_BOOLEAN;
}

const reflect_type *reflect_scalar(reflection *result, spvc_type type) {
    const spvc_basetype base = get_base_type(result, type);
    const uint32_t size = base == SPVC_BASETYPE_BOOLEAN ? 4 : spvc_type_get_bit_width(type) / 8;
    return make_type(result, (reflect_type){.kind = REFLECT_SCALAR,
                                            .name = scalars[base].c,
                                            .glsl = scalars[base].glsl,
                                            .size = size,
                                            .number = scalars[base].number});
}

static uint32_t check_size(reflection *result, uint64_t size) {
    if (size > INT32_MAX) {
        reflect_fail(result, "a block declares 2 GiB or more. Leave its last array unsized");
    }
    return (uint32_t)size;
}

static reflect_type *make_array(reflection *result, const reflect_type *element, uint32_t length,
                                uint32_t stride) {
    if (stride == 0) {
        reflect_fail(result, "a block has an array or matrix with no stride");
    }
    return make_type(result, (reflect_type){.kind = REFLECT_ARRAY,
                                            .size = check_size(result, (uint64_t)length * stride),
                                            .element = element,
                                            .length = length,
                                            .stride = stride});
}

static bool all_members_are(const reflection *result, spvc_type_id block, SpvDecoration what) {
    spvc_type type = spvc_compiler_get_type_handle(result->compiler, block);
    for (unsigned i = 0; i < spvc_type_get_num_member_types(type); i++) {
        if (!spvc_compiler_has_member_decoration(result->compiler, block, i, what)) {
            return false;
        }
    }
    return true;
}

static const reflect_type *reflect_pointer(reflection *result, spvc_type type, bool follow) {
    const spvc_type_id block = spvc_type_get_base_type_id(type);
    reflect_type address = {.kind = REFLECT_POINTER, .name = "VkDeviceAddress", .size = 8};
    address.glsl = "address";
    address.access = GPU_READ_WRITE;
    if (follow && spvc_type_get_basetype(type) == SPVC_BASETYPE_STRUCT) {
        address.element = reflect_block(result, block, false);
        address.access = all_members_are(result, block, SpvDecorationNonWritable) ? GPU_READ
                         : all_members_are(result, block, SpvDecorationNonReadable)
                             ? GPU_WRITE
                             : GPU_READ_WRITE;
    }
    return make_type(result, address);
}

// A scalar, vector or matrix. A matrix's stride and order are decorations of the member.
static const reflect_type *reflect_numeric_type(reflection *result, spvc_type type,
                                                spvc_type_id parent, unsigned index) {
    const reflect_type *number = reflect_scalar(result, type);
    const char *prefix = scalars[get_base_type(result, type)].prefix;
    const uint32_t rows = spvc_type_get_vector_size(type);
    const uint32_t columns = spvc_type_get_columns(type);
    if (rows == 1) {
        return number;
    }
    if (columns == 1) {
        reflect_type *vector = make_array(result, number, rows, number->size);
        vector->glsl = reflect_format_text(result, "%svec%u", prefix, rows);
        return vector;
    }
    spvc_compiler compiler = result->compiler;
    const bool by_rows =
        spvc_compiler_has_member_decoration(compiler, parent, index, SpvDecorationRowMajor);
    unsigned stride = 0;
    spvc_compiler_type_struct_member_matrix_stride(
        compiler, spvc_compiler_get_type_handle(compiler, parent), index, &stride);
    reflect_type *matrix =
        make_array(result, make_array(result, number, by_rows ? columns : rows, number->size),
                   by_rows ? rows : columns, stride);
    matrix->glsl = rows == columns
                       ? reflect_format_text(result, "%smat%u", prefix, rows)
                       : reflect_format_text(result, "%smat%ux%u", prefix, columns, rows);
    matrix->row_major = by_rows;
    return matrix;
}

uint32_t reflect_get_length(const reflection *result, spvc_type array, unsigned dimension) {
    const SpvId length = spvc_type_get_array_dimension(array, dimension);
    if (spvc_type_array_dimension_is_literal(array, dimension)) {
        return length;
    }
    return spvc_compiler_has_decoration(result->compiler, length, SpvDecorationSpecId)
               ? spvc_constant_get_scalar_u32(
                     spvc_compiler_get_constant_handle(result->compiler, length), 0, 0)
               : 0;
}

// The length of an array in a block. Returns `computed` for a length that is an expression.
static uint32_t get_block_array_length(reflection *result, spvc_type array, unsigned dimension,
                                       uint32_t computed) {
    const uint32_t length = reflect_get_length(result, array, dimension);
    if (spvc_type_array_dimension_is_literal(array, dimension)) {
        return length;
    }
    const uint32_t id = spvc_compiler_get_decoration(
        result->compiler, spvc_type_get_array_dimension(array, dimension), SpvDecorationSpecId);
    for (uint32_t i = 0; length && i < result->constant_count; i++) {
        result->constants[i].sizes_block |= result->constants[i].id == id;
    }
    result->computes_lengths |= length == 0;
    return length ? length : computed;
}

// Wraps `element` in the innermost `dimensions` of an array type. Only the outermost has a stated
// stride; each further one divides it evenly.
static const reflect_type *make_nested_arrays(reflection *result, spvc_type type,
                                              unsigned dimensions, uint32_t length, uint32_t stride,
                                              const reflect_type *element) {
    if (dimensions > 1) {
        const uint32_t inner = get_block_array_length(result, type, dimensions - 2, 1);
        element = make_nested_arrays(result, type, dimensions - 1, inner,
                                     inner ? stride / inner : 0, element);
    }
    return make_array(result, element, length, stride);
}

static const reflect_type *reflect_member_type(reflection *result, spvc_type_id parent,
                                               unsigned index, bool follow_pointers) {
    spvc_compiler compiler = result->compiler;
    const spvc_type_id id =
        spvc_type_get_member_type(spvc_compiler_get_type_handle(compiler, parent), index);
    spvc_type type = spvc_compiler_get_type_handle(compiler, id);
    const unsigned dimensions = spvc_type_get_num_array_dimensions(type);
    const reflect_type *element;
    if (spvc_type_get_storage_class(type) == SpvStorageClassPhysicalStorageBuffer) {
        element = reflect_pointer(result, type, follow_pointers && dimensions == 0);
    } else if (spvc_type_get_basetype(type) == SPVC_BASETYPE_STRUCT) {
        element = reflect_block(result, spvc_type_get_base_type_id(type), false);
    } else {
        element = reflect_numeric_type(result, type, parent, index);
    }
    const uint32_t stride = spvc_compiler_get_decoration(compiler, id, SpvDecorationArrayStride);
    if (dimensions == 0) {
        return element;
    }
    size_t size = 0; // for this, SPIRV-Cross works out a computed length
    spvc_compiler_get_declared_struct_member_size(
        compiler, spvc_compiler_get_type_handle(compiler, parent), index, &size);
    const uint32_t computed = size && stride ? (uint32_t)(size / stride) : 1;
    return make_nested_arrays(result, type, dimensions,
                              get_block_array_length(result, type, dimensions - 1, computed),
                              stride, element);
}

const reflect_type *reflect_block(reflection *result, spvc_type_id id, bool follow_pointers) {
    spvc_compiler compiler = result->compiler;
    const uint32_t count =
        result->error[0]
            ? 0
            : spvc_type_get_num_member_types(spvc_compiler_get_type_handle(compiler, id));
    const char *name =
        reflect_make_name(result, spvc_compiler_get_name(compiler, id), "struct", id);
    reflect_type *block = make_type(
        result,
        (reflect_type){.kind = REFLECT_STRUCT, .name = name, .glsl = name, .member_count = count});
    for (uint32_t i = 0; i < count; i++) {
        const reflect_member member = {
            .name = reflect_make_name(result, spvc_compiler_get_member_name(compiler, id, i),
                                      "member", i),
            .offset = spvc_compiler_get_member_decoration(compiler, id, i, SpvDecorationOffset),
            .type = reflect_member_type(result, id, i, follow_pointers),
        };
        // Explicit offsets may come in any order, and C needs them ascending.
        uint32_t position = i;
        for (; position > 0 && block->members[position - 1].offset > member.offset; position--) {
            block->members[position] = block->members[position - 1];
        }
        block->members[position] = member;
        const uint32_t end = check_size(result, (uint64_t)member.offset + member.type->size);
        block->size = end > block->size ? end : block->size;
    }
    return block;
}
