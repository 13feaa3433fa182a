"""Diagrams for 03-game-of-life."""

from canvas import BLUE, GREEN, GREY, LIVE, ORANGE, PLAIN, RED, Canvas


def compute_next_generation(cells: set[tuple[int, int]]) -> set[tuple[int, int]]:
    def count_block(x: int, y: int) -> int:
        return sum((x + dx, y + dy) in cells for dx in (-1, 0, 1) for dy in (-1, 0, 1))

    return {
        (x, y)
        for x in range(5)
        for y in range(5)
        if count_block(x, y) == 3 or (count_block(x, y) == 4 and (x, y) in cells)
    }


def draw_ping_pong() -> Canvas:
    """Each generation reads one image and writes the other"""
    canvas = Canvas(370)
    cells = {(2, 0), (3, 1), (1, 2), (2, 2), (3, 2)}
    for generation in range(4):
        x = 20 + 310 * generation
        name, color = (("image A", BLUE), ("image B", ORANGE))[generation % 2]
        canvas.text(x + 95, 28, name, color, bold=True)
        canvas.grid(x, 58, 38, 5, 5, lambda *cell: LIVE if cell in cells else color)
        canvas.text(x + 95, 276, f"generation {generation}")
        if generation < 3:
            canvas.text(x + 250, 130, "dispatch", size=22)
            canvas.arrow(x + 198, 156, x + 302, 156, PLAIN)
        if 0 < generation < 3:
            canvas.box(x - 30, 306, 250, 48, "barrier, then swap", GREEN)
        cells = compute_next_generation(cells)
    return canvas


def draw_tile_halo() -> Canvas:
    """A workgroup of 16 by 8 loads its tile, and a halo of one cell around it"""
    canvas = Canvas(420)
    canvas.grid(20, 20, 38, 18, 10, lambda x, y: BLUE if 0 < x < 17 and 0 < y < 9 else ORANGE)
    canvas.box(20 + 38 * 16, 20 + 38 * 7, 38, 38, color=LIVE)
    canvas.frame(20 + 38 * 15, 20 + 38 * 6, 114, 114, RED)
    canvas.text(740, 66, "The halo: read here,\nwritten by other workgroups", ORANGE, "start")
    canvas.text(740, 176, "The tile: 16 × 8 cells,\none per invocation", BLUE, "start")
    canvas.text(740, 305, "Each cell needs nine.\n180 loads serve all 128 × 9.", RED, "start")
    return canvas


def draw_bit_slicing() -> Canvas:
    """Two bitwise expressions add three cells, in every bit position at once"""
    canvas = Canvas(420)
    cells = [0, 1, 1, 0, 1, 1, 1, 0, 0, 0, 1, 0, 1, 1]
    rows = {"left": cells[:-2], "middle": cells[1:-1], "right": cells[2:]}
    sums = [sum(column) for column in zip(*rows.values(), strict=True)]
    words = [(20 + 56 * i, name, bits, BLUE) for i, (name, bits) in enumerate(rows.items())]
    words += [
        (230, "ones = l ^ m ^ r", [total % 2 for total in sums], GREEN),
        (286, "twos = majority(l, m, r)", [total // 2 for total in sums], GREEN),
    ]
    for y, name, bits, color in words:
        canvas.text(400, y + 24, name, anchor="end", code=True)
        canvas.row(420, y, 60, 48, bits, [color if bit else PLAIN for bit in bits])
    canvas.line(420, 205, 1140, 205, PLAIN)
    canvas.text(400, 378, "live cells of the three", GREY, "end")
    for i, total in enumerate(sums):
        canvas.text(450 + 60 * i, 378, total, GREY)
    canvas.frame(420 + 60 * 4, 12, 60, 392, ORANGE)
    return canvas


def draw_shrinking_tile() -> Canvas:
    """Without its neighbours, a tile's valid region shrinks by one cell per generation"""
    canvas = Canvas(350)
    for generation, caption in enumerate(
        ("load", "1 generation", "2 generations", "3, then store")
    ):
        x = 16 + 292 * generation
        canvas.grid(
            x, 20, 18, 14, 14, lambda i, j: RED if min(i, j, 13 - i, 13 - j) < generation else BLUE
        )
        canvas.frame(x + 54, 74, 144, 144, GREEN)
        canvas.text(x + 126, 310, caption)
    return canvas


DIAGRAMS = (draw_ping_pong, draw_tile_halo, draw_bit_slicing, draw_shrinking_tile)
