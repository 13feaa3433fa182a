#include "values.h"

#include "names.h"
#include "scalar.h"

#include <stdlib.h>
#include <string.h>

// ---- The scalars in a view ----

typedef struct scalar_field {
    const reflect_type *type;
    uint32_t offset;
} scalar_field;

// A view as `length` elements with the same fields. Anything but an array is one element.
typedef struct array_layout {
    scalar_field *fields;
    size_t field_count; // per element
    size_t length, stride;
} array_layout;

// Adds each scalar within a type, or only counts them if layout->fields is nullptr.
static void add_fields(array_layout *layout, const reflect_type *type, uint32_t offset) {
    if (type->kind == REFLECT_SCALAR && layout->fields) {
        layout->fields[layout->field_count] = (scalar_field){type, offset};
    }
    layout->field_count += type->kind == REFLECT_SCALAR;
    for (uint32_t i = 0; i < type->length; i++) {
        add_fields(layout, type->element, offset + i * type->stride);
    }
    for (uint32_t i = 0; i < type->member_count; i++) {
        add_fields(layout, type->members[i].type, offset + type->members[i].offset);
    }
}

static array_layout get_layout(const shader_job *job, const member_view *view) {
    const reflect_type *type = view->type;
    array_layout layout = {.length = 1};
    if (type->kind == REFLECT_ARRAY && !type->glsl) {
        layout.stride = type->stride;
        layout.length =
            type->length ? type->length : (view->memory->size - view->offset) / type->stride;
        type = type->element;
    }
    if (type->size > JOB_MAX_ELEMENT_SIZE) {
        sample_exit(job->sample, SAMPLE_BAD_INPUT,
                    "%s has elements of %u bytes, and the limit is %d", view->name, type->size,
                    JOB_MAX_ELEMENT_SIZE);
    }
    add_fields(&layout, type, 0);
    if (layout.field_count == 0) {
        sample_exit(job->sample, SAMPLE_BAD_INPUT, "%s holds no numbers", view->name);
    }
    layout.fields = sample_allocate(job->sample, layout.field_count, sizeof *layout.fields);
    layout.field_count = 0;
    add_fields(&layout, type, 0);
    return layout;
}

static const reflect_type *get_field_type(const array_layout *layout, size_t index) {
    return layout->fields[index % layout->field_count].type;
}

static uint8_t *get_field_address(const member_view *view, const array_layout *layout,
                                  size_t index) {
    return view->memory->bytes + view->offset + index / layout->field_count * layout->stride +
           layout->fields[index % layout->field_count].offset;
}

// An unsized array takes its length from its numbers, and the first one sets the dispatch's size.
static void fit_number_count(shader_job *job, const member_view *view, const array_layout *layout,
                             size_t count) {
    if (!reflect_is_unsized(view->type)) {
        if (count != layout->length * layout->field_count) {
            sample_exit(job->sample, SAMPLE_BAD_INPUT, "%s takes %zu number%s, not %zu", view->name,
                        layout->length * layout->field_count,
                        layout->length * layout->field_count == 1 ? "" : "s", count);
        }
        return;
    }
    if (count % layout->field_count != 0) {
        sample_exit(job->sample, SAMPLE_BAD_INPUT,
                    "%s takes %zu numbers per element, and %zu leave a remainder of %zu",
                    view->name, layout->field_count, count, count % layout->field_count);
    }
    job_set_length(job, view, count / layout->field_count);
    if (job->size[1] == 0) {
        job->size[0] = (uint32_t)(count / layout->field_count);
        job->size[1] = job->size[2] = 1;
    }
}

// ---- The command line ----

typedef struct assignment {
    char name[JOB_MAX_NAME_SIZE];
    const char *value;
} assignment;

static assignment split_assignment(sample_context *sample, const char *setting, const char *form) {
    const char *equals = strchr(setting, '=');
    if (!equals || !equals[1]) {
        sample_exit(sample, SAMPLE_BAD_INPUT, "\"%s\" must have the form %s", setting, form);
    }
    assignment parts = {.value = equals + 1};
    snprintf(parts.name, sizeof parts.name, "%.*s", (int)(equals - setting), setting);
    return parts;
}

static void parse_scalar(const shader_job *job, const char *name, const reflect_type *type,
                         const char *text, size_t length, uint8_t *bytes) {
    if (!scalar_from_text(type, text, length, bytes)) {
        sample_exit(job->sample, SAMPLE_BAD_INPUT, "%s: \"%.*s\" is not a value of type %s", name,
                    (int)length, text, type->glsl);
    }
}

static void set_constant(shader_job *job, const reflect_constant *constant, const char *text) {
    if (constant->scalar->size != sizeof(uint32_t)) {
        sample_exit(job->sample, SAMPLE_BAD_INPUT,
                    "%s is a %s, and the helper sets only 32-bit constants", constant->name,
                    constant->scalar->glsl);
    }
    // The helper lets a constant resize a buffer's last array. The job's layout would not follow.
    if (constant->sizes_block) {
        sample_exit(job->sample, SAMPLE_BAD_INPUT,
                    "%s sets the length of an array in a block, whose layout is fixed when the "
                    "shader is compiled. Change it in the source",
                    constant->name);
    }
    gpu_constant *entry = job->pipeline.constants;
    while (entry->set && entry->id != constant->id) {
        if (++entry == job->pipeline.constants + GPU_MAX_CONSTANTS) {
            sample_exit(job->sample, SAMPLE_BAD_INPUT, "the helper sets at most %d constants",
                        GPU_MAX_CONSTANTS);
        }
    }
    *entry = (gpu_constant){true, constant->id};
    parse_scalar(job, constant->name, constant->scalar, text, strlen(text),
                 (uint8_t *)&entry->bits);
}

void values_set(shader_job *job, const char *setting) {
    const assignment parts = split_assignment(job->sample, setting, "NAME=NUMBER,NUMBER,...");
    const reflect_constant *constant = find_constant(job, parts.name);
    if (constant) {
        set_constant(job, constant, parts.value);
        return;
    }
    block_member *owner;
    const member_view view = find_view(job, parts.name, &owner);
    owner->is_set = true;
    size_t count = 1;
    for (const char *character = parts.value; *character; character++) {
        count += *character == ',';
    }
    const array_layout layout = get_layout(job, &view);
    fit_number_count(job, &view, &layout, count);
    const char *text = parts.value;
    for (size_t i = 0; i < count; i++) {
        text += strspn(text, " ");
        const size_t length = strcspn(text, ",");
        parse_scalar(job, view.name, get_field_type(&layout, i), text, length,
                     get_field_address(&view, &layout, i));
        text += length + 1;
    }
    free(layout.fields);
}

void values_set_length(shader_job *job, const char *setting) {
    const assignment parts = split_assignment(job->sample, setting, "NAME=N");
    block_member *owner;
    const member_view view = find_view(job, parts.name, &owner);
    uint32_t length;
    if (!reflect_is_unsized(view.type)) {
        sample_exit(job->sample, SAMPLE_BAD_INPUT,
                    "--length is for unsized arrays, and %s is not one", view.name);
    }
    if (number_from_text(NUMBER_U32, parts.value, strlen(parts.value), &length) != NUMBER_OK) {
        sample_exit(job->sample, SAMPLE_BAD_INPUT, "--length takes a whole number, not \"%s\"",
                    parts.value);
    }
    job_set_length(job, &view, length);
}

// ---- Number files ----

// The type of each number of an element, to be freed with free().
static number_type *get_number_types(const shader_job *job, const member_view *view,
                                     const array_layout *layout) {
    number_type *types = sample_allocate(job->sample, layout->field_count, sizeof *types);
    for (size_t i = 0; i < layout->field_count; i++) {
        if (get_field_type(layout, i)->size != sizeof(uint32_t)) {
            sample_exit(job->sample, SAMPLE_BAD_INPUT,
                        "%s holds %s, and number files hold only 32-bit numbers. %s=1,2,3 on the "
                        "command line can set any type",
                        view->name, get_field_type(layout, i)->glsl, view->name);
        }
        types[i] = scalar_get_number_type(get_field_type(layout, i));
    }
    return types;
}

void values_read(shader_job *job, const char *setting) {
    const assignment parts = split_assignment(job->sample, setting, "NAME=FILE");
    block_member *owner;
    const member_view view = find_view(job, parts.name, &owner);
    owner->is_set = true;
    const array_layout layout = get_layout(job, &view);
    number_type *types = get_number_types(job, &view, &layout);
    number_list numbers = {.field_types = types, .field_count = layout.field_count};
    number_file_desc desc = {parts.value, .max_count = layout.length * layout.field_count};
    size_t device_capacity = SIZE_MAX;
    if (reflect_is_unsized(view.type)) {
        desc.max_count = JOB_MAX_BUFFER_SIZE / layout.stride * layout.field_count;
        const uint64_t max_size = job_get_max_size(job, view.memory);
        device_capacity = (max_size - view.offset) / layout.stride * layout.field_count;
    }
    sample_read_number_file(job->sample, desc, device_capacity, &numbers);
    fit_number_count(job, &view, &layout, numbers.count);
    for (size_t i = 0; i < numbers.count; i++) {
        memcpy(get_field_address(&view, &layout, i), &numbers.words[i], sizeof(uint32_t));
    }
    number_list_free(&numbers);
    free(types);
    free(layout.fields);
}

output_target values_open_output(sample_context *sample, const char *setting) {
    const assignment parts = split_assignment(sample, setting, "NAME=FILE");
    sample_require_number_format(sample, parts.value);
    error_message error;
    output_target output = {.path = parts.value, .file = output_file_open(parts.value, &error)};
    if (!output.file) {
        sample_exit(sample, SAMPLE_BAD_INPUT, "%s", error.text);
    }
    memcpy(output.view.name, parts.name, sizeof parts.name);
    return output;
}

void values_resolve_output(shader_job *job, output_target *output) {
    block_member *owner;
    output->view = find_view(job, output->view.name, &owner);
    const array_layout layout = get_layout(job, &output->view);
    free(get_number_types(job, &output->view, &layout)); // exits if a file cannot hold them
    free(layout.fields);
}

void values_write(shader_job *job, const output_target *output) {
    const member_view *view = &output->view;
    const array_layout layout = get_layout(job, view);
    number_type *types = get_number_types(job, view, &layout);
    number_list numbers = {.count = layout.length * layout.field_count,
                           .field_types = types,
                           .field_count = layout.field_count};
    numbers.words = sample_allocate(job->sample, numbers.count, sizeof(uint32_t));
    for (size_t i = 0; i < numbers.count; i++) {
        memcpy(&numbers.words[i], get_field_address(view, &layout, i), sizeof(uint32_t));
    }
    number_file_write(output->file, output->path, &numbers);
    number_list_free(&numbers);
    free(types);
    free(layout.fields);
}

// ---- Printing ----

constexpr uint32_t MAX_PRINTED_ELEMENTS = 16;

static void print_value(const reflect_type *type, const uint8_t *bytes) {
    if (type->kind == REFLECT_SCALAR) {
        fputs(scalar_to_text(type, bytes).text, stdout);
        return;
    }
    putchar(type->kind == REFLECT_STRUCT ? '{' : '(');
    for (uint32_t i = 0; i < type->member_count; i++) {
        printf("%s%s ", i ? ", " : "", type->members[i].name);
        print_value(type->members[i].type, bytes + type->members[i].offset);
    }
    for (uint32_t i = 0; i < type->length && i < MAX_PRINTED_ELEMENTS; i++) {
        fputs(i ? ", " : "", stdout);
        print_value(type->element, bytes + (size_t)i * type->stride);
    }
    printf("%s%c", type->length > MAX_PRINTED_ELEMENTS ? ", ..." : "",
           type->kind == REFLECT_STRUCT ? '}' : ')');
}

static void print_view(const member_view *view) {
    const reflect_type *type = view->type;
    const uint8_t *bytes = view->memory->bytes + view->offset;
    if (!reflect_is_unsized(type)) {
        printf("%s = ", view->name);
        print_value(type, bytes);
        putchar('\n');
        return;
    }
    const size_t length = (view->memory->size - view->offset) / type->stride;
    for (size_t i = 0; i < length && i < MAX_PRINTED_ELEMENTS; i++) {
        printf("%s[%zu] = ", view->name, i);
        print_value(type->element, bytes + i * type->stride);
        putchar('\n');
    }
    if (length > MAX_PRINTED_ELEMENTS) {
        printf("... and %zu more: --output %s=FILE saves them all\n", length - MAX_PRINTED_ELEMENTS,
               view->name);
    }
}

void values_print_results(shader_job *job) {
    for (const block_member *member = job->members;
         member && member < job->members + job->member_count; member++) {
        if (member->access & GPU_WRITE && member->view.memory->buffer) {
            print_view(&member->view);
        }
    }
}
