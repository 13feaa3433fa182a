"""The base class of the tests of vkladder-profile."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any

TEST_DIRECTORY = Path(__file__).resolve().parent
ROOT = TEST_DIRECTORY.parents[3]
BUILD_DIRECTORY = Path(os.environ["BIN"])
REFLECTION = BUILD_DIRECTORY / "09-reflection"  # runs any shader
PROFILED_PROGRAM = Path(os.environ["PROFILED_PROGRAM"])

Lines = dict[int, dict[str, Any]]


class ProfileTest(unittest.TestCase):
    def setUp(self) -> None:
        self.directory = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def run_command(
        self, *command: str | Path, status: int = 0
    ) -> subprocess.CompletedProcess[str]:
        process = subprocess.run(
            command, cwd=self.directory, capture_output=True, errors="replace", check=False
        )
        self.assertEqual(process.returncode, status, process.stderr)
        return process

    def run_profiler(self, *arguments: str | Path, status: int = 0) -> str:
        """Writes profile.json and profile.html, and returns standard error."""
        options = ["--json", "profile.json", "--html", "profile.html"]
        profiler = BUILD_DIRECTORY / "vkladder-profile"
        return self.run_command(profiler, *options, *arguments, status=status).stderr

    def read_objects(self) -> list[dict[str, Any]]:
        text = (self.directory / "profile.json").read_text("utf-8")
        return [json.loads(line) for line in text.split("\n")[:-1]]

    def read_lines(self, file_name: str) -> Lines:
        objects = [item for item in self.read_objects() if item["file"].endswith(file_name)]
        lines = {item["line"]: item for item in objects}
        self.assertEqual(len(lines), len(objects), "a line has several objects")
        return lines
