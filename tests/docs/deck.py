#!/usr/bin/env python3
"""Checks that the deck is complete: a chapter per sample, and a title and notes per slide."""

import re
import sys

from pages import create_argument_parser, read_prose, report_errors


def main() -> int:
    root = create_argument_parser(__doc__).parse_args().root
    directory = root / "docs/slides"
    listed = re.findall(r"^\d+\. \[.*\]\((.*)\)", read_prose(directory / "README.md"), re.M)
    expected = {f"{sample.name}.md" for sample in root.glob("samples/[0-9]*")}
    expected |= {page.name for page in directory.glob("*.md")} - {"README.md"}
    errors = [
        f"docs/slides/README.md does not list {name}" for name in sorted(expected - set(listed))
    ]

    slides = [
        (name, number, slide)
        for name in listed
        for number, slide in enumerate(read_prose(directory / name).split("\n---\n"), 1)
    ]
    for name, number, slide in slides:
        if len(re.findall(r"^##? ", slide, re.M)) != 1:
            errors.append(f"{name}: slide {number} must have one title")
        if "<!--\n" not in slide:
            errors.append(f"{name}: slide {number} has no notes")
    return report_errors(errors, len(slides), "slides")


if __name__ == "__main__":
    sys.exit(main())
