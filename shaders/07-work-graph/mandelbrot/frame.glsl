// Draws the border of each tile.
#pragma node name(frame) record(Band) launch(grid) size(16384) sized_by(tiles)
#pragma output name(divide) record(Rectangle) max(1)

void main(Band band, uint tile) {
    uint tiles_per_row = (view.side + TILE_SIDE - 1) / TILE_SIDE;
    uvec2 corner =
        uvec2(tile % tiles_per_row, tile / tiles_per_row) * TILE_SIDE + uvec2(0, band.first_row);
    uvec2 size = min(view.side - corner, TILE_SIDE);
    Rectangle rect = Rectangle(corner.x, corner.y, size.x, size.y);

    for (uint i = gl_LocalInvocationIndex; i < get_border_length(rect); i += gl_WorkGroupSize.x) {
        uvec2 pixel = get_border_pixel(rect, i);
        store_pixel(pixel, compute_escape_time(pixel), DRAWN_BY_FRAME);
    }
    if (gl_LocalInvocationIndex == 0 && min(rect.width, rect.height) > 2) {
        send_divide(rect);
    }
}
