"""06-radix-sort against CUB."""

from collections.abc import Iterator

from benchmark import Benchmark
from charts import Chart, draw_bar_chart
from tables import (
    COMPARISON_HEADER,
    Table,
    format_comparison,
    format_microseconds,
    format_number,
    format_percent,
    format_size,
)

SAMPLE = "06-radix-sort"
LARGE_SIZE, MEDIUM_SIZE = 1 << 28, 1 << 25
INPUTS = [
    ("keys", 1 << 16),
    ("keys", 1 << 20),
    ("keys", 3_333_331),
    ("keys", MEDIUM_SIZE),
    ("keys", LARGE_SIZE),
    ("pairs", 1 << 20),
    ("pairs", LARGE_SIZE),
]
KEY_OPTIONS = [
    "--data equal",
    "--data few",
    "--data skewed",
    "--data sorted",
    "--type f32 --descending",
]


def time_ladder(benchmark: Benchmark) -> dict[str, float]:
    return benchmark.time_variants(SAMPLE, "--size", LARGE_SIZE)


def time_default_variant(benchmark: Benchmark, items: str, size: int) -> float:
    """`items` is "keys" or "pairs"."""
    if items == "pairs":
        return benchmark.time_variant(SAMPLE, "onesweep", size, "--pairs")
    if size == LARGE_SIZE:
        return time_ladder(benchmark)["onesweep"]
    return benchmark.time_variant(SAMPLE, "onesweep", size)


def generate_figures(benchmark: Benchmark) -> Iterator[Table | Chart]:
    ladder = time_ladder(benchmark)
    copy_seconds = ladder.pop("copy")
    yield Table(
        "radix-ladder",
        ["variant", "µs", "10^9 keys per second", "time in copies"],
        [
            [
                name,
                format_microseconds(seconds),
                format_number(LARGE_SIZE / seconds / 1e9),
                format_number(seconds / copy_seconds),
            ]
            for name, seconds in ladder.items()
        ],
    )
    title = f"Sorting 2^28 keys, 10^9 per second, on {benchmark.device}"
    ladder |= {"CUB": benchmark.time_cub("sort-keys", LARGE_SIZE), "four copies": 4 * copy_seconds}
    yield draw_bar_chart("radix-ladder", title, LARGE_SIZE / 1e9, ladder)

    yield Table(
        "radix-sizes",
        ["input", *COMPARISON_HEADER],
        [
            format_comparison(
                f"{format_size(size)} {items}",
                time_default_variant(benchmark, items, size),
                benchmark.time_cub(f"sort-{items}", size),
            )
            for items, size in INPUTS
        ],
    )

    rows = []
    uniform_seconds = time_default_variant(benchmark, "keys", MEDIUM_SIZE)
    for options in KEY_OPTIONS:
        seconds = benchmark.time_variant(SAMPLE, "onesweep", MEDIUM_SIZE, *options.split())
        rows.append(
            [
                f"`{options}`",
                format_microseconds(seconds),
                format_percent(uniform_seconds / seconds),
            ]
        )
    yield Table("radix-keys", ["2^25 keys", "µs", "speed against uniform u32"], rows)
