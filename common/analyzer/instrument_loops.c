// Implements instrument_desc.max_loop_iterations. In GLSL, each loop would begin with:
//
//     if (iteration_count == MAX) { report(site); }
//     if (iteration_count++ >= MAX) { break; }
#include "builder.h"

static void declare_counter(module_builder *builder) {
    const uint32_t type = TYPE(SpvOpTypePointer, SpvStorageClassPrivate, builder->uint_type);
    const uint32_t zero = UINT(0), counter = builder->loops.counter = builder->next_id++;
    emit_words(&builder->globals,
               WORDS(SpvOpVariable, type, counter, SpvStorageClassPrivate, zero));
    if (builder->module.code[HEADER_VERSION] >= 0x10400) { // the entry point lists all variables
        APPEND(builder->interface, counter);
    }
}

// Returns the id of a bool: whether the loop may continue.
static uint32_t count_iteration(module_builder *builder) {
    if (!builder->loops.counter) {
        declare_counter(builder);
    }
    const uint32_t count = UINT_OP(Load, builder->loops.counter);
    const uint32_t limit = UINT(builder->desc->max_loop_iterations);
    add_to_variable(builder, builder->loops.counter, UINT(1));
    emit_record(builder, (log_site){SITE_LOOP, SPACE_LOCAL, .opcode_name = "OpLoopMerge"},
                (record_values){BOOL_OP(IEqual, count, limit), .low = limit});
    return BOOL_OP(ULessThan, count, limit);
}

// The block after an endless loop is unreachable only until that loop gains an exit.
static void emit_undefined_return(module_builder *builder) {
    const uint32_t type = builder->loops.return_type;
    if (type == builder->void_type) {
        EMIT(SpvOpReturn);
    } else {
        const uint32_t value = VALUE(SpvOpUndef, type);
        EMIT(SpvOpReturnValue, value);
    }
}

bool limit_loops(module_builder *builder, const uint32_t *words) {
    loop_limiter *loops = &builder->loops;
    const uint32_t opcode = OPCODE(words);
    if (opcode == SpvOpFunction) {
        loops->return_type = words[1];
    } else if (opcode == SpvOpLabel || opcode == SpvOpPhi) {
        loops->block_has_phi = opcode == SpvOpPhi;
    } else if (opcode == SpvOpLoopMerge) {
        // In optimized code, a new exit would bypass the definitions of values that the loop
        // yields.
        if (loops->block_has_phi || OPCODE(words + WORD_COUNT(words)) != SpvOpBranch) {
            add_unchecked(builder, words, "an optimized loop cannot be limited");
        } else {
            loops->may_continue = count_iteration(builder);
            loops->merge_block = words[1];
        }
    } else if (opcode == SpvOpBranch && loops->may_continue) {
        EMIT(SpvOpBranchConditional, loops->may_continue, words[1], loops->merge_block);
        loops->may_continue = 0;
        return true;
    } else if (opcode == SpvOpUnreachable) {
        emit_undefined_return(builder);
        return true;
    }
    return false;
}
