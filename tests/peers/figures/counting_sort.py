"""05-counting-sort against CUB."""

from collections.abc import Iterator

from benchmark import Benchmark
from charts import Chart, draw_bar_chart
from tables import (
    COMPARISON_HEADER,
    Table,
    format_comparison,
    format_microseconds,
    format_ratio,
    format_size,
)

SAMPLE = "05-counting-sort"
LARGE_SIZE, MEDIUM_SIZE = 1 << 28, 1 << 26
SIZES = [1 << 16, 500_009, 3_333_331, 77_777_777]
KEY_OPTIONS = [
    "--pairs",
    "--pairs --data equal",
    "--pairs --data skewed",
    "--pairs --buckets 100",
    "--pairs --buckets 50000",
    "",
]
MIN_PREFETCHED_SIZE = 1 << 21  # below this the default variant is `stable`


def time_ladder(benchmark: Benchmark) -> dict[str, float]:
    return benchmark.time_variants(SAMPLE, "--pairs", "--size", LARGE_SIZE)


def time_default_variant(benchmark: Benchmark, size: int, *options: str) -> float:
    variant = "stable" if size < MIN_PREFETCHED_SIZE else "prefetched"
    return benchmark.time_variant(SAMPLE, variant, size, *options)


def generate_figures(benchmark: Benchmark) -> Iterator[Table | Chart]:
    ladder = time_ladder(benchmark)
    copy_seconds = ladder.pop("copy")
    ladder |= {"CUB": benchmark.time_cub("sort-buckets", LARGE_SIZE), "copy": copy_seconds}
    stable_names = list(ladder)[list(ladder).index("stable") :]
    yield Table(
        "counting-ladder",
        ["variant", "stable", "µs", "against CUB"],
        [
            [
                name,
                "" if name == "copy" else "yes" if name in stable_names else "no",
                format_microseconds(seconds),
                format_ratio(ladder["CUB"] / seconds),
            ]
            for name, seconds in ladder.items()
        ],
    )
    title = f"2^28 pairs into 1,024 buckets, 10^9 per second, on {benchmark.device}"
    yield draw_bar_chart("counting-ladder", title, LARGE_SIZE / 1e9, ladder)

    yield Table(
        "counting-sizes",
        ["pairs", *COMPARISON_HEADER],
        [
            format_comparison(
                format_size(size),
                time_default_variant(benchmark, size, "--pairs"),
                benchmark.time_cub("sort-buckets", size),
            )
            for size in SIZES
        ],
    )

    yield Table(
        "counting-keys",
        [f"{format_size(MEDIUM_SIZE)} keys", "µs"],
        [
            [
                f"`{options}`" if options else "keys alone",
                format_microseconds(time_default_variant(benchmark, MEDIUM_SIZE, *options.split())),
            ]
            for options in KEY_OPTIONS
        ],
    )
