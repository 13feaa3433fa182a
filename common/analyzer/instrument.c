// Rewrites a module's functions one instruction at a time, and assembles the new module.
#include "builder.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static uint32_t get_constant(const module_builder *builder, uint32_t id) {
    return (uint32_t)builder->values[id].value[0];
}

// ---- What must be known before the first function is rewritten ----

static void find_workgroup_size(module_builder *builder) {
    const uint32_t built_in =
        (uint32_t)map_get(&builder->built_ins, SpvBuiltInWorkgroupSize).number;
    uint64_t size[3] = {1, 1, 1};
    FOR_EACH_INSTRUCTION(words, &builder->module) {
        const bool is_mode =
            OPCODE(words) == SpvOpExecutionMode || OPCODE(words) == SpvOpExecutionModeId;
        for (int axis = 0; is_mode && words[1] == builder->entry_point[2] && axis < 3; axis++) {
            if (words[2] == SpvExecutionModeLocalSize) {
                size[axis] = words[3 + axis];
            } else if (words[2] == SpvExecutionModeLocalSizeId) {
                size[axis] = get_constant(builder, words[3 + axis]);
            }
        }
    }
    const uint64_t *final_size = built_in ? builder->values[built_in].value : size;
    builder->result->workgroup_size = (uint32_t)(final_size[0] * final_size[1] * final_size[2]);
}

static void scan_module(module_builder *builder) {
    uint32_t block = 0;
    FOR_EACH_INSTRUCTION(words, &builder->module) {
        const uint32_t opcode = OPCODE(words);
        log_site site = {};
        if (opcode == SpvOpCapability) {
            builder->has_shared_blocks |= words[1] == SpvCapabilityWorkgroupMemoryExplicitLayoutKHR;
        } else if (opcode == SpvOpLabel) {
            block = words[1];
        } else if (opcode == SpvOpLoopMerge && builder->desc->mode == MODE_PROFILE) {
            builder->ids[block].header_variable = builder->ids[words[1]].merge_variable =
                builder->next_id++;
        } else if (opcode == SpvOpControlBarrier) {
            builder->has_barriers = true;
            builder->has_subgroup_barriers |= get_constant(builder, words[1]) == SpvScopeSubgroup &&
                                              builder->desc->mode == MODE_SANITIZE;
            builder->has_fences |=
                (get_constant(builder, words[3]) & SpvMemorySemanticsUniformMemoryMask) != 0;
        } else if (is_atomic_opcode(opcode)) {
            set_semantics(builder, &words[opcode == SpvOpAtomicStore ? 2 : 4], &site);
        }
        builder->has_fences |= opcode == SpvOpMemoryBarrier || site.releases;
    }
}

static bool writes_log(const module_builder *builder, const uint32_t *words) {
    switch (OPCODE(words)) {
    case SpvOpControlBarrier:
    case SpvOpImageRead:
    case SpvOpImageWrite:
    case SpvOpImageFetch:
    case SpvOpImageGather:
    case SpvOpImageSampleExplicitLod: return true;
    case SpvOpFunctionCall: return builder->ids[words[3]].writes_log;
    case SpvOpStore:
    case SpvOpAtomicStore: return is_logged_pointer(builder, words[1]);
    case SpvOpLoad: return is_logged_pointer(builder, words[3]);
    default: return is_atomic_opcode(OPCODE(words));
    }
}

static void mark_logging_functions(module_builder *builder) {
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        id_info *function = nullptr;
        FOR_EACH_INSTRUCTION(words, &builder->module) {
            function = OPCODE(words) == SpvOpFunction ? &builder->ids[words[2]] : function;
            if (function && !function->writes_log && writes_log(builder, words)) {
                function->writes_log = has_changed = true;
            }
        }
    }
}

// ---- The context that identifies a request or a barrier ----

// Lanes execute an instruction together if they are in the same iteration of each enclosing loop,
// under the same calls. `context` is a hash of those. A loop's variable holds what the loop added.
static void enter_block(module_builder *builder, uint32_t block) {
    const id_info *info = &builder->ids[block];
    if (info->merge_variable) {
        add_to_variable(builder, builder->context,
                        UINT_OP(SNegate, UINT_OP(Load, info->merge_variable)));
        EMIT(SpvOpStore, info->merge_variable, UINT(0));
    }
    if (info->header_variable) {
        const uint32_t step = UINT((block * 0x9E3779B1 >> 16) | 1);
        add_to_variable(builder, builder->context, step);
        add_to_variable(builder, info->header_variable, step);
    }
}

static void declare_loop_variables(module_builder *builder, const uint32_t *words) {
    const uint32_t type = TYPE(SpvOpTypePointer, SpvStorageClassFunction, builder->uint_type);
    for (; OPCODE(words) != SpvOpFunctionEnd; words += WORD_COUNT(words)) {
        if (OPCODE(words) == SpvOpLabel && builder->ids[words[1]].header_variable) {
            EMIT(SpvOpVariable, type, builder->ids[words[1]].header_variable,
                 SpvStorageClassFunction, UINT(0));
        }
    }
}

static void rewrite_call(module_builder *builder, const uint32_t *words) {
    const uint32_t context = UINT_OP(Load, builder->context);
    const uint32_t callee_context =
        UINT_OP(IAdd, UINT_OP(IMul, context, UINT(31421)), UINT(words[2] * 6927 % 65536));
    EMIT(SpvOpStore, builder->context, callee_context);
    emit_words(&builder->functions, words, WORD_COUNT(words));
    EMIT(SpvOpStore, builder->context, context);
}

// ---- Instructions ----

// Logs `site` in the first lane of each warp only. Barriers would otherwise fill most of a profile.
static void emit_warp_record(module_builder *builder, log_site site) {
    const uint32_t increment = UINT_OP(Load, builder->increment);
    const uint32_t lane = UINT_OP(BitwiseAnd, UINT_OP(Load, builder->header), UINT(WARP_SIZE - 1));
    const uint32_t is_first = BOOL_OP(IEqual, lane, UINT(0));
    const uint32_t masked_increment = UINT_OP(Select, is_first, increment, UINT(0));
    EMIT(SpvOpStore, builder->increment, masked_increment);
    emit_record(builder, site, (record_values){});
    const uint32_t next_increment =
        UINT_OP(Select, is_first, UINT_OP(Load, builder->increment), increment);
    EMIT(SpvOpStore, builder->increment, next_increment);
}

// A workgroup barrier is logged before it, so that a divergent one is still seen. A subgroup
// barrier is logged after it, so that its record follows every access that it orders.
static void rewrite_barrier(module_builder *builder, const uint32_t *words) {
    const bool is_control = OPCODE(words) == SpvOpControlBarrier,
               is_sanitizing = builder->desc->mode == MODE_SANITIZE;
    const bool is_subgroup = is_control && get_constant(builder, words[1]) == SpvScopeSubgroup;
    const uint32_t *operands = &words[is_control ? 2 : 1];
    log_site site = {is_subgroup  ? SITE_SUBGROUP_BARRIER
                     : is_control ? SITE_BARRIER
                                  : SITE_FENCE,
                     .opcode_name = "OpControlBarrier"};
    if (!is_control || (!is_subgroup &&
                        get_constant(builder, operands[1]) & SpvMemorySemanticsUniformMemoryMask)) {
        set_semantics(builder, operands, &site);
    }
    if (!is_subgroup && is_sanitizing) {
        emit_record(builder, site, (record_values){});
    } else if (!is_subgroup && is_control) {
        emit_warp_record(builder, site);
    }
    emit_words(&builder->functions, words, WORD_COUNT(words));
    if (is_subgroup && is_sanitizing) {
        emit_record(builder, site, (record_values){});
    }
}

// Each copy of a site in an unrolled loop would cost the driver's compiler as much as the first.
static void rewrite_loop_merge(module_builder *builder, const uint32_t *words) {
    const uint32_t *end = get_definition(builder, words[1]), *inner = words;
    while (inner < end && !writes_log(builder, inner)) {
        inner += WORD_COUNT(inner);
    }
    if (inner < end) {
        EMIT(SpvOpLoopMerge, words[1], words[2], SpvLoopControlDontUnrollMask);
    } else {
        emit_words(&builder->functions, words, WORD_COUNT(words));
    }
}

// Notes an instruction that may access memory in a way that is not logged.
static void check_unknown_access(module_builder *builder, const uint32_t *words) {
    const uint32_t opcode = OPCODE(words);
    const bool is_extended = opcode == SpvOpExtInst && words[3] != builder->debug_info_set;
    const bool is_unknown = opcode > SpvOpPtrDiff;
    if (opcode != SpvOpCopyMemory && opcode != SpvOpCopyMemorySized && !is_extended &&
        !is_unknown) {
        return;
    }
    const uint32_t end =
        is_unknown && WORD_COUNT(words) > 4 ? 4 : WORD_COUNT(words); // literals may follow
    for (uint32_t i = is_extended ? 5 : 1; i < end; i++) {
        if (is_logged_pointer(builder, words[i])) {
            add_unchecked(builder, words, "the analyzer does not know how it accesses memory");
            return;
        }
    }
}

static void rewrite_instruction(module_builder *builder, const uint32_t *words) {
    const uint32_t opcode = OPCODE(words);
    if (opcode == SpvOpAccessChain || opcode == SpvOpInBoundsAccessChain) {
        rewrite_access_chain(builder, words);
    } else if (opcode == SpvOpControlBarrier || opcode == SpvOpMemoryBarrier) {
        rewrite_barrier(builder, words);
    } else if (opcode == SpvOpLoopMerge) {
        rewrite_loop_merge(builder, words);
    } else if (opcode == SpvOpFunctionCall &&
               (builder->desc->mode == MODE_PROFILE || writes_log(builder, words))) {
        rewrite_call(builder, words);
    } else if (!rewrite_memory_access(builder, words)) {
        if (opcode == SpvOpCopyObject || opcode == SpvOpImage || opcode == SpvOpSampledImage) {
            builder->ids[words[2]].origin = builder->ids[words[3]].origin;
        } else if (opcode == SpvOpFunctionParameter) {
            builder->ids[words[2]].origin.name = builder->ids[words[2]].name;
        }
        log_image_access(builder, words);
        check_unknown_access(builder, words);
        emit_words(&builder->functions, words, WORD_COUNT(words));
    }
}

static void rewrite_functions(module_builder *builder) {
    bool in_functions = false, is_first_block = false;
    uint32_t entered_block = 0;
    builder->location = (source_location){builder->result->name};
    FOR_EACH_INSTRUCTION(words, &builder->module) {
        const uint32_t opcode = OPCODE(words);
        update_location(builder, words);
        if (opcode == SpvOpVariable) {
            declare_variable_origin(builder, words);
        }
        in_functions |= opcode == SpvOpFunction;
        if (!in_functions) {
            continue;
        }
        if (entered_block && opcode != SpvOpPhi && opcode != SpvOpLine && opcode != SpvOpNoLine) {
            enter_block(builder, entered_block);
            entered_block = 0;
        }
        if (builder->desc->mode == MODE_PROFILE) {
            count_operations(builder, words);
        }
        if (!builder->desc->max_loop_iterations || !limit_loops(builder, words)) {
            rewrite_instruction(builder, words);
        }
        if (opcode == SpvOpLabel && is_first_block) {
            declare_loop_variables(builder, words);
        }
        is_first_block = opcode == SpvOpFunction || (is_first_block && opcode != SpvOpLabel);
        entered_block = opcode == SpvOpLabel ? words[1] : entered_block;
    }
}

// ---- The new module ----

static void append_section(word_array *module, const word_array *section) {
    for (size_t i = 0; i < section->count; i++) {
        APPEND(*module, section->items[i]);
    }
}

static void emit_entry_point(const module_builder *builder, word_array *module, uint32_t function) {
    const uint32_t *words = builder->entry_point;
    const size_t start = module->count, interface_start = 4 + strlen((const char *)&words[3]) / 4;
    emit_words(module, words, WORD_COUNT(words));
    module->items[start + 2] = function;
    for (size_t i = 0; i < builder->interface.count; i++) {
        bool is_listed = false;
        for (size_t j = interface_start; j < WORD_COUNT(words); j++) {
            is_listed |= words[j] == builder->interface.items[i];
        }
        if (!is_listed) {
            APPEND(*module, builder->interface.items[i]);
            module->items[start] += 1 << SpvWordCountShift;
        }
    }
}

// The other entry points are dropped, since they may share the rewritten functions.
static void assemble_module(module_builder *builder, uint32_t entry_point) {
    word_array module = {};
    for (int i = 0; i < HEADER_WORD_COUNT; i++) {
        APPEND(module, i == HEADER_ID_BOUND ? builder->next_id : builder->module.code[i]);
    }
    emit_words(&module, WORDS(SpvOpCapability, SpvCapabilityImageQuery));
    if (builder->has_subgroup_barriers) {
        emit_words(&module, WORDS(SpvOpCapability, SpvCapabilityGroupNonUniform));
    }
    bool is_decorated = false;
    FOR_EACH_INSTRUCTION(words, &builder->module) {
        const uint32_t opcode = OPCODE(words);
        const bool is_mode = opcode == SpvOpExecutionMode || opcode == SpvOpExecutionModeId;
        if (!is_decorated && (opcode == SpvOpLine ||
                              (opcode >= SpvOpTypeVoid && opcode <= SpvOpTypeForwardPointer))) {
            append_section(&module, &builder->decorations);
            is_decorated = true;
        }
        if (opcode == SpvOpFunction) {
            break;
        }
        if (words == builder->entry_point) {
            emit_entry_point(builder, &module, entry_point);
        } else if (is_mode && words[1] == builder->entry_point[2]) {
            emit_words(&module, words, WORD_COUNT(words));
            module.items[module.count - WORD_COUNT(words) + 1] = entry_point;
        } else if (!is_mode && opcode != SpvOpEntryPoint) {
            emit_words(&module, words, WORD_COUNT(words));
        }
    }
    append_section(&module, &builder->globals);
    append_section(&module, &builder->functions);
    builder->result->code = module.items;
    builder->result->code_size = module.count * sizeof *module.items;
}

instrumented_shader *instrument_shader(const instrument_desc *desc) {
    instrumented_shader *result = allocate_zeroed(1, sizeof *result);
    result->original_code =
        memcpy(allocate_zeroed(desc->code_size, 1), desc->code, desc->code_size);
    result->record_capacity = desc->record_capacity;
    APPEND(result->sites, (log_site){});
    module_builder builder = {
        desc, result, {.code = result->original_code, .code_size = desc->code_size}};
    parse_module(&builder);
    snprintf(result->name, sizeof result->name, "%s",
             desc->name            ? desc->name
             : result->files.count ? result->files.items[0].path
                                   : "shader");
    if (builder.entry_point) {
        find_workgroup_size(&builder);
    }
    const bool is_supported = result->workgroup_size > 0 && result->workgroup_size <= OUT_OF_BOUNDS;
    if (is_supported) {
        scan_module(&builder);
        mark_logging_functions(&builder);
        declare_log(&builder);
        rewrite_functions(&builder);
        assemble_module(&builder, emit_log_functions(&builder));
    }
    free_builder(&builder);
    if (!is_supported || result->sites.count > MAX_SITES) {
        free_instrumented_shader(result);
        return nullptr;
    }
    return result;
}

void free_instrumented_shader(instrumented_shader *shader) {
    if (shader) {
        for (size_t i = 0; i < shader->files.count; i++) {
            free(shader->files.items[i].text);
        }
        free(shader->files.items);
        free(shader->sites.items);
        free(shader->unchecked.items);
        free(shader->original_code);
        free(shader->code);
        free(shader);
    }
}
