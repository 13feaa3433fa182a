#!/usr/bin/env python3
"""Checks that relative links and images refer to files, and their anchors to headings."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote

from pages import create_argument_parser, find_pages, format_location, read_prose, report_errors

LINK = re.compile(
    r"\]\(<([^>]+)>|\]\(([^)\s]+)|\b(?:src|href)=\"([^\"]+)\"|^\[[^\]]+\]: +(\S+)", re.M
)


def list_anchors(page: Path) -> Iterator[str]:
    """As GitHub generates them: no punctuation, hyphens for spaces, and numbered duplicates."""
    found: list[str] = []
    for heading in re.findall(r"^#+ +(.*)", read_prose(page), re.M):
        title = re.sub(r"\]\([^)]*\)", "", heading).strip().lower()
        anchor = re.sub(r"[^\w -]", "", title).replace(" ", "-")
        yield f"{anchor}-{found.count(anchor)}" if anchor in found else anchor
        found.append(anchor)


def find_link_error(root: Path, page: Path, link: str) -> str | None:
    path, _, anchor = map(unquote, link.partition("#"))
    target = (page.parent / path).resolve() if path else page
    if not target.exists() or not target.is_relative_to(root):
        return "no such file in the project"
    if anchor and target.suffix == ".md" and anchor not in list_anchors(target):
        return "no such heading"
    return None


def main() -> int:
    root = create_argument_parser(__doc__).parse_args().root
    errors, checked_count = [], 0
    for page in find_pages(root):
        for match in LINK.finditer(re.sub(r"`[^`\n]*`", "", read_prose(page))):
            link = next(group for group in match.groups() if group)
            if not re.match(r"[a-z]+:", link):  # other sites would need the network
                checked_count += 1
                if error := find_link_error(root, page, link):
                    errors.append(f"{format_location(page, match)}: {link}: {error}")
    return report_errors(errors, checked_count, "links")


if __name__ == "__main__":
    sys.exit(main())
