"""The project's Markdown pages and their fenced blocks, and what the checkers have in common."""

import argparse
import os
import re
from collections.abc import Iterator
from pathlib import Path

FENCED_BLOCK = re.compile(
    r"^(?P<indent> *)```(?P<language>[^\s`]*)(?P<info>[^\n`]*)\n"
    r"(?P<body>.*?)^(?P=indent)```$",
    re.M | re.S,
)


def create_argument_parser(description: str) -> argparse.ArgumentParser:
    """A parser with the option --root, which every checker has."""
    parser = argparse.ArgumentParser(
        description=description, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument(
        "--root",
        type=lambda path: Path(path).resolve(),
        default=Path(__file__).resolve().parents[2],
        help="default: this project",
    )
    return parser


def is_source_directory(name: str) -> bool:
    return not name.startswith((".", "build", "node_modules"))


def find_pages(root: Path) -> Iterator[Path]:
    for directory, subdirectories, names in os.walk(root):
        subdirectories[:] = sorted(filter(is_source_directory, subdirectories))
        yield from (Path(directory, name) for name in sorted(names) if name.endswith(".md"))


def read_prose(page: Path) -> str:
    """The page's text, with each fenced block replaced by as many empty lines."""
    return FENCED_BLOCK.sub(
        lambda block: "\n" * block[0].count("\n"), page.read_text(encoding="utf-8")
    )


def format_location(page: Path, match: re.Match[str]) -> str:
    """FILE:LINE of a match in the page's text."""
    line_number = match.string.count("\n", 0, match.start()) + 1
    return f"{os.path.relpath(page)}:{line_number}"


def report_errors(errors: list[str], checked_count: int, item_name: str) -> int:
    """Prints a summary, and returns the exit status. A checked_count of 0 is a failure too."""
    print(*errors, f"{checked_count} {item_name}, {len(errors)} errors", sep="\n")
    return 1 if errors or checked_count == 0 else 0
