#!/usr/bin/env python3
"""Checks that the code in Markdown pages matches the sources, or refreshes it.

A block names its source, and any regions of it (see regions.py), after its language:

    ```glsl shaders/01-hello-compute/twice.comp main

C or GLSL on a slide must do so.
"""

import re
import sys
from pathlib import Path
from textwrap import indent

from pages import FENCED_BLOCK, create_argument_parser, find_pages, format_location, report_errors
from regions import extract_regions

COMMENT_PREFIXES = {"c": "//", "glsl": "//", "cmake": "#"}


def extract_body(root: Path, block: re.Match[str]) -> str:
    path, _, names = block["info"].strip().partition(" ")
    code = extract_regions((root / path).read_text(encoding="utf-8"), names)
    return indent(f"{COMMENT_PREFIXES.get(block['language'], ';')} {path}\n{code}", block["indent"])


def main() -> int:
    parser = create_argument_parser(__doc__)
    parser.add_argument(
        "--refresh", action="store_true", help="rewrite the blocks that are out of date"
    )
    options = parser.parse_args()

    errors, checked_count = [], 0
    for page in find_pages(options.root):
        text = refreshed_text = page.read_text(encoding="utf-8")
        for block in reversed(list(FENCED_BLOCK.finditer(text))):  # earlier offsets stay valid
            info = block["info"].strip()
            if (
                "/" not in info
                and block["language"] in COMMENT_PREFIXES
                and page.parent.name == "slides"
            ):
                errors.append(f"{format_location(page, block)}: name this code's source")
            if "/" not in info:
                continue
            checked_count += 1
            try:
                body = extract_body(options.root, block)
            except (LookupError, OSError) as error:
                errors.append(f"{format_location(page, block)}: {info}: {error}")
                continue
            refreshed_text = (
                refreshed_text[: block.start("body")] + body + refreshed_text[block.end("body") :]
            )
            if body != block["body"] and not options.refresh:
                errors.append(
                    f"{format_location(page, block)}: {info} has changed. "
                    "Run tests/docs/snippets.py --refresh, and read the text around it"
                )
        if options.refresh and refreshed_text != text:
            page.write_text(refreshed_text, encoding="utf-8")
            print(f"refreshed {page}")
    return report_errors(errors, checked_count, "snippets")


if __name__ == "__main__":
    sys.exit(main())
