#include "names.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

const reflect_constant *find_constant(const shader_job *job, const char *name) {
    for (uint32_t i = 0; i < job->shader->constant_count; i++) {
        if (strcmp(job->shader->constants[i].name, name) == 0) {
            return &job->shader->constants[i];
        }
    }
    return nullptr;
}

// The length of `prefix` if it is the first component of `name`, or else 0.
static size_t match_prefix(const char *prefix, const char *name) {
    const size_t length = prefix ? strlen(prefix) : 0;
    return length && strncmp(name, prefix, length) == 0 && strchr(".[", name[length]) ? length : 0;
}

typedef struct name_list {
    char text[4096];
} name_list;

static void append_name(name_list *names, const char *name) {
    const size_t used = strlen(names->text);
    snprintf(names->text + used, sizeof names->text - used, "\n  %s", name);
}

[[noreturn]] static void reject_name(const shader_job *job, const char *name, const char *cause) {
    name_list names = {""};
    for (size_t i = 0; i < job->member_count; i++) {
        append_name(&names, job->members[i].view.name);
    }
    for (uint32_t i = 0; i < job->shader->constant_count; i++) {
        append_name(&names, job->shader->constants[i].name);
    }
    sample_exit(job->sample, SAMPLE_BAD_INPUT, "\"%s\" %s. The shader's names are:%s", name, cause,
                names.text[0] ? names.text : " none");
}

// In order of precedence: the qualified name, the member's name, the block's name.
static block_member *find_member(shader_job *job, const char *name, size_t *length) {
    for (int form = 0; form < 3; form++) {
        block_member *found = nullptr;
        for (block_member *member = job->members;
             member && member < job->members + job->member_count; member++) {
            const char *const forms[] = {member->view.name, member->short_name, member->block_name};
            const size_t matched = match_prefix(forms[form], name);
            if (matched && found) {
                reject_name(job, name, "is ambiguous");
            } else if (matched) {
                found = member;
                *length = matched;
            }
        }
        if (found) {
            return found;
        }
    }
    reject_name(job, name, "is not a member of a block");
}

// These two narrow `view` by one component of the name, and return the rest of the name.
static const char *enter_struct(const shader_job *job, member_view *view, const char *rest) {
    name_list names = {""};
    for (uint32_t i = 0; i < view->type->member_count; i++) {
        const reflect_member *field = &view->type->members[i];
        const size_t length = match_prefix(field->name, rest + 1);
        if (length) {
            view->offset += field->offset;
            view->type = field->type;
            return rest + 1 + length;
        }
        append_name(&names, field->name);
    }
    sample_exit(job->sample, SAMPLE_BAD_INPUT, "%s has no member \"%s\". %s%s", view->name,
                rest + 1,
                names.text[0]                       ? "Its members are:"
                : view->type->kind == REFLECT_ARRAY ? "Pick an element by its index, as in [0]"
                                                    : "It is one number",
                names.text);
}

static const char *enter_array(shader_job *job, member_view *view, const char *rest) {
    char *end;
    const unsigned long long index = strtoull(rest + 1, &end, 10);
    const uint32_t length = view->type->length ? view->type->length : UINT32_MAX;
    if (view->type->kind != REFLECT_ARRAY) {
        sample_exit(job->sample, SAMPLE_BAD_INPUT, "%s is not an array", view->name);
    }
    if (*rest != '[' || !isdigit((unsigned char)rest[1]) || *end != ']' || index >= length) {
        sample_exit(job->sample, SAMPLE_BAD_INPUT, "%s takes an index from [0] to [%u], not \"%s\"",
                    view->name, length - 1, rest);
    }
    view->offset += index * view->type->stride;
    job_reserve(job, view, (uint64_t)view->offset + view->type->stride);
    view->type = view->type->element;
    return end + 1;
}

member_view find_view(shader_job *job, const char *name, block_member **owner) {
    size_t length = 0;
    *owner = find_member(job, name, &length);
    member_view view = (*owner)->view;
    for (const char *rest = name + length; *rest;) {
        rest = *rest == '.' ? enter_struct(job, &view, rest) : enter_array(job, &view, rest);
        snprintf(view.name, sizeof view.name, "%.*s", (int)(rest - name), name);
    }
    return view;
}
