"""07-work-graph: the schedulers against each other, and subdivision against a per-pixel kernel."""

from collections.abc import Iterator

from benchmark import Benchmark
from charts import Chart, draw_bar_chart
from tables import (
    Table,
    format_microseconds,
    format_ratio,
    format_size,
)

SAMPLE = "07-work-graph"
SCHEDULERS = ["readback", "indirect", "queue"]
TREES = [(1 << 20, 11), (1 << 23, 13), (1 << 20, 24), (1 << 20, 64), (1 << 23, 64), (1 << 20, 256)]


def generate_figures(benchmark: Benchmark) -> Iterator[Table | Chart]:
    runs = {
        f"tree of {format_size(size)}, {depth} levels": benchmark.time_variants(
            SAMPLE, "--workload", "tree", "--size", size, "--depth", depth
        )
        for size, depth in TREES
    }
    runs["2^22 numbers"] = benchmark.time_variants(
        SAMPLE, "--workload", "numbers", "--size", 1 << 22
    )
    header = ["µs", *SCHEDULERS, "indirect against readback", "queue against indirect"]
    yield Table(
        "work-graph-schedulers",
        header,
        [
            [
                name,
                *(format_microseconds(run[scheduler]) for scheduler in SCHEDULERS),
                format_ratio(run["readback"] / run["indirect"]),
                format_ratio(run["indirect"] / run["queue"]),
            ]
            for name, run in runs.items()
        ],
    )
    title = f"Relative speed, tree of 2^20 in 64 levels, on {benchmark.device}"
    bars = {scheduler: runs["tree of 2^20, 64 levels"][scheduler] for scheduler in SCHEDULERS}
    yield draw_bar_chart("work-graph-ladder", title, bars["readback"], bars)

    run = benchmark.time_variants(
        SAMPLE, "--workload", "mandelbrot", "--size", 8192, "--iterations", 4096
    )
    yield Table(
        "work-graph-mandelbrot",
        ["variant", "µs", "against per-pixel"],
        [
            [name, format_microseconds(run[name]), format_ratio(run["per-pixel"] / run[name])]
            for name in ["per-pixel", *SCHEDULERS]
        ],
    )
