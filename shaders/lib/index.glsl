// Indices for one-dimensional dispatches of any length. A device may limit a dispatch to 65,535
// workgroups per dimension, so the helper folds a longer one into rows if the shader calls these.
// The last row may have surplus workgroups: compare the index with your element count.
#ifndef INDEX_GLSL
#define INDEX_GLSL

layout(constant_id = 1002) const uint FOLD_MARKER = 1; // reflection looks for a product with this

uint workgroup_index() {
    return gl_WorkGroupID.y * FOLD_MARKER * gl_NumWorkGroups.x + gl_WorkGroupID.x;
}

// A macro, because gl_WorkGroupSize has no value until the shader declares its size.
#define invocation_index() (workgroup_index() * gl_WorkGroupSize.x + gl_LocalInvocationID.x)

#endif
