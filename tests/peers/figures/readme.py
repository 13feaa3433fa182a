"""The README's table. Its commands are a subset of those of the other sections."""

from collections.abc import Iterator

from benchmark import Benchmark
from figures import counting_sort, histogram, life, radix_sort, scan
from tables import (
    Table,
    format_microseconds,
    format_number,
)

LARGE_SIZE = 1 << 28


def generate_figures(benchmark: Benchmark) -> Iterator[Table]:
    def format_row(job: str, seconds: float, cub_algorithm: str) -> list[str]:
        cub_seconds = benchmark.time_cub(cub_algorithm, LARGE_SIZE)
        return [
            job,
            f"{format_microseconds(seconds)} µs",
            f"CUB: {format_microseconds(cub_seconds)} µs",
        ]

    life_unit = " × 10^12"
    rows = [
        format_row(
            "histogram of 2^28 bytes", histogram.time_ladder(benchmark)["banked"], "histogram"
        ),
        [
            "Life on 65536², cell updates per second",
            format_number(life.measure_rate(benchmark, life.LARGE_SIDE)) + life_unit,
            "fast-game-of-life: " + life.format_peer_rate(benchmark, life.LARGE_SIDE, life_unit),
        ],
        format_row("prefix sum of 2^28 values", scan.time_ladder(benchmark)["fallback"], "scan"),
        format_row(
            "counting sort of 2^28 pairs, 1,024 buckets",
            counting_sort.time_ladder(benchmark)["prefetched"],
            "sort-buckets",
        ),
    ]
    for items in ("keys", "pairs"):
        seconds = radix_sort.time_default_variant(benchmark, items, LARGE_SIZE)
        rows.append(format_row(f"radix sort of 2^28 {items}", seconds, f"sort-{items}"))
    yield Table("headline", [f"on {benchmark.device}", "ours", "peer"], rows, "README.md")
