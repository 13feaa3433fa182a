#pragma node name(violate) record(Violation) launch(grid) recursion(2)
#pragma output name(violate) record(Violation) max(1)
#pragma output name(array) record(Item) max(50)

void main(Violation violation, uint workgroup) {
    if (violation.fault == GRAPH_FAULT_TOO_MANY_RECORDS && gl_LocalInvocationIndex <= 50) {
        send_array(0, make_item(0));
    } else if (violation.fault == GRAPH_FAULT_RECURSION_LIMIT && gl_LocalInvocationIndex == 0) {
        send_violate(violation);
    } else if (violation.fault == GRAPH_FAULT_GRID_TOO_LARGE) {
        send_array(1, Item(0, 0, 0, 5));
    } else if (violation.fault == GRAPH_FAULT_INVALID_NODE_INDEX) {
        send_array(3, make_item(0));
    }
}
