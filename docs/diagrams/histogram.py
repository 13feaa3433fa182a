"""Diagrams for 02-shared-memory."""

from canvas import BLUE, GREEN, GREY, ORANGE, PLAIN, RED, Canvas


def draw_histogram_bins() -> Canvas:
    """Each workgroup counts into private bins, and then adds those to the result"""
    canvas = Canvas(420)
    data = ("abacadab", "ccabcdca", "badbbdab")
    canvas.text(20, 74, "bytes", anchor="start", bold=True)
    canvas.text(20, 208, "shared\nmemory", anchor="start", bold=True)
    canvas.text(20, 370, "device\nmemory", anchor="start", bold=True)
    for group, letters in enumerate(data):
        x = 160 + 332 * group
        canvas.text(x + 152, 26, f"workgroup {group}", GREY)
        canvas.row(x, 52, 38, 44, letters)
        for i, letter in enumerate(letters):
            canvas.arrow(x + 19 + 38 * i, 96, x + 24 + 76 * "abcd".index(letter) + 4 * i, 184, BLUE)
        canvas.row(
            x, 184, 76, 48, [f"{letter}: {letters.count(letter)}" for letter in "abcd"], BLUE
        )
        canvas.arrow(x + 152, 232, 554 + 90 * group, 344, GREEN)
    canvas.row(
        464, 346, 90, 48, [f"{letter}: {''.join(data).count(letter)}" for letter in "abcd"], GREEN
    )
    canvas.text(1130, 350, "one atomic add per bin,\nnot one per byte", GREEN, "end")
    return canvas


def draw_banks() -> Canvas:
    """Accesses to different words of one bank conflict; a copy per bank avoids that"""
    canvas = Canvas(420)
    requested = (1, 5, 2, 9)
    for x, title, color, caption, get_word, get_label in (
        (
            60,
            "One set of bins",
            RED,
            "three-way conflict in bank 1",
            requested.__getitem__,
            lambda word: f"bin {word}",
        ),
        (
            660,
            "A copy in every bank",
            GREEN,
            "no conflict",
            lambda i: 4 * sorted(requested).index(requested[i]) + i,
            lambda word: f"bin {sorted(requested)[word // 4]}",
        ),
    ):
        canvas.text(x + 220, 24, title, bold=True)
        canvas.row(x, 52, 110, 44, [f"value {value}" for value in requested], ORANGE, 22)
        canvas.row(x, 150, 110, 40, [f"bank {bank}" for bank in range(4)], GREY, 22)
        accessed = [get_word(i) for i in range(4)]
        for i, word in enumerate(accessed):
            canvas.arrow(x + 55 + 110 * i, 96, x + 37 + 110 * (word % 4) + 12 * i, 150, color)
        for row in range(4):
            words = range(4 * row, 4 * row + 4)
            canvas.row(
                x,
                190 + 44 * row,
                110,
                44,
                map(get_label, words),
                [BLUE if word in accessed else PLAIN for word in words],
                22,
            )
        canvas.text(x + 220, 396, caption, color, bold=True)
    return canvas


DIAGRAMS = (draw_histogram_bins, draw_banks)
