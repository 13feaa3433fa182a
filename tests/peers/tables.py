"""Markdown tables, and the number formats of their cells."""

from typing import NamedTuple


class Table(NamedTuple):
    """Stands between <!-- NAME --> and <!-- end --> in `page`."""

    name: str
    header: list[str]
    rows: list[list[str]]
    page: str = "docs/performance.md"

    def format_markdown(self) -> str:
        widths = [max(3, *map(len, column)) for column in zip(self.header, *self.rows, strict=True)]
        rule = ["-" * widths[0]] + ["-" * (width - 1) + ":" for width in widths[1:]]
        text = ""
        for row in [self.header, rule, *self.rows]:
            cells = [row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]
            text += "| " + " | ".join(cells) + " |\n"
        return text


def format_number(value: float) -> str:
    """Three significant digits, but every digit before the point and at most two after it."""
    return f"{value:,.{(value < 99.95) + (value < 9.995)}f}"


def format_microseconds(seconds: float) -> str:
    return format_number(seconds * 1e6)


def format_ratio(ratio: float) -> str:
    return f"{ratio:.2f} ×"


def format_percent(ratio: float) -> str:
    return f"{100 * ratio:.1f}%"


def format_size(size: int) -> str:
    return f"2^{size.bit_length() - 1}" if size.bit_count() == 1 else f"{size:,}"


def format_comparison(label: str, seconds: float, cub_seconds: float) -> list[str]:
    """The cells under COMPARISON_HEADER, after `label`."""
    return [
        label,
        format_microseconds(seconds),
        format_microseconds(cub_seconds),
        format_ratio(cub_seconds / seconds),
    ]


COMPARISON_HEADER = ["ours, µs", "CUB, µs", "against CUB"]
