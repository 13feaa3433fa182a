// What the layer sends to vkladder-profile after each dispatch. The launcher writes the reports, so
// that they cover every process of a program, and survive its crash or Ctrl-C.
#ifndef MESSAGE_H
#define MESSAGE_H

#include "analyzer.h"

#include <stdio.h>

#define PIPE_VARIABLE "VKLADDER_PROFILE_PIPE" // the path of the pipe

typedef struct executed_site {
    log_site site; // without `opcode_name`
    site_profile profile;
} executed_site;

typedef struct dispatch_message {
    uint64_t kernel_key; // a hash of the shader
    const char *kernel_name;
    uint32_t workgroup_size;
    dispatch_profile profile; // without `sites`
    ARRAY(executed_site) sites;
    ARRAY(source_file) files; // these two are empty after a process's first message for a kernel
    ARRAY(unchecked_instruction) unchecked;
    ARRAY(char *) strings; // which the members above point to
} dispatch_message;

// Does nothing without PIPE_VARIABLE. It is not thread-safe.
void send_message(const instrumented_shader *shader, const dispatch_profile *profile);

// Returns false if the stream ends before the message does. Call free_message() in either case.
bool receive_message(FILE *stream, dispatch_message *message);
void free_message(dispatch_message *message);

#endif
