#!/usr/bin/env python3
"""Writes the diagrams to docs/images: draw_a_b() gives a-b.svg, with its docstring as the title."""

from pathlib import Path

import exercises
import graphs
import histogram
import life
import machine
import scan
import sorts

IMAGE_DIRECTORY = Path(__file__).resolve().parents[1] / "images"


def main() -> None:
    for module in (machine, histogram, life, scan, sorts, graphs, exercises):
        for draw_diagram in module.DIAGRAMS:
            name = draw_diagram.__name__.removeprefix("draw_").replace("_", "-")
            svg = draw_diagram().render_svg(draw_diagram.__doc__)
            (IMAGE_DIRECTORY / f"{name}.svg").write_text(svg, encoding="utf-8")


if __name__ == "__main__":
    main()
