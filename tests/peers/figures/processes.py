"""The default run of each sample as a whole process, on the host's clock."""

from collections.abc import Iterator

from benchmark import Benchmark
from tables import (
    Table,
)

# 10-puzzles is omitted: it needs glslang at run time, which a benchmark machine may lack.
SAMPLES = [
    "00-raw-vulkan",
    "01-hello-compute",
    "02-shared-memory",
    "03-game-of-life",
    "04-prefix-sum",
    "05-counting-sort",
    "06-radix-sort",
    "07-work-graph",
    "08-shader-toy",
    "09-reflection",
]


def generate_figures(benchmark: Benchmark) -> Iterator[Table]:
    benchmark.get_rows("02-shared-memory", "--variant", "banked", "--size", 1)  # sets .device
    device_type = "cpu" if "llvmpipe" in benchmark.device else "gpu"
    header = [f"seconds on the {device_type.upper()}", *(sample[:2] for sample in SAMPLES)]
    yield Table(
        f"default-runs-{device_type}",
        header,
        [
            [
                f"{cache_state} shader cache",
                *(f"{benchmark.time_process(sample)[cache_state]:.2f}" for sample in SAMPLES),
            ]
            for cache_state in ("empty", "filled")
        ],
    )
