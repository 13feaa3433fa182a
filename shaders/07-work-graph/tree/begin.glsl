// Clears the cut, and starts the traversal at the root.
#pragma node name(begin) record(Visit) launch(grid)
#pragma output name(visit) record(Visit) max(1)

void main(Visit root, uint workgroup) {
    if (gl_LocalInvocationIndex == 0) {
        cut.count = 0;
        send_visit(root);
    }
}
