// Counts its workgroups. Specialization constants set its workgroup size and shared memory size.
#version 460
layout(local_size_x = 1, local_size_x_id = 0) in;
layout(constant_id = 1) const uint WORDS_PER_INVOCATION = 1;
layout(binding = 0) buffer Count { uint count; };

shared uint words[gl_WorkGroupSize.x * WORDS_PER_INVOCATION];
shared uint increment;

void main() {
    words[gl_LocalInvocationIndex * WORDS_PER_INVOCATION] = 1;
    barrier();
    if (gl_LocalInvocationIndex == 0) {
        increment = words[0];
        atomicAdd(count, increment);
    }
}
