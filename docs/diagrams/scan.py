"""Diagrams for 04-prefix-sum."""

from itertools import accumulate

from canvas import BLUE, GREEN, GREY, ORANGE, PLAIN, Canvas


def draw_scan_steps() -> Canvas:
    """A prefix sum of eight values in three doubling steps"""
    canvas = Canvas(420)
    values = [3, 1, 4, 1, 5, 9, 2, 6]
    for step, distance in enumerate((0, 1, 2, 4)):
        y = 14 + 114 * step
        canvas.text(20, y + 24, f"add from {distance} back" if step else "values", anchor="start")
        if step:
            values = [
                value + (values[i - distance] if i >= distance else 0)
                for i, value in enumerate(values)
            ]
        for i, value in enumerate(values):
            x = 270 + 114 * i
            canvas.box(x, y, 72, 48, value, GREEN if i < 2**step else BLUE)
            if step:
                canvas.arrow(x + 36, y - 66, x + 36, y)
            if step and i >= distance:
                canvas.arrow(x + 46 - 114 * distance, y - 66, x + 16, y - 2, ORANGE)
    return canvas


def draw_scan_tree() -> Canvas:
    """Reduce each tile, scan the totals, and scan each tile from its exclusive prefix"""
    canvas = Canvas(420)
    tiles = ([3, 1, 4, 1], [5, 9, 2, 6], [5, 3, 5, 8])
    for y, label in (
        (92, "1. Reduce each tile"),
        (206, "2. Scan the totals"),
        (324, "3. Scan each tile"),
    ):
        canvas.text(16, y, label, anchor="start", bold=True)
    prefix = 0
    for tile_index, tile in enumerate(tiles):
        x = 310 + 290 * tile_index
        canvas.row(x, 12, 62, 48, tile, BLUE)
        canvas.box(x + 88, 126, 72, 48, sum(tile), ORANGE)
        canvas.box(x + 88, 240, 72, 48, prefix, ORANGE)
        canvas.row(x, 358, 62, 48, [prefix + value for value in accumulate(tile)], GREEN)
        for i in range(4):
            canvas.arrow(x + 31 + 62 * i, 60, x + 100 + 16 * i, 126)
            canvas.arrow(x + 100 + 16 * i, 288, x + 31 + 62 * i, 358)
        if tile_index:
            canvas.arrow(x - 130, 170, x + 88, 246, ORANGE)
            canvas.arrow(x - 130, 264, x + 88, 264, ORANGE)
        prefix += sum(tile)
    return canvas


def draw_look_back() -> Canvas:
    """A tile sums its predecessors' aggregates until it finds an inclusive prefix"""
    canvas = Canvas(400)
    states = (
        ("inclusive prefix", 9, GREEN),
        ("inclusive prefix", 31, GREEN),
        ("aggregate", 21, ORANGE),
        ("aggregate", 12, ORANGE),
        ("aggregate", 17, BLUE),
        ("not ready", "", GREY),
    )
    for tile, (status, value, color) in enumerate(states):
        x = 16 + 190 * tile
        canvas.text(x + 89, 26, f"tile {tile}", bold=tile == 4)
        canvas.box(x, 52, 178, 104, color=color)
        canvas.text(x + 89, 80, status, size=22)
        canvas.text(x + 89, 124, value, size=32, bold=True)
    canvas.line(865, 156, 865, 236, BLUE)
    canvas.line(865, 236, 295, 236, BLUE)
    for tile in (1, 2, 3):
        canvas.arrow(105 + 190 * tile, 236, 105 + 190 * tile, 160, BLUE)
        canvas.text(
            105 + 190 * tile, 266, f"add {states[tile][1]}" + (", stop" if tile == 1 else ""), BLUE
        )
    canvas.text(885, 216, "looks back", BLUE, "start", bold=True)
    canvas.text(
        580,
        346,
        "Tile 4 has the exclusive prefix 12 + 21 + 31 = 64,\n"
        "and publishes an inclusive prefix of 64 + 17 = 81.",
        PLAIN,
        size=26,
    )
    return canvas


DIAGRAMS = (draw_scan_steps, draw_scan_tree, draw_look_back)
