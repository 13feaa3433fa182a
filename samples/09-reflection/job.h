// One run of a shader whose interface is known only at run time: host memory for each block, the
// names of the blocks' members, and the dispatch.
#ifndef JOB_H
#define JOB_H

#include "reflect.h"
#include "sample.h"

constexpr int JOB_MAX_BUFFER_SIZE = 1 << 30;
constexpr int JOB_MAX_ELEMENT_SIZE = 1 << 24;
constexpr int JOB_MAX_NAME_SIZE = 256;

// The host's copy of a buffer, or of the push constants.
typedef struct host_buffer {
    uint8_t *bytes;
    size_t size;
    bool has_length;    // its unsized array has been given a length
    bool is_by_address; // and so it need not fit a binding
    gpu_buffer *buffer;
} host_buffer;

// A member of a block, or a part of one.
typedef struct member_view {
    char name[JOB_MAX_NAME_SIZE]; // "world.gravity"
    const reflect_type *type;
    host_buffer *memory;
    size_t offset;
} member_view;

typedef struct block_member {
    member_view view;
    const char *short_name; // "gravity"
    const char *block_name; // of a block that has no other member, or nullptr
    gpu_access access;
    bool is_set; // on the command line
} block_member;

typedef struct shader_job {
    sample_context *sample;
    const reflection *shader;
    host_buffer bindings[REFLECT_MAX_BINDINGS]; // as in the reflection
    host_buffer
        address_targets[GPU_MAX_PUSH_SIZE / sizeof(VkDeviceAddress)]; // by the pointer's offset
    host_buffer push;
    block_member *members;
    size_t member_count;
    gpu_pipeline_desc pipeline;
    uint32_t size[3]; // in invocations; all 0 until something sets it
} shader_job;

// Whether a job can run this shader. If not, shader->error has the cause.
bool job_validate_shader(reflection *shader);

// Every member starts as zero, and unsized arrays as empty. The sample's GPU must be open.
void job_init(shader_job *job, sample_context *sample, const reflection *shader);
void job_free(shader_job *job);

// The largest size that the device allows for `memory`, in bytes.
uint64_t job_get_max_size(const shader_job *job, const host_buffer *memory);

// Grows the view's memory to at least `end` bytes. Exits first if that is past a limit.
void job_reserve(shader_job *job, const member_view *view, uint64_t end);

// Gives an unsized array its length. Without one, it gets one element per invocation.
void job_set_length(shader_job *job, const member_view *array, uint64_t length);

// Dispatches the shader once, and reads back every buffer that it may have written.
void job_run(shader_job *job);

#endif
