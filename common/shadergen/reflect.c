// A shader's interface: resources, push constants, specialization constants, workgroup.
#define _POSIX_C_SOURCE 200809L // fileno()

#include "reflect_internal.h"
#include "spirv_module.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

// A module can hold several shaders. This takes the compute shader called main, or else any.
static bool choose_entry_point(reflection *result) {
    const spvc_entry_point *all = nullptr;
    size_t count = 0;
    spvc_compiler_get_entry_points(result->compiler, &all, &count);
    const char *chosen = nullptr;
    for (size_t i = 0; i < count; i++) {
        if (all[i].execution_model == SpvExecutionModelGLCompute &&
            (!chosen || strcmp(all[i].name, "main") == 0)) {
            chosen = all[i].name;
        }
    }
    if (!chosen) {
        return reflect_fail(result, "not a compute shader");
    }
    spvc_compiler_set_entry_point(result->compiler, chosen, SpvExecutionModelGLCompute);
    result->entry_point = reflect_make_name(result, chosen, "entry", 0);
    result->entry_point_count = (uint32_t)count;
    return true;
}

declarations reflect_list_resources(spvc_resources resources, spvc_resource_type type) {
    declarations found = {};
    spvc_resources_get_resource_list_for_type(resources, type, &found.items, &found.count);
    return found;
}

static void reflect_push_constants(reflection *result, spvc_resources all, spvc_resources used) {
    declarations declared = reflect_list_resources(used, SPVC_RESOURCE_TYPE_PUSH_CONSTANT);
    if (declared.count == 0) {
        declared = reflect_list_resources(all, SPVC_RESOURCE_TYPE_PUSH_CONSTANT);
    }
    if (declared.count > 0) {
        result->push = reflect_block(result, declared.items[0].base_type_id, true);
        result->shader.push_size = (result->push->size + 3) / 4 * 4;
        const char *name = spvc_compiler_get_name(result->compiler, declared.items[0].id);
        result->push_name = *name ? reflect_make_name(result, name, "", 0) : nullptr;
    }
}

static void add_constant(reflection *result, spvc_specialization_constant declared,
                         const char *name) {
    if (result->constant_count == REFLECT_MAX_CONSTANTS) {
        reflect_fail(result, "more than %d specialization constants", REFLECT_MAX_CONSTANTS);
        return;
    }
    spvc_constant value = spvc_compiler_get_constant_handle(result->compiler, declared.id);
    const reflect_type *scalar = reflect_scalar(
        result, spvc_compiler_get_type_handle(result->compiler, spvc_constant_get_type(value)));
    reflect_constant *constant = &result->constants[result->constant_count++];
    *constant = (reflect_constant){
        .name = reflect_make_name(result, name, "constant", declared.constant_id),
        .scalar = scalar,
        .id = declared.constant_id,
        .bits = spvc_constant_get_scalar_u32(value, 0, 0)};
    if (scalar->size == sizeof(double)) { // whatever the type, this gives all 64 bits
        memcpy(&constant->bits, &(double){spvc_constant_get_scalar_fp64(value, 0, 0)},
               sizeof(double));
    }
}

// index.glsl multiplies by this constant, and the compiler drops a function that is never called.
// Unlike the function's name, the product survives inlining and stripping.
enum { UNFOLDS_ID = 1002 };

static bool multiplies_by(const gpu_shader *shader, SpvId factor) {
    FOR_EACH_INSTRUCTION(words, shader) {
        if (OPCODE(words) == SpvOpIMul && (words[3] == factor || words[4] == factor)) {
            return true;
        }
    }
    return false;
}

static void reflect_constants(reflection *result, const spvc_specialization_constant sizes[3]) {
    const spvc_specialization_constant *constants = nullptr;
    size_t count = 0;
    spvc_compiler_get_specialization_constants(result->compiler, &constants, &count);
    for (size_t i = 0; i < count; i++) {
        const char *name = spvc_compiler_get_name(result->compiler, constants[i].id);
        bool sets_size = false;
        for (int axis = 0; axis < 3; axis++) {
            sets_size = sets_size ||
                        (sizes[axis].id && sizes[axis].constant_id == constants[i].constant_id);
        }
        if (constants[i].constant_id == GPU_SUBGROUP_SIZE_ID) {
            result->shader.fixed_subgroups = true;
        } else if (constants[i].constant_id == UNFOLDS_ID) {
            result->shader.folds = multiplies_by(&result->shader, constants[i].id);
        } else if (*name || !sets_size) {
            add_constant(result, constants[i], name);
        }
    }
}

// SPIRV-Cross aborts on any other kind of value, and the validator accepts some.
static bool has_constant_size(reflection *result) {
    for (unsigned axis = 0; axis < 3; axis++) {
        const SpvId id = spvc_compiler_get_execution_mode_argument_by_index(
            result->compiler, SpvExecutionModeLocalSizeId, axis);
        if (id && !spvc_compiler_get_constant_handle(result->compiler, id)) {
            return reflect_fail(result, "the workgroup size is computed, not a plain or "
                                        "specialization constant");
        }
    }
    return true;
}

static void reflect_workgroup(reflection *result, const spvc_specialization_constant sizes[3]) {
    static const char *const names[] = {"workgroup_size", "workgroup_size_y", "workgroup_size_z"};
    spvc_compiler compiler = result->compiler;
    for (unsigned axis = 0; axis < 3; axis++) {
        // The size is a literal, or from SPIR-V 1.6 on a constant, unless it is specialized.
        SpvId id = sizes[axis].id;
        result->shader.workgroup_size_ids[axis] = id ? (int32_t)sizes[axis].constant_id : -1;
        if (id) {
            add_constant(result, sizes[axis], names[axis]);
        } else {
            id = spvc_compiler_get_execution_mode_argument_by_index(
                compiler, SpvExecutionModeLocalSizeId, axis);
        }
        result->shader.workgroup_size[axis] =
            id ? spvc_constant_get_scalar_u32(spvc_compiler_get_constant_handle(compiler, id), 0, 0)
               : spvc_compiler_get_execution_mode_argument_by_index(
                     compiler, SpvExecutionModeLocalSize, axis);
    }
}

static void reflect_requirements(reflection *result) {
    const SpvCapability *capabilities = nullptr;
    size_t count = 0;
    spvc_compiler_get_declared_capabilities(result->compiler, &capabilities, &count);
    for (size_t i = 0; i < count; i++) {
        if (capabilities[i] == SpvCapabilityPhysicalStorageBufferAddresses) {
            result->follows_pointers = true;
        }
    }
    spvc_compiler_get_declared_extensions(result->compiler, &result->extensions,
                                          &result->extension_count);
    for (size_t i = 0; i < result->extension_count; i++) {
        result->extensions[i] = reflect_make_name(result, result->extensions[i], "extension", 0);
    }
}

static bool reflect_module(reflection *result) {
    spvc_parsed_ir parsed;
    if (spvc_context_create(&result->context) ||
        spvc_context_parse_spirv(result->context, result->shader.code, result->shader.code_size / 4,
                                 &parsed) ||
        spvc_context_create_compiler(result->context, SPVC_BACKEND_NONE, parsed,
                                     SPVC_CAPTURE_MODE_TAKE_OWNERSHIP, &result->compiler)) {
        return reflect_fail(result, "not SPIR-V: %s",
                            spvc_context_get_last_error_string(result->context));
    }
    if (!choose_entry_point(result) || !has_constant_size(result)) {
        return false;
    }
    spvc_set active;
    spvc_resources all;
    spvc_resources used;
    if (spvc_compiler_get_active_interface_variables(result->compiler, &active) ||
        spvc_compiler_create_shader_resources(result->compiler, &all) ||
        spvc_compiler_create_shader_resources_for_active_variables(result->compiler, &used,
                                                                   active)) {
        return reflect_fail(result, "%s", spvc_context_get_last_error_string(result->context));
    }
    spvc_specialization_constant sizes[3] = {};
    spvc_compiler_get_work_group_size_specialization_constants(result->compiler, &sizes[0],
                                                               &sizes[1], &sizes[2]);
    reflect_constants(result, sizes);
    reflect_workgroup(result, sizes);
    reflect_bindings(result, all, used);
    reflect_push_constants(result, all, used);

    reflect_requirements(result);
    return !result->error[0];
}

bool reflect_code(const uint32_t *code, size_t size, reflection *result) {
    *result = (reflection){.shader.code_size = size};
    result->shader.code = memcpy(reflect_allocate(result, size), code, size);
    return reflect_module(result);
}

bool reflect_stream(FILE *file, reflection *result) {
    *result = (reflection){};
    struct stat status;
    if (fstat(fileno(file), &status) != 0 || fseek(file, 0, SEEK_SET) != 0) {
        return reflect_fail(result, "%s", strerror(errno));
    }
    const size_t size = (size_t)status.st_size;
    uint32_t *code = reflect_allocate(result, size);
    result->shader.code = code;
    result->shader.code_size = fread(code, 1, size, file);
    return reflect_module(result);
}

bool reflect_file(const char *path, reflection *result) {
    *result = (reflection){};
    FILE *file = fopen(path, "rb");
    if (!file) {
        return reflect_fail(result, "%s", strerror(errno));
    }
    const bool ok = reflect_stream(file, result) && reflect_for_helper(result);
    fclose(file);
    return ok;
}
