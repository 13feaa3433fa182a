// Counts arithmetic operations for the profiler: in one variable for the whole invocation, and in
// an array with an element for each source line.
#include "builder.h"

// One per vector component. Conversions of bits, and moves within composites, are free.
static uint32_t get_operation_count(const module_builder *builder, const uint32_t *words) {
    const uint32_t opcode = OPCODE(words);
    const bool is_arithmetic =
        (opcode >= SpvOpConvertFToU && opcode <= SpvOpFConvert) ||
        (opcode >= SpvOpSNegate && opcode <= SpvOpBitCount) ||
        (opcode >= SpvOpGroupNonUniformElect && opcode <= SpvOpGroupNonUniformQuadSwap) ||
        (opcode == SpvOpExtInst && OPCODE(get_definition(builder, words[1])) != SpvOpTypeVoid);
    if (!is_arithmetic) {
        return 0;
    }
    const bool is_product = opcode >= SpvOpVectorTimesMatrix && opcode <= SpvOpDot;
    const uint64_t size =
        builder->values[is_product ? builder->ids[words[3]].type : words[1]].length;
    const uint32_t component_count =
        size && opcode != SpvOpGroupNonUniformBallot ? (uint32_t)size : 1;
    return is_product && opcode != SpvOpDot ? 2 * component_count * component_count
                                            : component_count;
}

static bool ends_block(uint32_t opcode) {
    return opcode == SpvOpLoopMerge || opcode == SpvOpSelectionMerge ||
           (opcode >= SpvOpBranch && opcode <= SpvOpUnreachable);
}

static uint32_t get_line_index(module_builder *builder) {
    operation_counter *counter = &builder->operations;
    const source_location location = {builder->location.file, builder->location.line};
    for (size_t i = 0; i < counter->lines.count; i++) {
        if (counter->lines.items[i].line == location.line &&
            counter->lines.items[i].file == location.file) {
            return (uint32_t)i;
        }
    }
    APPEND(counter->lines, location);
    return (uint32_t)counter->lines.count - 1;
}

static uint32_t emit_line_pointer(module_builder *builder, uint32_t index) {
    uint32_t *array = &builder->operations.array;
    *array = *array ? *array : builder->next_id++; // it is declared once its length is known
    return VALUE(SpvOpAccessChain,
                 TYPE(SpvOpTypePointer, SpvStorageClassPrivate, builder->uint_type), *array, index);
}

void count_operations(module_builder *builder, const uint32_t *words) {
    operation_counter *counter = &builder->operations;
    const uint32_t count = get_operation_count(builder, words);
    const uint32_t line_index = count > 0 ? get_line_index(builder) : counter->line_index;
    if (counter->line_count > 0 &&
        (line_index != counter->line_index || ends_block(OPCODE(words)))) {
        add_to_variable(builder, emit_line_pointer(builder, UINT(counter->line_index)),
                        UINT(counter->line_count));
        counter->line_count = 0;
    }
    if (counter->block_count > 0 && ends_block(OPCODE(words))) {
        add_to_variable(builder, builder->operation_count, UINT(counter->block_count));
        counter->block_count = 0;
    }
    counter->line_index = line_index;
    counter->line_count += count;
    counter->block_count += count;
}

// A loop, since a call for each line would take the driver long to compile.
void emit_operation_records(module_builder *builder, uint32_t is_logged) {
    const operation_counter *counter = &builder->operations;
    if (!counter->array) {
        return;
    }
    const uint32_t length = UINT((uint32_t)counter->lines.count);
    const uint32_t first_site = UINT((uint32_t)builder->result->sites.count);
    for (size_t i = 0; i < counter->lines.count; i++) {
        APPEND(builder->result->sites,
               (log_site){SITE_OPERATIONS, .location = counter->lines.items[i]});
    }
    const uint32_t type = TYPE(SpvOpTypeArray, builder->uint_type, length);
    const uint32_t zeros = builder->next_id++;
    emit_words(&builder->globals, WORDS(SpvOpConstantNull, type, zeros));
    emit_words(&builder->globals,
               WORDS(SpvOpVariable, TYPE(SpvOpTypePointer, SpvStorageClassPrivate, type),
                     counter->array, SpvStorageClassPrivate, zeros));
    if (builder->module.code[HEADER_VERSION] >= 0x10400) { // lists every global variable
        APPEND(builder->interface, counter->array);
    }

    const uint32_t start_block = builder->next_id++, header_block = builder->next_id++,
                   body_block = builder->next_id++, end_block = builder->next_id++,
                   next_index = builder->next_id++;
    EMIT(SpvOpBranch, start_block);
    EMIT(SpvOpLabel, start_block);
    const uint32_t end = UINT_OP(Select, is_logged, length, UINT(0));
    EMIT(SpvOpBranch, header_block);
    EMIT(SpvOpLabel, header_block);
    const uint32_t index = UINT_OP(Phi, UINT(0), start_block, next_index, body_block);
    const uint32_t continues = BOOL_OP(ULessThan, index, end);
    EMIT(SpvOpLoopMerge, end_block, body_block, SpvLoopControlDontUnrollMask);
    EMIT(SpvOpBranchConditional, continues, body_block, end_block);
    EMIT(SpvOpLabel, body_block);
    VALUE(SpvOpFunctionCall, builder->void_type, builder->append_function,
          UINT_OP(IAdd, first_site, index), BOOL_OP(INotEqual, UINT(0), UINT(0)),
          UINT_OP(Load, emit_line_pointer(builder, index)), UINT(0));
    EMIT(SpvOpIAdd, builder->uint_type, next_index, index, UINT(1));
    EMIT(SpvOpBranch, header_block);
    EMIT(SpvOpLabel, end_block);
}
