"""How a GPU runs shaders, and what Vulkan puts around that."""

from canvas import BLUE, GREEN, GREY, ORANGE, PLAIN, RED, Canvas


def draw_dispatch_grid() -> Canvas:
    """A dispatch of 16 workgroups of 64 invocations covers 1,000 values"""
    canvas = Canvas(420)
    canvas.text(36, 30, "One dispatch: 16 workgroups", anchor="start", bold=True)
    canvas.row(36, 56, 68, 56, range(16), [BLUE] * 15 + [ORANGE])
    canvas.line(1056, 112, 420, 168, ORANGE, dashed=True)
    canvas.line(1124, 112, 1124, 168, ORANGE, dashed=True)
    for row in range(4):
        local_ids = range(16 * row, 16 * row + 16)
        canvas.row(
            420,
            168 + 44 * row,
            44,
            44,
            local_ids,
            [ORANGE if i < 40 else GREY for i in local_ids],
            20,
        )
    canvas.frame(420 + 5 * 44, 168, 44, 44, RED)
    canvas.text(36, 190, "One workgroup:\n64 invocations", anchor="start", bold=True)
    canvas.text(36, 262, "960 to 999 have a value.", ORANGE, "start")
    canvas.text(36, 314, "1,000 to 1,023 are past\nthe end, and do nothing.", GREY, "start")
    canvas.text(580, 388, "global ID = workgroup ID × 64 + local ID = 15 × 64 + 5 = 965", RED)
    return canvas


def draw_coalescing() -> Canvas:
    """Neighbouring invocations that load neighbouring words need the fewest memory blocks"""
    canvas = Canvas(420)
    for top, stride, color, title, cost in (
        (0, 1, GREEN, "values[i]", "1 block fetched, all of it used"),
        (215, 4, RED, "values[4 * i]", "4 blocks fetched, a quarter used"),
    ):
        canvas.text(24, top + 28, title, anchor="start", bold=True, code=True)
        canvas.text(1136, top + 28, cost, color, "end", bold=True)
        canvas.text(24, top + 74, "invocations", GREY, "start")
        canvas.text(24, top + 168, "memory", GREY, "start")
        canvas.row(176, top + 56, 30, 36, range(8), BLUE, 20)
        requested = range(0, 8 * stride, stride)
        canvas.row(
            176,
            top + 148,
            30,
            40,
            [""] * 32,
            [color if word in requested else PLAIN for word in range(32)],
        )
        for block in {word // 8 for word in requested}:
            canvas.frame(176 + 240 * block, top + 148, 240, 40, color)
        for i, word in enumerate(requested):
            canvas.line(191 + 30 * i, top + 92, 191 + 30 * word, top + 148, color)
    return canvas


def draw_compute_units() -> Canvas:
    """Workgroups wait for a free slot on a compute unit, which interleaves their subgroups"""
    canvas = Canvas(420)
    canvas.text(24, 46, "workgroups waiting", anchor="start")
    canvas.row(290, 22, 70, 48, [*range(6, 17), "…"], GREY)
    for unit in range(3):
        x = 24 + unit * 378
        canvas.arrow(x + 330, 74, x + 330, 116)
        canvas.box(x, 120, 356, 214, color=GREY)
        canvas.text(x + 178, 144, "compute unit", bold=True)
        for slot in range(2):
            left = x + 12 + slot * 172
            canvas.box(left, 170, 160, 152, color=BLUE)
            canvas.text(left + 80, 192, f"workgroup {unit + 3 * slot}", size=22)
            for subgroup in range(2):
                canvas.box(left + 10, 216 + 50 * subgroup, 140, 44, "subgroup", ORANGE, 22)
        canvas.line(x + 178, 334, x + 178, 360)
    canvas.box(24, 360, 1112, 48, "device memory", GREEN)
    return canvas


def draw_divergence() -> Canvas:
    """A subgroup whose invocations diverge runs both sides of a branch"""
    canvas = Canvas(380)
    values = [3, 8, 5, 2, 6, 7, 4, 1]
    canvas.text(820, 26, "one subgroup", bold=True)
    canvas.text(40, 86, "x = values[i];", anchor="start", size=26, code=True)
    canvas.row(500, 56, 80, 60, values, BLUE, 26)
    for step, (code, parity, color) in enumerate(
        (("if (x % 2 == 0) halve();", 0, GREEN), ("else            triple();", 1, ORANGE))
    ):
        y = 136 + 80 * step
        canvas.text(40, y + 30, code.replace(" ", "\u00a0"), anchor="start", size=26, code=True)
        canvas.row(
            500,
            y,
            80,
            60,
            ["runs" if value % 2 == parity else "idle" for value in values],
            [color if value % 2 == parity else GREY for value in values],
        )
    canvas.text(40, 326, "values[i] = x;", anchor="start", size=26, code=True)
    canvas.row(500, 296, 80, 60, ["runs"] * 8, BLUE)
    return canvas


def draw_latency_hiding() -> Canvas:
    """While one subgroup waits for memory, the others run"""
    canvas = Canvas(400)
    for subgroup in range(4):
        y = 20 + 64 * subgroup
        canvas.text(24, y + 24, f"subgroup {subgroup}", anchor="start")
        for iteration in range(2):
            x = 200 + 85 * subgroup + 340 * iteration
            canvas.box(x, y, 85, 48, "runs", BLUE)
            canvas.box(x + 85, y, 255, 48, "waits for a load", GREY)
    canvas.text(24, 314, "the unit", anchor="start", bold=True)
    canvas.row(200, 290, 85, 48, [0, 1, 2, 3] * 2, GREEN)
    canvas.text(900, 314, "always busy", GREEN, "start", bold=True)
    canvas.arrow(200, 372, 1060, 372)
    canvas.text(1076, 372, "time", GREY, "start")
    return canvas


def draw_memory_hierarchy() -> Canvas:
    """The nearer a memory is to the invocation, the smaller and faster it is"""
    canvas = Canvas(420)
    canvas.text(640, 22, "scope", GREY, "start")
    canvas.text(910, 22, "in GLSL", GREY, "start")
    for i, (name, color, scope, glsl) in enumerate(
        (
            ("registers", ORANGE, "one invocation", "local variables"),
            ("shared memory", BLUE, "one workgroup", "shared"),
            ("caches", GREY, "(automatic)", ""),
            ("device memory", GREEN, "every dispatch", "buffer, image2D"),
            ("host memory, across the bus", PLAIN, "your C program", ""),
        )
    ):
        width, y = 170 + 85 * i, 48 + 73 * i
        canvas.box(355 - width / 2, y, width, 63, name, color)
        canvas.text(640, y + 32, scope, anchor="start")
        canvas.text(910, y + 32, glsl, anchor="start")
    canvas.text(50, 60, "fast", GREY)
    canvas.arrow(50, 84, 50, 362)
    canvas.text(50, 384, "large", GREY)
    return canvas


def draw_vulkan_objects() -> Canvas:
    """The Vulkan objects behind one dispatch"""
    canvas = Canvas(420)
    for y, color, title, names in (
        (14, GREY, "where", ("instance", "physical device", "device")),
        (124, ORANGE, "what code", ("SPIR-V", "shader module", "pipeline")),
        (234, GREEN, "what data", ("memory", "buffer", "descriptor set")),
    ):
        canvas.text(16, y + 34, title, anchor="start", bold=True)
        for i, name in enumerate(names):
            canvas.box(170 + 245 * i, y, 205, 68, name, color)
            if i:
                canvas.arrow(130 + 245 * i, y + 34, 170 + 245 * i, y + 34)
        canvas.arrow(865, y + 34, 935, y + 34)
    canvas.box(935, 14, 205, 68, "queue", GREY)
    canvas.box(935, 124, 205, 288, color=BLUE)
    canvas.text(1037, 208, "command\nbuffer", bold=True)
    canvas.text(1037, 330, "bind\npush\ndispatch")
    canvas.arrow(1037, 124, 1037, 82, BLUE)
    canvas.text(1052, 104, "submit", BLUE, "start")
    canvas.text(16, 378, "small values", anchor="start", bold=True)
    canvas.box(660, 344, 205, 68, "push constants", GREEN)
    canvas.arrow(865, 378, 935, 378)
    return canvas


def draw_pipeline_barrier() -> Canvas:
    """Without a barrier dispatches overlap; with one, the second sees what the first wrote"""
    canvas = Canvas(400)
    canvas.text(24, 26, "No barrier", RED, "start", bold=True)
    canvas.box(24, 54, 480, 52, "dispatch A writes the buffer", BLUE)
    canvas.box(280, 114, 480, 52, "dispatch B reads it", ORANGE)
    canvas.text(790, 140, "old values, or new", RED, "start")
    canvas.text(24, 222, "A barrier", GREEN, "start", bold=True)
    canvas.box(24, 250, 480, 52, "dispatch A writes the buffer", BLUE)
    canvas.box(512, 250, 136, 112, "wait, and\nmake\nvisible", GREEN)
    canvas.box(656, 310, 480, 52, "dispatch B reads it", ORANGE)
    canvas.arrow(24, 384, 1066, 384)
    canvas.text(1136, 384, "time", GREY, "end")
    return canvas


def draw_lost_update() -> Canvas:
    """Two invocations add 1 to the same word, and one of the additions is lost"""
    canvas = Canvas(330)
    for y, name, color, start in ((20, "invocation A", BLUE, 0), (250, "invocation B", ORANGE, 1)):
        canvas.text(24, y + 30, name, anchor="start", bold=True)
        load, store = 240 + 150 * start, 840 + 150 * start
        canvas.box(load, y, 130, 60, "load 7", color)
        canvas.box(540 + 150 * start, y, 130, 60, "add 1", color)
        canvas.box(store, y, 130, 60, "store 8", color)
        edge, memory = (y, 195) if start else (y + 60, 135)
        canvas.arrow(load + 65, memory, load + 65, edge, color)
        canvas.arrow(store + 65, edge, store + 65, memory, color)
    canvas.text(24, 165, "count", anchor="start", code=True)
    canvas.box(240, 135, 600, 60, 7, GREY)
    canvas.box(840, 135, 280, 60, "8, not 9", RED)
    return canvas


DIAGRAMS = (
    draw_dispatch_grid,
    draw_coalescing,
    draw_compute_units,
    draw_divergence,
    draw_latency_hiding,
    draw_memory_hierarchy,
    draw_vulkan_objects,
    draw_pipeline_barrier,
    draw_lost_update,
)
