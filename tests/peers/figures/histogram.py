"""02-shared-memory against CUB."""

from collections.abc import Iterator

from benchmark import Benchmark
from charts import Chart, draw_bar_chart
from tables import (
    COMPARISON_HEADER,
    Table,
    format_comparison,
    format_microseconds,
    format_size,
)

SAMPLE = "02-shared-memory"
LARGE_SIZE = 1 << 28
SIZES = [1 << 16, 1 << 20, 1 << 24, 77_777_777]


def time_ladder(benchmark: Benchmark, data: str = "random") -> dict[str, float]:
    ladder = benchmark.time_variants(SAMPLE, "--size", LARGE_SIZE, "--data", data)
    del ladder["copy"]
    return ladder


def generate_figures(benchmark: Benchmark) -> Iterator[Table | Chart]:
    ladders = {data: time_ladder(benchmark, data) for data in ("random", "text", "equal")}
    yield Table(
        "histogram-ladder",
        ["µs for 2^28 bytes", *ladders],
        [
            [name, *(format_microseconds(ladder[name]) for ladder in ladders.values())]
            for name in ladders["random"]
        ],
    )
    title = f"Histogram of 2^28 random bytes, GB/s, on {benchmark.device}"
    bars = ladders["random"] | {"CUB": benchmark.time_cub("histogram", LARGE_SIZE)}
    yield draw_bar_chart("histogram-ladder", title, LARGE_SIZE / 1e9, bars)

    seconds_by_size = {size: benchmark.time_variant(SAMPLE, "banked", size) for size in SIZES}
    seconds_by_size[LARGE_SIZE] = ladders["random"]["banked"]
    yield Table(
        "histogram-sizes",
        ["random bytes", *COMPARISON_HEADER],
        [
            format_comparison(format_size(size), seconds, benchmark.time_cub("histogram", size))
            for size, seconds in seconds_by_size.items()
        ],
    )
