// Both ends come from one build, so a struct is sent as its bytes, followed by its strings.
#define _GNU_SOURCE // flock()

#include "message.h"

#include <stdlib.h>
#include <string.h>
#include <sys/file.h>

constexpr uint32_t MAX_STRING_SIZE = 1 << 26; // a longer string is sent as nullptr

typedef struct message_header {
    uint64_t kernel_key;
    dispatch_profile profile;
    size_t workgroup_size, site_count, file_count, unchecked_count;
} message_header;

static void write_string(FILE *stream, const char *text) {
    const uint32_t size = text && strlen(text) < MAX_STRING_SIZE ? (uint32_t)strlen(text) + 1 : 0;
    fwrite(&size, sizeof size, 1, stream);
    fwrite(text ? text : "", 1, size, stream);
}

static uint64_t hash_shader(const instrumented_shader *shader) {
    uint64_t hash = (uint64_t)shader->workgroup_size << 32 | shader->shared_size;
    for (size_t i = 0; i < shader->code_size / sizeof *shader->code; i++) {
        hash = (hash ^ shader->code[i]) * 0x100000001B3;
    }
    return hash;
}

static bool was_executed(const site_profile *site) {
    return site->counts.active_lanes > 0 || site->operations > 0;
}

void send_message(const instrumented_shader *shader, const dispatch_profile *profile) {
    static hash_map message_counts; // by kernel key
    const char *path = getenv(PIPE_VARIABLE);
    FILE *stream = path ? fopen(path, "we") : nullptr;
    if (!stream) {
        return;
    }
    message_header header = {hash_shader(shader), *profile, shader->workgroup_size};
    if (map_insert(&message_counts, header.kernel_key)->number++ == 0) {
        header.file_count = shader->files.count;
        header.unchecked_count = shader->unchecked.count;
    }
    for (size_t i = 0; i < shader->sites.count; i++) {
        header.site_count += was_executed(&profile->sites[i]);
    }
    flock(fileno(stream), LOCK_EX); // against other processes
    fwrite(&header, sizeof header, 1, stream);
    write_string(stream, shader->name);
    for (size_t i = 0; i < shader->sites.count; i++) {
        const executed_site executed = {shader->sites.items[i], profile->sites[i]};
        if (was_executed(&executed.profile)) {
            fwrite(&executed, sizeof executed, 1, stream);
            write_string(stream, executed.site.location.file);
            write_string(stream, executed.site.variable);
        }
    }
    for (size_t i = 0; i < header.file_count; i++) {
        write_string(stream, shader->files.items[i].path);
        write_string(stream, shader->files.items[i].text);
    }
    for (size_t i = 0; i < header.unchecked_count; i++) {
        const unchecked_instruction *unchecked = &shader->unchecked.items[i];
        fwrite(unchecked, sizeof *unchecked, 1, stream);
        write_string(stream, unchecked->location.file);
        write_string(stream, unchecked->reason);
    }
    fclose(stream);
}

// Returns "" for nullptr, and at the end of the stream.
static char *read_string(FILE *stream, dispatch_message *message) {
    uint32_t size;
    if (fread(&size, sizeof size, 1, stream) != 1 || size > MAX_STRING_SIZE) {
        size = 0;
    }
    char *text = allocate_zeroed(size + 1, 1);
    text[fread(text, 1, size, stream)] = '\0';
    APPEND(message->strings, text);
    return text;
}

bool receive_message(FILE *stream, dispatch_message *message) {
    *message = (dispatch_message){};
    message_header header;
    if (fread(&header, sizeof header, 1, stream) != 1 || header.site_count > MAX_SITES) {
        return false;
    }
    message->kernel_key = header.kernel_key;
    message->workgroup_size = (uint32_t)header.workgroup_size;
    message->profile = header.profile;
    message->profile.sites = nullptr;
    message->kernel_name = read_string(stream, message);
    executed_site executed;
    for (size_t i = 0; i < header.site_count && fread(&executed, sizeof executed, 1, stream); i++) {
        executed.site.opcode_name = nullptr;
        executed.site.location.file = read_string(stream, message);
        executed.site.variable = read_string(stream, message);
        APPEND(message->sites, executed);
    }
    for (size_t i = 0; i < header.file_count && !feof(stream); i++) {
        const char *path = read_string(stream, message);
        APPEND(message->files, (source_file){path, read_string(stream, message)});
    }
    unchecked_instruction unchecked;
    for (size_t i = 0; i < header.unchecked_count && fread(&unchecked, sizeof unchecked, 1, stream);
         i++) {
        unchecked.location.file = read_string(stream, message);
        unchecked.reason = read_string(stream, message);
        APPEND(message->unchecked, unchecked);
    }
    return !feof(stream) && !ferror(stream);
}

void free_message(dispatch_message *message) {
    for (size_t i = 0; i < message->strings.count; i++) {
        free(message->strings.items[i]);
    }
    free((void *)message->strings.items);
    free(message->sites.items);
    free(message->files.items);
    free(message->unchecked.items);
}
