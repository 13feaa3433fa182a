"""04-prefix-sum against CUB."""

from collections.abc import Iterator

from benchmark import Benchmark
from charts import Chart, draw_bar_chart, draw_line_chart
from tables import (
    COMPARISON_HEADER,
    Table,
    format_comparison,
    format_microseconds,
    format_percent,
    format_ratio,
    format_size,
)

SAMPLE = "04-prefix-sum"
LARGE_SIZE, MEDIUM_SIZE = 1 << 28, 1 << 26
POWERS_OF_TWO = [1 << exponent for exponent in range(16, 29, 2)]
ODD_SIZES = [3_333_331, 77_777_777]
OPERATOR_OPTIONS = [
    "--op mul",
    "--op xor",
    "--type i32 --op min",
    "--type f32",
    "--type f32 --op max",
    "--mode exclusive",
]


def time_ladder(benchmark: Benchmark) -> dict[str, float]:
    return benchmark.time_variants(SAMPLE, "--size", LARGE_SIZE, "--variant", "all,look-back")


def generate_ladder_figures(benchmark: Benchmark) -> Iterator[Table | Chart]:
    ladder = time_ladder(benchmark)
    copy_seconds = ladder.pop("copy")
    yield Table(
        "scan-ladder",
        ["variant", "µs", "of the copy", "against many-items"],
        [
            [
                name,
                format_microseconds(seconds),
                format_percent(copy_seconds / seconds),
                format_ratio(ladder["many-items"] / seconds),
            ]
            for name, seconds in ladder.items()
        ],
    )
    title = f"Prefix sum of 2^28, 10^9 values per second, on {benchmark.device}"
    ladder |= {"CUB": benchmark.time_cub("scan", LARGE_SIZE), "copy": copy_seconds}
    yield draw_bar_chart("scan-ladder", title, LARGE_SIZE / 1e9, ladder)


def generate_size_figures(benchmark: Benchmark) -> Iterator[Table | Chart]:
    runs = {
        size: benchmark.time_variants(SAMPLE, "--variant", "fallback", "--size", size)
        for size in sorted(POWERS_OF_TWO[:-1] + ODD_SIZES)
    } | {LARGE_SIZE: time_ladder(benchmark)}
    for size, run in runs.items():
        run |= {"ours": run["fallback"], "CUB": benchmark.time_cub("scan", size)}
    yield Table(
        "scan-sizes",
        ["values", *COMPARISON_HEADER, "copy, µs", "of the copy"],
        [
            [
                *format_comparison(format_size(size), run["ours"], run["CUB"]),
                format_microseconds(run["copy"]),
                format_percent(run["copy"] / run["ours"]),
            ]
            for size, run in runs.items()
        ],
    )
    title = f"Prefix sum, 10^9 values per second, on {benchmark.device}"
    series = {
        label: [size / runs[size][label] / 1e9 for size in POWERS_OF_TWO]
        for label in ("copy", "ours", "CUB")
    }
    yield draw_line_chart("scan-sizes", title, "values", POWERS_OF_TWO, series)


def measure_operators(benchmark: Benchmark) -> Table:
    rows = []
    sum_seconds = benchmark.time_variant(SAMPLE, "fallback", MEDIUM_SIZE)
    for options in OPERATOR_OPTIONS:
        seconds = benchmark.time_variant(SAMPLE, "fallback", MEDIUM_SIZE, *options.split())
        rows.append(
            [f"`{options}`", format_microseconds(seconds), format_percent(sum_seconds / seconds)]
        )
    return Table("scan-operators", ["2^26 values", "µs", "speed against the u32 sum"], rows)


def measure_reductions(benchmark: Benchmark) -> Table:
    return Table(
        "scan-reduce",
        ["values", *COMPARISON_HEADER],
        [
            format_comparison(
                format_size(size),
                benchmark.time_variant(SAMPLE, "fallback", size, "--mode", "reduce"),
                benchmark.time_cub("reduce", size),
            )
            for size in (1 << 16, 1 << 20, 1 << 24, LARGE_SIZE)
        ],
    )


def measure_sweep(benchmark: Benchmark) -> Table:
    cells: dict[str, dict[str, str]] = {}  # by tile shape, then by subgroup build
    for row in benchmark.get_rows(SAMPLE, "--size", MEDIUM_SIZE, "--sweep"):
        if row["variant"] != "copy":
            build, shape = row["note"].split(maxsplit=1)
            cells.setdefault(shape, {})[build] = format_microseconds(row["seconds"])
    builds = list(dict.fromkeys(build for by_build in cells.values() for build in by_build))
    return Table(
        "scan-sweep",
        ["µs for 2^26 values", *builds],
        [
            [shape, *(by_build.get(build, "") for build in builds)]
            for shape, by_build in cells.items()
        ],
    )


def generate_figures(benchmark: Benchmark) -> Iterator[Table | Chart]:
    yield from generate_ladder_figures(benchmark)
    yield from generate_size_figures(benchmark)
    yield measure_operators(benchmark)
    yield measure_reductions(benchmark)
    yield measure_sweep(benchmark)
