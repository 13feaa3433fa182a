"""The helper against plain Vulkan calls."""

from collections.abc import Iterator

from benchmark import Benchmark
from tables import (
    Table,
    format_number,
    format_ratio,
)

JOBS = {
    "dispatches": "10,000 dependent dispatches",
    "upload": "1 GiB upload",
    "read-back": "1 GiB read-back",
}
VARIANTS = ["helper", "plain", "submit-only"]


def generate_figures(benchmark: Benchmark) -> Iterator[Table]:
    rows = []
    for job, label in JOBS.items():
        seconds = benchmark.time_variants("helper_bench", "--job", job, "--size", 1 << 28)
        milliseconds = [format_number(seconds[variant] * 1e3) for variant in VARIANTS]
        rows.append([label, *milliseconds, format_ratio(seconds["plain"] / seconds["helper"])])
    yield Table("helper-overhead", ["ms", *VARIANTS, "helper against plain"], rows)
