// What a shader needs once its specialization constants are set, and whether those are usable.
#include "spirv_module.h"

#include <inttypes.h>
#include <stdlib.h>

// ---- Arrays whose length is a specialization constant ----

// The compiler fixes a block's offsets and strides for the default length. So only the array at the
// end of a buffer can become longer: any other would overlap what follows it.
static void reject_growth(const spirv_definition *ids, const spirv_definition *defaults,
                          uint32_t type, spirv_analysis *analysis) {
    const uint32_t array = ids[type].grown_array;
    if (array) {
        snprintf(analysis->error, sizeof analysis->error,
                 "a specialization constant raises the length of an array in a block from %" PRIu64
                 " to %" PRIu64 ", but the block's layout is fixed for the default. Raise the "
                 "default, or make the array the last member of a buffer",
                 defaults[array].length, ids[array].length);
    }
}

static void check_growth(spirv_definition *ids, const spirv_definition *defaults,
                         const uint32_t *words, spirv_analysis *analysis) {
    const uint32_t opcode = OPCODE(words);
    if ((opcode == OP_TYPE_ARRAY || opcode == OP_TYPE_RUNTIME_ARRAY) && ids[words[1]].stride) {
        reject_growth(ids, defaults, words[2], analysis);
        ids[words[1]].grown_array = ids[words[1]].length > defaults[words[1]].length ? words[1] : 0;
    }
    if (opcode == OP_TYPE_ARRAY && (int32_t)ids[words[1]].length <= 0) {
        snprintf(
            analysis->error, sizeof analysis->error,
            "a specialization constant sets the length of an array to %d, and the minimum is 1",
            (int32_t)ids[words[1]].length);
    }
    for (uint32_t i = 2;
         opcode == OP_TYPE_STRUCT && ids[words[1]].has_layout && i < WORD_COUNT(words); i++) {
        if (i - 2 == ids[words[1]].last_member) {
            ids[words[1]].grown_array = ids[words[i]].grown_array;
        } else {
            reject_growth(ids, defaults, words[i], analysis);
        }
    }
}

// ---- Variables ----

static void add_bound_variable(const gpu_shader *shader, const spirv_definition *ids,
                               const spirv_definition *defaults, const uint32_t *words,
                               spirv_analysis *analysis) {
    const spirv_definition *type = &ids[ids[words[1]].pointee];
    const uint32_t binding = ids[words[2]].binding, array = type->grown_array;
    const uint64_t growth = (ids[array].length - defaults[array].length) * ids[array].stride;
    for (uint32_t i = 0; i < shader->resource_count && i < GPU_MAX_RESOURCES; i++) {
        const gpu_resource *resource = &shader->resources[i];
        if (resource->kind != GPU_ADDRESS && resource->slot == binding &&
            growth > analysis->buffer_growth[i]) {
            analysis->buffer_growth[i] = growth;
        }
    }
    analysis->has_untracked_pointers |= type->holds_pointer;
    analysis->unused_binding =
        binding < analysis->unused_binding ? analysis->unused_binding : binding + 1;
}

spirv_analysis gpu_analyze_spirv(const gpu_shader *shader, const VkSpecializationInfo *constants) {
    enum { UNIFORM = 2, STORAGE_BUFFER = 12 };
    const size_t id_count = shader->code[HEADER_ID_BOUND];
    spirv_definition *ids = calloc(2 * id_count, sizeof *ids);
    if (!ids) {
        return (spirv_analysis){.error = "out of memory"};
    }
    spirv_definition *defaults = ids + id_count;
    spirv_definition shared = {};
    spirv_analysis analysis = {};
    FOR_EACH_INSTRUCTION(words, shader) {
        gpu_define_id(ids, words, constants);
        gpu_define_id(defaults, words, &(VkSpecializationInfo){});
        check_growth(ids, defaults, words, &analysis);

        const uint32_t opcode = OPCODE(words);
        const uint32_t storage = opcode == OP_VARIABLE ? words[3] : UINT32_MAX;
        if (storage == WORKGROUP) {
            gpu_append_member(&shared, &ids[ids[words[1]].pointee]);
        } else if (storage == PUSH_CONSTANT) {
            reject_growth(ids, defaults, ids[words[1]].pointee, &analysis);
        } else if (storage == UNIFORM_CONSTANT || storage == UNIFORM || storage == STORAGE_BUFFER) {
            add_bound_variable(shader, ids, defaults, words, &analysis);
        }
        analysis.has_loop |= opcode == OP_LOOP_MERGE;
        analysis.has_untracked_pointers |=
            opcode == OP_CONVERT_U_TO_PTR ||
            (opcode == OP_TYPE_POINTER && words[2] == PHYSICAL_STORAGE_BUFFER &&
             ids[words[3]].holds_pointer);
    }
    analysis.shared_size = shared.size;
    free(ids);
    return analysis;
}
