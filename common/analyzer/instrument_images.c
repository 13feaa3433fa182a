// Checks the coordinates of image accesses, and logs them for the profiler.
#include "builder.h"

// The bytes in a texel of each SpvImageFormat. An unknown format counts as 4.
static uint32_t get_texel_size(SpvImageFormat format) {
    static const uint8_t sizes[] = {4, 16, 8,  4, 4, 4, 8, 4,  4, 2, 8, 4, 4, 2,
                                    2, 1,  8,  4, 2, 2, 1, 16, 8, 4, 4, 8, 4, 2,
                                    2, 1,  16, 8, 4, 4, 4, 8,  4, 2, 2, 1, 8, 8};
    return format < sizeof sizes ? sizes[format] : 4;
}

static uint32_t extract_component(module_builder *builder, uint32_t vector, uint32_t type,
                                  uint32_t component, uint32_t *scalar_type) {
    const uint32_t *words = get_definition(builder, type);
    *scalar_type = OPCODE(words) == SpvOpTypeVector ? words[2] : type;
    return *scalar_type == type ? vector
                                : VALUE(SpvOpCompositeExtract, *scalar_type, vector, component);
}

typedef struct image_access {
    site_kind kind;
    uint32_t image, type; // the ids of the image, and of its OpTypeImage
    uint32_t coordinate, level;
    bool is_sampled; // the coordinates are normalized, and a sampler handles any value
    bool has_offset;
    pointer_origin origin;
} image_access;

static bool describe_image_access(module_builder *builder, const uint32_t *words,
                                  image_access *access) {
    const uint32_t opcode = OPCODE(words);
    const uint32_t position = opcode == SpvOpImageWrite ? 1 : 3;
    access->is_sampled = opcode == SpvOpImageSampleExplicitLod || opcode == SpvOpImageGather;
    if (!access->is_sampled && opcode != SpvOpImageRead && opcode != SpvOpImageWrite &&
        opcode != SpvOpImageFetch && opcode != SpvOpImageTexelPointer) {
        return false;
    }
    if (access->is_sampled && builder->desc->mode != MODE_PROFILE) {
        return false;
    }
    access->kind = opcode == SpvOpImageWrite          ? SITE_WRITE
                   : opcode == SpvOpImageTexelPointer ? SITE_READ_MODIFY_WRITE
                                                      : SITE_READ;
    access->image = words[position];
    access->coordinate = words[position + 1];
    access->type = builder->ids[access->image].type;
    access->origin = builder->ids[access->image].origin;
    access->origin.is_invalid = access->origin.invalid_index = 0; // those of an array of images
    access->level = UINT(0);
    if (opcode == SpvOpImageTexelPointer) {
        access->type = builder->values[access->type].pointee;
        access->image = VALUE(SpvOpLoad, access->type, access->image);
    } else if (access->is_sampled) {
        access->type = get_definition(builder, access->type)[2];
        access->image = VALUE(SpvOpImage, access->type, access->image);
    } else if (opcode == SpvOpImageFetch && WORD_COUNT(words) > 6) {
        access->level = words[5] & SpvImageOperandsLodMask ? words[6] : access->level;
        access->has_offset =
            words[5] & (SpvImageOperandsConstOffsetMask | SpvImageOperandsOffsetMask);
    }
    return true;
}

void log_image_access(module_builder *builder, const uint32_t *words) {
    image_access access = {};
    if (!describe_image_access(builder, words, &access)) {
        return;
    }
    const uint32_t *type = get_definition(builder, access.type);
    const SpvDim shape = type[3];
    const bool is_arrayed = type[5], has_levels = type[7] == 1 && !type[6] && shape != SpvDimBuffer;
    if (shape == SpvDimCube || access.has_offset) {
        add_unchecked(builder, words, "it accesses a cube map, or has a texel offset");
        return;
    }
    const uint32_t axis_count = (shape == SpvDim3D ? 3u : shape == SpvDim2D ? 2u : 1u) + is_arrayed;
    const uint32_t size_type =
        axis_count > 1 ? TYPE(SpvOpTypeVector, builder->uint_type, axis_count) : builder->uint_type;
    const uint32_t size = has_levels
                              ? VALUE(SpvOpImageQuerySizeLod, size_type, access.image, access.level)
                              : VALUE(SpvOpImageQuerySize, size_type, access.image);
    uint32_t position[3] = {UINT(0), UINT(0), UINT(0)};
    for (uint32_t axis = 0; axis < axis_count && axis < 3; axis++) {
        const uint32_t length = axis_count > 1 ? UINT_OP(CompositeExtract, size, axis) : size;
        uint32_t scalar_type;
        const uint32_t value = extract_component(
            builder, access.coordinate, builder->ids[access.coordinate].type, axis, &scalar_type);
        if (access.is_sampled) {
            const uint32_t scaled =
                VALUE(SpvOpFMul, scalar_type, value, VALUE(SpvOpConvertUToF, scalar_type, length));
            position[axis] = UINT_OP(ConvertFToS, scaled);
        } else {
            position[axis] = convert_to_uint(builder, value, scalar_type);
            check_index(builder, &access.origin, position[axis], length);
        }
    }
    const pointer_origin *origin = &access.origin;
    const log_site site = {access.kind,
                           SPACE_IMAGE,
                           .is_atomic = access.kind == SITE_READ_MODIFY_WRITE,
                           .size = get_texel_size(type[8]),
                           .set = builder->ids[origin->variable].set,
                           .binding = builder->values[origin->variable].binding,
                           .variable = origin->name,
                           .opcode_name = "an image instruction"};
    const uint32_t low = axis_count > 1
                             ? UINT_OP(BitFieldInsert, position[0], position[1], UINT(16), UINT(16))
                             : position[0];
    emit_record(builder, site,
                (record_values){origin->is_invalid, low, position[2],
                                .invalid_index = origin->invalid_index,
                                .invalid_length = origin->invalid_length});
}
