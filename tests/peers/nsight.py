#!/usr/bin/env python3
"""Compares vkladder-profile's sectors and wavefronts with Nsight Compute's, on CUDA twins.

Our counts need the built project and any Vulkan device. Nsight's need nvcc, ncu and an NVIDIA GPU.
So that these can be two machines, either side can be saved and loaded.
"""

import argparse
import csv
import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from tables import Table

SCRIPT_DIRECTORY = Path(__file__).resolve().parent
SHADER = SCRIPT_DIRECTORY / "access_patterns.comp"
INVOCATION_COUNT = 4096  # as in both sources
TOLERANCE = 0.05
SIDES = ["ours", "nsight"]
# By the first word of a pattern's name: our counter, and the metrics that add up to it.
COUNTERS = {"global": "global_sectors", "shared": "shared_wavefronts"}
METRICS = {
    "global": [
        f"l1tex__t_sectors_pipe_lsu_mem_global_op_{name}.sum"
        for name in ["ld", "st", "atom", "red"]
    ],
    "shared": [
        f"l1tex__data_pipe_lsu_wavefronts_mem_shared_op_{name}.sum" for name in ["ld", "st", "atom"]
    ],
}

Counts = dict[str, int]  # by pattern


class ComparisonError(Exception):
    pass


def run_command(*command: str | Path) -> str:
    """Returns standard output."""
    try:
        process = subprocess.run(command, capture_output=True, text=True, check=False)
    except OSError as error:
        raise ComparisonError(f"cannot run {command[0]}: {error.strerror}") from error
    if process.returncode != 0:
        output = (process.stdout + process.stderr)[-2000:]
        raise ComparisonError(f"{command[0]} exited with status {process.returncode}:\n{output}")
    return process.stdout


def get_space(pattern: str) -> str:
    return pattern.partition("_")[0]


def count_with_profiler(build: Path, directory: Path) -> Counts:
    """One dispatch runs every pattern, and a line's counts belong to the function that holds it."""
    report = directory / "profile.json"
    program: list[str | Path] = [build / "09-reflection", SHADER, "--size", str(INVOCATION_COUNT)]
    run_command(build / "vkladder-profile", "--json", report, *program)
    lines = {line["line"]: line for line in map(json.loads, report.read_text("utf-8").splitlines())}
    counts: Counts = {}
    pattern = None
    for number, text in enumerate(SHADER.read_text("utf-8").splitlines(), 1):
        if match := re.match(r"void ((global|shared)_\w+)", text):
            pattern = match[1]
            counts[pattern] = 0
        elif pattern and number in lines:
            counts[pattern] += lines[number][COUNTERS[get_space(pattern)]]
    return counts


def count_with_nsight(_build: Path, directory: Path) -> Counts:
    program = directory / "access_patterns"
    run_command("nvcc", "-O3", "-arch=native", "-o", program, SHADER.with_suffix(".cu"))
    metrics = ",".join(METRICS["global"] + METRICS["shared"])
    options = ["--clock-control", "none", "--csv", "--print-units", "base", "--metrics", metrics]
    output = run_command("ncu", *options, program)
    counts: Counts = {}
    for row in csv.DictReader(line for line in output.splitlines() if line.startswith('"')):
        pattern, value = row["Kernel Name"].partition("(")[0], row["Metric Value"].replace(",", "")
        if row["Metric Name"] in METRICS[get_space(pattern)]:
            if not re.fullmatch(r"[\d.]+", value):
                raise ComparisonError(f"ncu reports {value} for {row['Metric Name']}")
            counts[pattern] = counts.get(pattern, 0) + round(float(value))
    if not counts:
        raise ComparisonError(f"ncu reported no metrics:\n{output[-2000:]}")
    return counts


def print_comparison(ours: Counts, nsight: Counts) -> bool:
    """Returns whether every pattern is within TOLERANCE."""
    if ours.keys() != nsight.keys():
        raise ComparisonError(f"only one side has {', '.join(sorted(ours.keys() ^ nsight.keys()))}")
    errors = {pattern: ours[pattern] / max(nsight[pattern], 1) - 1 for pattern in ours}
    rows = [
        [
            pattern,
            COUNTERS[get_space(pattern)].partition("_")[2],
            f"{ours[pattern]:,}",
            f"{nsight[pattern]:,}",
            f"{error:+.1%}" if error else "equal",
        ]
        for pattern, error in errors.items()
    ]
    header = ["pattern", "counter", "ours", "Nsight Compute", "difference"]
    print(Table("nsight", header, rows).format_markdown())
    equal_count = sum(error == 0 for error in errors.values())
    close_count = sum(abs(error) <= TOLERANCE for error in errors.values())
    print(f"{len(ours)} patterns: {equal_count} equal, {close_count} within {TOLERANCE:.0%}")
    return close_count == len(ours)


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=SIDES, help="count one side, and print it as JSON")
    parser.add_argument(
        "--build",
        type=Path,
        default=SCRIPT_DIRECTORY.parents[1] / "build",
        metavar="DIR",
        help="the directory of the programs; default: this project's build/",
    )
    parser.add_argument("--load", type=Path, metavar="FILE", help="use the sides that were saved")
    parser.add_argument("--save", type=Path, metavar="FILE", help="save the counts as JSON")
    options = parser.parse_args()
    if options.load and not options.load.is_file():
        parser.error(f"--load {options.load}: no such file")
    return options


def main() -> int:
    options = parse_options()
    results = json.loads(options.load.read_text("utf-8")) if options.load else {}
    counters = {"ours": count_with_profiler, "nsight": count_with_nsight}
    try:
        for side in [options.only] if options.only else SIDES:
            if side not in results:
                with tempfile.TemporaryDirectory() as directory:
                    results[side] = counters[side](options.build.resolve(), Path(directory))
            if options.save:
                options.save.write_text(json.dumps(results, indent=1) + "\n", "utf-8")
        if options.only:
            print(json.dumps(results[options.only], indent=1))
            return 0
        return 0 if print_comparison(results["ours"], results["nsight"]) else 1
    except ComparisonError as error:
        print(f"nsight.py: {error}", file=sys.stderr)
        return 1


if __name__ == "__main__":
    sys.exit(main())
