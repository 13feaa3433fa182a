"""Diagrams for 07-work-graph."""

from canvas import BLUE, GREEN, GREY, ORANGE, RED, Canvas


def draw_work_graph() -> Canvas:
    """One node sends records to two others, which it addresses by name"""
    canvas = Canvas(380)
    canvas.box(16, 150, 110, 80, "host", GREY)
    canvas.arrow(126, 190, 260, 190)
    canvas.text(193, 166, "Range", code=True)
    canvas.box(260, 130, 230, 120, "deal\n(a grid)", BLUE, 28)
    for y, name, launch, numbers, color in (
        (20, "evens", "a workgroup\nper batch", [8, 2, 6, 4], GREEN),
        (230, "odds", "an invocation\nper record", [3, 5, 7, 1], ORANGE),
    ):
        canvas.arrow(490, 145 + y / 2.8, 596, y + 65, color)
        canvas.text(696, y + 16, "Number", code=True)
        canvas.row(600, y + 41, 48, 48, numbers, color)
        canvas.arrow(792, y + 65, 890, y + 65, color)
        canvas.box(890, y, 254, 130, f"{name}\n({launch})", color, 28)
    return canvas


def draw_schedulers() -> Canvas:
    """The same three levels of jobs on two workers, under each scheduler"""
    canvas = Canvas(430)
    levels = (
        (BLUE, [(0, 70)]),
        (ORANGE, [(0, 70), (1, 170)]),
        (GREEN, [(0, 70), (0, 70), (1, 70)]),
    )
    for y, name, delay, color in ((14, "readback", 250, RED), (160, "indirect", 110, GREY)):
        canvas.text(16, y + 52, name, anchor="start", bold=True)
        x = 170
        for level, (job_color, jobs) in enumerate(levels):
            end_times = [x, x]
            for worker, length in jobs:
                canvas.box(end_times[worker], y + 56 * worker, length, 48, level, job_color)
                end_times[worker] += length
            x = max(end_times)
            if level < len(levels) - 1:
                canvas.box(
                    x,
                    y,
                    delay,
                    104,
                    "round trip\nto the host" if color is RED else "barrier",
                    color,
                )
                x += delay
    canvas.text(16, 358, "queue", anchor="start", bold=True)
    for x, worker, length, level in (
        (0, 0, 70, 0),
        (70, 0, 70, 1),
        (70, 1, 170, 1),
        (140, 0, 70, 2),
        (210, 0, 70, 2),
        (240, 1, 70, 2),
    ):
        canvas.box(170 + x, 306 + 56 * worker, length, 48, level, levels[level][0])
    canvas.text(510, 340, "a job starts as soon as it exists", anchor="start")
    canvas.arrow(510, 400, 1066, 400)
    canvas.text(1136, 400, "time", GREY, "end")
    return canvas


DIAGRAMS = (draw_work_graph, draw_schedulers)
