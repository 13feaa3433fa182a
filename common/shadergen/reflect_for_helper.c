// From an interface to a gpu_shader, which describes one set of non-array resources.
#include "reflect.h"

#include <string.h>

static void reject_unbindable(reflection *result, const reflect_binding *binding) {
    const char *name = binding->resource.name;
    if (binding->is_unsupported) {
        reflect_fail(result, "%s is not a plain 2D image or buffer, which the helper makes (%s)",
                     name, binding->what);
    } else if (binding->set != 0 || binding->is_array) {
        reflect_fail(result, "%s must be a single resource in set 0, not %s", name,
                     binding->is_array ? "an array of them" : "in another set");
    }
}

// Declarations that share a binding become one resource.
static void use_resource(reflection *result, gpu_resource resource) {
    gpu_shader *shader = &result->shader;
    for (uint32_t i = 0; i < shader->resource_count; i++) {
        gpu_resource *known = &result->resources[i];
        if (strcmp(known->name, resource.name) == 0) {
            if (known->kind != resource.kind || known->slot != resource.slot) {
                reflect_fail(result, "two different resources share the name or binding of %s",
                             known->name);
            }
            known->access |= resource.access;
            known->min_size =
                resource.min_size > known->min_size ? resource.min_size : known->min_size;
            return;
        }
    }
    if (shader->resource_count == GPU_MAX_RESOURCES) {
        reflect_fail(result, "more than %d resources", GPU_MAX_RESOURCES);
    } else {
        result->resources[shader->resource_count++] = resource;
    }
}

// The host knows a binding by the first of its names in the alphabet. The order of declaration
// is unusable: the compiler emits them in the order of first use.
static void use_bindings(reflection *result) {
    const reflect_binding *end = result->bindings + result->binding_count;
    for (const reflect_binding *binding = result->bindings; binding < end; binding++) {
        reject_unbindable(result, binding);
    }
    for (const reflect_binding *binding = result->bindings; binding < end; binding++) {
        gpu_resource resource = binding->resource;
        for (const reflect_binding *other = result->bindings; other < end; other++) {
            if (other->resource.slot == resource.slot &&
                strcmp(other->resource.name, resource.name) < 0) {
                resource.name = other->resource.name;
            }
        }
        if (binding->used) {
            use_resource(result, resource);
        }
    }
}

bool reflect_for_helper(reflection *result) {
    result->shader.resources = result->resources;
    use_bindings(result);
    for (uint32_t i = 0; result->push && i < result->push->member_count; i++) {
        const reflect_member *member = &result->push->members[i];
        if (member->type->kind == REFLECT_POINTER) {
            use_resource(result, (gpu_resource){member->name, GPU_ADDRESS, member->type->access,
                                                member->offset});
        }
    }
    if (strcmp(result->entry_point, "main") != 0) {
        reflect_fail(result, "the entry point is %s, and the helper runs only main",
                     result->entry_point);
    }
    if (result->computes_lengths) {
        reflect_fail(result, "an array in a block has a length computed from specialization "
                             "constants. Use one such constant alone, or leave it unsized");
    }
    return !result->error[0];
}
