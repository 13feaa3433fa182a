"""Runs the benchmark programs, and stores their reports so that each command runs only once."""

import argparse
import json
import os
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

Row = dict[str, Any]  # one line of a program's --json report
Results = dict[str, list[Row]]  # by command line


class BenchmarkError(Exception):
    pass


def load_results(path: str) -> Results:
    """The argparse type of a file that --save wrote."""
    if not Path(path).is_file():
        raise argparse.ArgumentTypeError(f"{path}: no such file")
    return dict(json.loads(Path(path).read_text("utf-8")))


class Benchmark:
    """A source of measurements: `results` if it has them, or else the programs.

    With `program_directory` None, nothing is run. `save_path` is rewritten after each command, so
    that an interrupted run loses only that command.
    """

    def __init__(
        self, program_directory: Path | None, results: Results, save_path: Path | None
    ) -> None:
        self.program_directory = program_directory
        self.results = results
        self.save_path = save_path
        self.device = ""  # of the latest report from a sample

    def get_rows(self, sample: str, *arguments: object) -> list[Row]:
        """The report of a sample's --bench, without the variants that the device skipped."""
        rows = self.get_report(sample, "--bench", "--json", *arguments)
        self.device = rows[0]["device"]
        return [row for row in rows if row["check"] != "skipped"]

    def time_variants(self, sample: str, *arguments: object) -> dict[str, float]:
        """Seconds by variant, including "copy" if the sample times the copy kernel."""
        return {row["variant"]: row["seconds"] for row in self.get_rows(sample, *arguments)}

    def time_variant(self, sample: str, variant: str, size: int, *arguments: object) -> float:
        return self.time_variants(sample, "--variant", variant, "--size", size, *arguments)[variant]

    def time_cub(self, algorithm: str, size: int) -> float:
        return float(self.get_report("cub_peer", algorithm, size)[0]["seconds"])

    def time_process(self, sample: str) -> Row:
        """Wall-clock seconds of a default run, with an "empty" and a "filled" shader cache."""

        def measure() -> list[Row]:
            seconds = {}
            with tempfile.TemporaryDirectory() as cache_directory:
                for cache_state in ("empty", "filled"):
                    start_time = time.perf_counter()
                    self._run_program(
                        [sample],
                        MESA_SHADER_CACHE_DIR=cache_directory,
                        __GL_SHADER_DISK_CACHE_PATH=cache_directory,
                    )
                    seconds[cache_state] = time.perf_counter() - start_time
            return [seconds]

        return self._get_or_measure(sample, measure)[0]

    def has_program(self, program: str) -> bool:
        if self.program_directory:
            return (self.program_directory / program).exists()
        return any(command_line.split()[0] == program for command_line in self.results)

    def get_report(self, *arguments: object) -> list[Row]:
        command = [str(argument) for argument in arguments]
        return self._get_or_measure(
            " ".join(command),
            lambda: [json.loads(line) for line in self._run_program(command).splitlines()],
        )

    def _get_or_measure(self, command_line: str, measure: Callable[[], list[Row]]) -> list[Row]:
        if command_line not in self.results:
            self.results[command_line] = measure()
            if self.save_path:
                self.save_path.write_text(json.dumps(self.results, indent=1), "utf-8")
        return self.results[command_line]

    def _run_program(self, command: list[str], **environment: str) -> str:
        """Returns standard output. A program that finds a wrong result exits with status 1."""
        if not self.program_directory:
            raise BenchmarkError(f"the loaded results lack: {' '.join(command)}")
        path = (self.program_directory / command[0]).resolve()
        if not path.exists():
            raise BenchmarkError(
                f"{path} is missing. Build with -DVKLADDER_PEERS=ON, or give --build."
            )
        process = subprocess.run(
            [path, *command[1:]],
            capture_output=True,
            text=True,
            check=False,
            env=os.environ | {"VKLADDER_HEADLESS": "1"} | environment,
        )
        if process.returncode != 0:
            raise BenchmarkError(
                f"{' '.join(command)} exited with status {process.returncode}:\n{process.stderr}"
            )
        return process.stdout
