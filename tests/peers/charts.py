"""Bar and line charts, as SVG with an opaque background and a font size that suits a slide."""

import math
from typing import NamedTuple
from xml.sax.saxutils import escape

from tables import format_number, format_size

WIDTH = 900
TEXT_COLOR, GRID_COLOR = "#1c2333", "#d9dee8"
VARIANT_COLOR, PEER_COLOR, CEILING_COLOR = "#1f6fd0", "#d9731a", "#8a94a6"
COLOR_BY_LABEL = {"CUB": PEER_COLOR, "copy": CEILING_COLOR, "four copies": CEILING_COLOR}


class Chart(NamedTuple):
    """Is written to docs/images/NAME.svg."""

    name: str
    svg: str


def format_text(
    x: float, y: float, text: str, anchor: str = "start", color: str = TEXT_COLOR, size: int = 20
) -> str:
    return (
        f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}" fill="{color}" '
        f'font-size="{size}">{escape(text)}</text>'
    )


def format_svg(height: int, title: str, elements: list[str]) -> str:
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}" '
            f'width="{WIDTH}" font-family="Helvetica, Arial, sans-serif">',
            f'<rect width="{WIDTH}" height="{height}" fill="#fff"/>',
            format_text(20, 34, title, size=22),
            *elements,
            "</svg>\n",
        ]
    )


def draw_bar_chart(name: str, title: str, work: float, seconds: dict[str, float]) -> Chart:
    """One bar per label in `seconds`, which shows the throughput `work` / seconds."""
    left, max_length, pitch = 210, 590, 44
    elements = []
    for i, (label, duration) in enumerate(seconds.items()):
        top, length = 58 + i * pitch, max(2, max_length * min(seconds.values()) / duration)
        color = COLOR_BY_LABEL.get(label, VARIANT_COLOR)
        elements += [
            format_text(left - 12, top + 23, label, "end"),
            f'<rect x="{left}" y="{top}" width="{length:.0f}" height="32" fill="{color}"/>',
            format_text(left + length + 10, top + 23, format_number(work / duration)),
        ]
    return Chart(name, format_svg(70 + len(seconds) * pitch, title, elements))


def draw_line_chart(
    name: str, title: str, x_label: str, sizes: list[int], series: dict[str, list[float]]
) -> Chart:
    """One line per label in `series`, which has one value per size. Sizes are powers of two."""
    left, right, top, bottom = 80, 860, 70, 400
    max_value = max(map(max, series.values()))
    step = 10.0 ** math.floor(math.log10(max_value / 2))
    step *= 1 if max_value / step <= 8 else 2 if max_value / step <= 14 else 5
    tick_count = math.ceil(max_value / step)

    def get_x(size: int) -> float:
        return left + (right - left) * math.log2(size / sizes[0]) / math.log2(sizes[-1] / sizes[0])

    def get_y(value: float) -> float:
        return bottom - (bottom - top) * value / (tick_count * step)

    elements = [format_text((left + right) / 2, bottom + 60, x_label, "middle")]
    for value in (tick * step for tick in range(tick_count + 1)):
        elements += [
            f'<path d="M{left} {get_y(value):.0f}H{right}" stroke="{GRID_COLOR}"/>',
            format_text(left - 12, get_y(value) + 7, f"{value:g}", "end"),
        ]
    elements += [
        format_text(get_x(size), bottom + 30, format_size(size), "middle") for size in sizes
    ]
    for i, (label, values) in enumerate(series.items()):
        color = COLOR_BY_LABEL.get(label, VARIANT_COLOR)
        points = " ".join(
            f"{get_x(size):.0f},{get_y(value):.0f}"
            for size, value in zip(sizes, values, strict=True)
        )
        legend_y = bottom - 16 - 28 * (len(series) - 1 - i)
        elements += [
            f'<polyline points="{points}" fill="none" stroke="{color}" stroke-width="4"/>',
            format_text(right - 10, legend_y, label, "end", color, 22),
        ]
    return Chart(name, format_svg(bottom + 76, title, elements))
