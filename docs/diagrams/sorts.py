"""Diagrams for 06-radix-sort."""

from canvas import BLUE, GREEN, GREY, ORANGE, PLAIN, Canvas

DIGIT_COLORS = (BLUE, ORANGE, GREEN)


def draw_ballots() -> Canvas:
    """A ballot on each bit finds the invocations that hold the same digit"""
    canvas = Canvas(400)
    digits, own_index = [2, 1, 2, 3, 0, 2, 1, 2], 5
    matches = [
        [int(not (digit ^ digits[own_index]) >> bit & 1) for digit in digits] for bit in range(2)
    ]
    peers = [low & high for low, high in zip(*matches, strict=True)]
    canvas.text(440, 74, "each invocation's digit", anchor="end")
    canvas.row(460, 46, 84, 56, digits, BLUE, 28)
    for y, label, bits, color in (
        (126, "bit 0 matches", matches[0], ORANGE),
        (186, "bit 1 matches", matches[1], ORANGE),
        (266, "both match: peers", peers, GREEN),
    ):
        canvas.text(440, y + 26, label, anchor="end")
        canvas.row(460, y, 84, 52, bits, [color if bit else PLAIN for bit in bits], 28)
    canvas.text(502 + 84 * own_index, 20, "self", bold=True)
    canvas.frame(460 + 84 * own_index, 40, 84, 284, PLAIN)
    canvas.line(460, 338, 454 + 84 * own_index, 338, GREEN)
    canvas.text(
        460 + 42 * own_index,
        368,
        f"{sum(peers[:own_index])} earlier peers: the rank",
        GREEN,
        bold=True,
    )
    return canvas


def draw_radix_pass() -> Canvas:
    """A tile is sorted in shared memory, and then written out as one run per digit"""
    canvas = Canvas(420)
    tile = [2, 0, 1, 0, 2, 1, 0, 2, 0]
    order = sorted(range(len(tile)), key=tile.__getitem__)
    for y, label in ((40, "a tile's digits"), (200, "shared memory"), (360, "the output")):
        canvas.text(16, y, label, anchor="start", bold=True)
    canvas.row(420, 16, 60, 48, tile, [DIGIT_COLORS[digit] for digit in tile])
    canvas.row(420, 176, 60, 48, sorted(tile), [DIGIT_COLORS[digit] for digit in sorted(tile)])
    for rank, i in enumerate(order):
        canvas.arrow(450 + 60 * i, 64, 450 + 60 * rank, 176, DIGIT_COLORS[tile[i]])
    canvas.row(240, 336, 36, 48, [""] * 25, GREY)
    for digit, start in enumerate((2, 11, 19)):
        count, staged = tile.count(digit), sorted(tile).index(digit)
        canvas.row(240 + 36 * start, 336, 36, 48, [digit] * count, DIGIT_COLORS[digit])
        canvas.arrow(
            420 + 60 * staged + 30 * count,
            224,
            240 + 36 * start + 18 * count,
            336,
            DIGIT_COLORS[digit],
        )
    canvas.text(1140, 404, "grey: other tiles' keys", GREY, "end", 22)
    return canvas


DIAGRAMS = (draw_ballots, draw_radix_pass)
