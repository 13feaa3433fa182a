#!/usr/bin/env python3
"""Benchmarks the samples and their peers, for the tables and charts of the docs and the README.

Each module in figures/ is a section. Its generate_figures() yields tables and charts.
"""

import argparse
import importlib
import re
import sys
import time
from pathlib import Path

from benchmark import Benchmark, BenchmarkError, load_results
from charts import Chart
from tables import Table

SCRIPT_DIRECTORY = Path(__file__).resolve().parent
SECTIONS = sorted(path.stem for path in (SCRIPT_DIRECTORY / "figures").glob("[a-z]*.py"))


def write_table(root: Path, table: Table) -> None:
    page = root / table.page
    markers = re.compile(f"(<!-- {table.name} -->\n).*?(<!-- end -->)", re.DOTALL)
    text, match_count = markers.subn(
        lambda match: f"{match[1]}\n{table.format_markdown()}\n{match[2]}", page.read_text("utf-8")
    )
    if match_count == 0:
        raise BenchmarkError(f"{page} has no marker <!-- {table.name} -->")
    page.write_text(text, "utf-8")


def write_figure(root: Path, figure: Table | Chart, device: str) -> None:
    """The page's introduction names the hardware, so figures from another device are refused."""
    page = root / "docs/performance.md"
    introduction = page.read_text("utf-8").partition("\n## ")[0]
    if device not in introduction and not figure.name.endswith("-cpu"):
        raise BenchmarkError(f"the introduction of {page} does not name the device {device}")
    if isinstance(figure, Table):
        write_table(root, figure)
    else:
        (root / "docs/images" / f"{figure.name}.svg").write_text(figure.svg, "utf-8")


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("sections", nargs="*", help=f"default: all of {', '.join(SECTIONS)}")
    parser.add_argument(
        "--root", type=Path, default=SCRIPT_DIRECTORY.parents[1], help="default: this project"
    )
    source = parser.add_mutually_exclusive_group()
    source.add_argument(
        "--build",
        type=Path,
        metavar="DIR",
        help="the directory of the programs; default: ROOT/build",
    )
    source.add_argument(
        "--load",
        type=load_results,
        metavar="FILE",
        action="append",
        default=[],
        help="run nothing, and use saved results; of several files, the last wins",
    )
    parser.add_argument("--save", type=Path, metavar="FILE", help="save the raw results as JSON")
    parser.add_argument("--write", action="store_true", help="update the pages and the charts")
    options = parser.parse_args()
    for section in options.sections:
        if section not in SECTIONS:
            parser.error(f"{section} is not one of {', '.join(SECTIONS)}")
    return options


def main() -> int:
    options = parse_options()
    results = {key: rows for loaded in options.load for key, rows in loaded.items()}
    program_directory = None if options.load else options.build or options.root / "build"
    benchmark = Benchmark(program_directory, results, options.save)

    exit_status = 0
    for section in options.sections or SECTIONS:
        start_time = time.monotonic()
        try:
            for figure in importlib.import_module(f"figures.{section}").generate_figures(benchmark):
                if isinstance(figure, Table):
                    print(
                        f"{figure.name}, on {benchmark.device}\n{figure.format_markdown()}",
                        flush=True,
                    )
                if options.write:
                    write_figure(options.root, figure, benchmark.device)
        except BenchmarkError as error:  # the other sections are independent, so they still run
            print(f"{section}: {error}", file=sys.stderr)
            exit_status = 1
        print(f"{section} took {time.monotonic() - start_time:.0f} s", file=sys.stderr)
    return exit_status


if __name__ == "__main__":
    sys.exit(main())
