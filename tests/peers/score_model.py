#!/usr/bin/env python3
"""Scores the cost model: the samples' --profile on this machine against times from a GPU.

Each pair of variants in one ladder whose GPU times differ by MIN_SPEEDUP or more is one case.
"""

import argparse
import itertools
import sys
from pathlib import Path
from typing import NamedTuple

from benchmark import Benchmark, BenchmarkError, load_results
from tables import Table, format_microseconds, format_percent, format_ratio

ROOT = Path(__file__).resolve().parents[2]
MIN_SPEEDUP = 1.5
MAX_SPEEDUP_ERROR = 2
MIN_ORDERED_FRACTION = 0.9


class Ladder(NamedTuple):
    sample: str
    bench_options: str  # exactly as compare.py gives them, since they name a saved result
    profile_options: str


LADDERS = [
    *(
        Ladder("02-shared-memory", f"--size {1 << 28} --data {data}", f"--data {data}")
        for data in ("random", "text", "equal")
    ),
    Ladder("03-game-of-life", "--size 16384 --generations 256", ""),
    Ladder("04-prefix-sum", f"--size {1 << 28} --variant all,look-back", ""),
    Ladder("05-counting-sort", f"--pairs --size {1 << 28}", "--pairs"),
    Ladder("06-radix-sort", f"--size {1 << 28}", ""),
    Ladder("07-work-graph", f"--workload numbers --size {1 << 22}", "--workload numbers"),
    Ladder(
        "07-work-graph",
        "--workload mandelbrot --size 8192 --iterations 4096",
        "--workload mandelbrot",
    ),
    Ladder("07-work-graph", f"--workload tree --size {1 << 20} --depth 64", "--workload tree"),
]


class Pair(NamedTuple):
    label: str
    measured_speedup: float
    modelled_speedup: float

    def is_ordered(self) -> bool:
        return self.modelled_speedup > 1

    def is_accurate(self) -> bool:
        ratio = self.modelled_speedup / self.measured_speedup
        return max(ratio, 1 / ratio) <= MAX_SPEEDUP_ERROR


def compare_ladder(ladder: Ladder, gpu: Benchmark, local: Benchmark) -> list[Pair]:
    """Prints the ladder's times, and returns its pairs."""
    gpu_rows = {
        row["variant"]: row for row in gpu.get_rows(ladder.sample, *ladder.bench_options.split())
    }
    measured: dict[str, float] = {}
    modelled: dict[str, float] = {}
    cells = []
    options = ladder.profile_options.split()
    for row in local.get_report(ladder.sample, "--profile", "--json", *options):
        name = row["variant"]
        if row["check"] != "skipped" and name in gpu_rows:
            # Life's two runs differ in their number of generations.
            scale = gpu_rows[name].get("generations", 1) / row.get("generations", 1)
            measured[name] = gpu_rows[name]["seconds"]
            modelled[name] = scale * row["model_seconds"]
            times = map(format_microseconds, (measured[name], modelled[name]))
            cells.append([name, *times, row["bottleneck"]])
    title = " ".join([ladder.sample, *options])
    print(Table(title, [title, "measured, µs", "model, µs", "bottleneck"], cells).format_markdown())
    return [
        Pair(
            f"{title}: {fast} against {slow}",
            measured[slow] / measured[fast],
            modelled[slow] / modelled[fast],
        )
        for slow, fast in itertools.permutations(measured, 2)
        if measured[slow] >= MIN_SPEEDUP * measured[fast]
    ]


def print_score(pairs: list[Pair], device: str) -> None:
    misses = [
        [pair.label, format_ratio(pair.measured_speedup), format_ratio(pair.modelled_speedup)]
        for pair in pairs
        if not (pair.is_ordered() and pair.is_accurate())
    ]
    if misses:
        print(Table("misses", ["speed-up", "measured", "model"], misses).format_markdown())
    print(f"{len(pairs)} pairs differ by {MIN_SPEEDUP} × or more on {device}")
    for label, count in (
        ("in the right order", sum(map(Pair.is_ordered, pairs))),
        (f"speed-up within {MAX_SPEEDUP_ERROR} ×", sum(map(Pair.is_accurate, pairs))),
    ):
        print(f"{label}: {count} ({format_percent(count / len(pairs))})")


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__.splitlines()[0],
        epilog=f"Exits 1 if the fraction of pairs in order is below {MIN_ORDERED_FRACTION}.",
    )
    samples = sorted({ladder.sample for ladder in LADDERS})
    parser.add_argument("samples", nargs="*", help=f"default: all of {', '.join(samples)}")
    parser.add_argument(
        "--load",
        type=load_results,
        metavar="FILE",
        action="append",
        required=True,
        help="results that compare.py --save wrote on the GPU; of several files, the last wins",
    )
    parser.add_argument(
        "--build",
        type=Path,
        metavar="DIR",
        default=ROOT / "build",
        help="the directory of the programs; default: build",
    )
    options = parser.parse_args()
    for sample in options.samples:
        if sample not in samples:
            parser.error(f"{sample} is not one of {', '.join(samples)}")
    return options


def main() -> int:
    options = parse_options()
    results = {key: rows for loaded in options.load for key, rows in loaded.items()}
    gpu, local = Benchmark(None, results, None), Benchmark(options.build, {}, None)

    exit_status = 0
    pairs = []
    for ladder in LADDERS:
        if not options.samples or ladder.sample in options.samples:
            try:
                pairs += compare_ladder(ladder, gpu, local)
            except BenchmarkError as error:  # the other ladders are independent, so they still run
                print(error, file=sys.stderr)
                exit_status = 1
    if not pairs:
        print(f"no two variants differ by {MIN_SPEEDUP} × or more", file=sys.stderr)
        return 1
    print_score(pairs, gpu.device)
    is_below_floor = sum(map(Pair.is_ordered, pairs)) < MIN_ORDERED_FRACTION * len(pairs)
    return 1 if is_below_floor else exit_status


if __name__ == "__main__":
    sys.exit(main())
