"""Boxes, arrows and text, as SVG with an opaque background and a font size that suits a slide."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple
from xml.sax.saxutils import escape

WIDTH = 1160


class Color(NamedTuple):
    fill: str
    stroke: str


PLAIN = Color("#ffffff", "#1c2333")
GREY = Color("#eef1f6", "#667085")
BLUE = Color("#d6e6fb", "#1f6fd0")
ORANGE = Color("#fde3c8", "#b8590a")
GREEN = Color("#d3f0dc", "#1c7c43")
RED = Color("#fbd9d9", "#c22f2f")
LIVE = Color("#1c2333", "#667085")


class Canvas:
    """Each method that is named after a shape appends that shape.

    (x, y) is the anchor point of a text, and the top left corner of any other shape.
    """

    def __init__(self, height: int) -> None:
        self.height = height
        self.elements: list[str] = []

    def text(
        self,
        x: float,
        y: float,
        label: object,
        color: Color = PLAIN,
        anchor: str = "middle",
        size: int = 24,
        bold: bool = False,
        code: bool = False,
    ) -> None:
        style = ' font-weight="bold"' * bold + ' font-family="Menlo, Consolas, monospace"' * code
        lines = str(label).splitlines()
        for i, line in enumerate(lines):
            baseline = y + size * (0.35 + 1.25 * (i - (len(lines) - 1) / 2))
            self.elements.append(
                f'<text x="{x:g}" y="{baseline:.0f}" text-anchor="{anchor}" '
                f'font-size="{size}" fill="{color.stroke}"{style}>{escape(line)}</text>'
            )

    def box(
        self,
        x: float,
        y: float,
        width: float,
        height: float,
        label: object = "",
        color: Color = PLAIN,
        size: int = 24,
    ) -> None:
        self.elements.append(
            f'<rect x="{x:g}" y="{y:g}" width="{width:g}" height="{height:g}" '
            f'fill="{color.fill}" stroke="{color.stroke}" stroke-width="1.5"/>'
        )
        self.text(x + width / 2, y + height / 2, label, size=size)

    def frame(self, x: float, y: float, width: float, height: float, color: Color) -> None:
        self.elements.append(
            f'<path d="M{x:g} {y:g}h{width:g}v{height:g}h{-width:g}z" fill="none" '
            f'stroke="{color.stroke}" stroke-width="5"/>'
        )

    def row(
        self,
        x: float,
        y: float,
        width: float,
        height: float,
        labels: Iterable[object],
        colors: Color | Sequence[Color] = PLAIN,
        size: int = 24,
    ) -> None:
        """One box of `width` by `height` per label. `colors` is one color, or one per label."""
        for i, label in enumerate(labels):
            color = colors if isinstance(colors, Color) else colors[i]
            self.box(x + i * width, y, width, height, label, color, size)

    def grid(
        self,
        x: float,
        y: float,
        cell_size: float,
        column_count: int,
        row_count: int,
        get_color: Callable[[int, int], Color],
    ) -> None:
        """Square cells, each in the color get_color(column, row)."""
        for row in range(row_count):
            colors = [get_color(column, row) for column in range(column_count)]
            self.row(x, y + row * cell_size, cell_size, cell_size, [""] * column_count, colors)

    def line(
        self,
        x: float,
        y: float,
        to_x: float,
        to_y: float,
        color: Color = GREY,
        dashed: bool = False,
    ) -> None:
        dashes = ' stroke-dasharray="7 6"' * dashed
        self.elements.append(
            f'<path d="M{x:g} {y:g}L{to_x:g} {to_y:g}" stroke="{color.stroke}" '
            f'stroke-width="2.5"{dashes}/>'
        )

    def arrow(self, x: float, y: float, to_x: float, to_y: float, color: Color = GREY) -> None:
        tip = complex(to_x, to_y)
        direction = (tip - complex(x, y)) / abs(tip - complex(x, y))
        base = tip - 13 * direction
        self.line(x, y, round(base.real), round(base.imag), color)
        corners = (tip, base + 6j * direction, base - 6j * direction)
        points = " ".join(f"{corner.real:.0f},{corner.imag:.0f}" for corner in corners)
        self.elements.append(f'<polygon points="{points}" fill="{color.stroke}"/>')

    def render_svg(self, title: str) -> str:
        return "\n".join(
            [
                f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {self.height}" '
                f'width="{WIDTH}" height="{self.height}" '
                'font-family="Helvetica, Arial, sans-serif">',
                f"<title>{escape(title)}</title>",
                f'<rect width="{WIDTH}" height="{self.height}" fill="#fff"/>',
                *self.elements,
                "</svg>\n",
            ]
        )
