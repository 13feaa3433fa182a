"""Diagrams for 09-reflection and 10-puzzles."""

from canvas import BLUE, GREEN, GREY, ORANGE, RED, Canvas


def draw_block_layout() -> Canvas:
    """The same members lie at different offsets in a C struct and in a uniform block"""
    canvas = Canvas(380)
    left, word_width = 290, 120
    members = [("bounciness", ORANGE)] + [(f"gravity.{axis}", BLUE) for axis in "xyz"]
    canvas.text(580, 28, "{ float bounciness; vec3 gravity; }", code=True)
    canvas.text(20, 92, "offset", GREY, "start", 22)
    for i in range(8):
        canvas.text(left + word_width * i, 92, 4 * i, GREY, size=22)
    for y, title, cells in (
        (112, "as C would\nlay it out", members),
        (252, "as the shader\nreads it", members[:1] + [("", GREY)] * 3 + members[1:]),
    ):
        canvas.text(20, y + 30, title, anchor="start", bold=True)
        labels, colors = zip(*cells, strict=True)
        canvas.row(left, y, word_width, 60, labels, colors, size=19)
    canvas.text(
        left + 2.5 * word_width, 340, "padding: a vec3 starts at a multiple of 16", GREY, size=22
    )
    for i in range(1, 4):
        canvas.arrow(left + word_width * (i + 0.5), 172, left + word_width * (i + 3.5), 250, BLUE)
    return canvas


def draw_race_detector() -> Canvas:
    """Two accesses to one address race, even if they are atomic, unless a barrier separates them"""
    canvas = Canvas(400)
    plain, atomic = ("writes sum", "reads sum"), ("atomic add", "atomic read")
    for x, title, (write, read), color, caption in (
        (90, "Data race", plain, RED, "the result is undefined"),
        (450, "Race condition", atomic, RED, "the read may come first"),
        (810, "Synchronized", plain, GREEN, "a barrier orders them"),
    ):
        canvas.text(x + 160, 26, title, bold=True)
        for i, label, box_color, y in ((0, write, ORANGE, 112), (1, read, BLUE, 262)):
            middle = x + 78 + 164 * i
            canvas.text(middle, 72, f"invocation {i}", GREY, size=22)
            canvas.line(middle, 92, middle, 336, dashed=True)
            canvas.box(middle - 76, y, 152, 48, label, box_color, 22)
        canvas.arrow(x + 110, 160, x + 210, 260, color)
        canvas.text(x + 160, 370, caption, color, bold=True)
    canvas.box(810, 190, 320, 40, "barrier()", GREEN, 22)
    canvas.arrow(44, 92, 44, 336)
    canvas.text(44, 72, "time", GREY, size=22)
    return canvas


DIAGRAMS = (draw_block_layout, draw_race_detector)
