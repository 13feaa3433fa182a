"""Runs compare.py on mock benchmark programs, and on a copy of the pages that it rewrites."""

import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from figures.processes import SAMPLES

ROOT = Path(__file__).resolve().parents[2]
PAGES = ["README.md", "docs/performance.md"]
VARIANTS = {
    "02-shared-memory": "copy global-atomics banked",
    "03-game-of-life": "copy packed registers",
    "04-prefix-sum": "copy many-items fallback",
    "05-counting-sort": "copy masked stable prefetched",
    "06-radix-sort": "copy one-bit onesweep",
    "07-work-graph": "per-pixel readback indirect queue",
    "helper_bench": "submit-only plain helper",
    "cub_peer": "CUB",
    "life_peer": "peer",
}
# The nth variant of a program takes n milliseconds.
MOCK_PROGRAM = """#!/bin/sh
n=0
for variant in %s; do
    n=$((n + 1))
    printf '{"variant": "%%s", "device": "Mock GPU", "check": "full", ' $variant
    printf '"model_seconds": %%se-3, "bottleneck": "DRAM", ' $n
    printf '"seconds": %%se-3, "items_per_second": %%se12, "note": "native 4 items"}\\n' $n $n
done
"""


class CompareTest(unittest.TestCase):
    def setUp(self) -> None:
        self.root = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (self.root / "docs/images").mkdir(parents=True)
        (self.root / "build").mkdir()
        for page in PAGES:
            text = (ROOT / page).read_text("utf-8")
            text = re.sub(
                r"(<!-- [a-z-]+ -->\n)\n\|.*?(<!-- end -->)", r"\1STALE\2", text, flags=re.S
            )
            (self.root / page).write_text("Mock GPU\n" + text, "utf-8")
        for program in {*SAMPLES, *VARIANTS}:
            self.write_program(program, MOCK_PROGRAM % VARIANTS.get(program, ""))

    def write_program(self, name: str, script: str) -> None:
        (self.root / "build" / name).write_text(script, "utf-8")
        (self.root / "build" / name).chmod(0o755)

    def read_page(self, page: str) -> str:
        return re.sub(" +", " ", (self.root / page).read_text("utf-8"))

    def run_compare(self, expected_status: int, *arguments: str) -> str:
        """Returns standard error."""
        command = [sys.executable, str(ROOT / "tests/peers/compare.py"), "--root=.", *arguments]
        process = subprocess.run(
            command, cwd=self.root, capture_output=True, text=True, check=False
        )
        self.assertEqual(process.returncode, expected_status, process.stderr)
        return process.stderr

    def test_writes_every_figure_from_saved_results(self) -> None:
        self.run_compare(0, "--save=first.json", "histogram", "life", "scan", "processes")
        self.run_compare(
            0, "--save=second.json", "counting_sort", "radix_sort", "work_graph", "helper"
        )
        shutil.rmtree(self.root / "build")
        self.run_compare(0, "--load=first.json", "--load=second.json", "--write")

        readme, performance = map(self.read_page, PAGES)
        self.assertIn("| histogram of 2^28 bytes | 3,000 µs | CUB: 1,000 µs |", readme)
        self.assertIn("| 3.00 × 10^12 | fast-game-of-life: 1.00 × 10^12 |", readme)
        self.assertIn("| masked | no | 2,000 | 0.50 × |", performance)
        self.assertEqual(
            re.findall(r"([a-z-]+) -->\nSTALE", readme + performance), ["default-runs-cpu"]
        )
        charts = {path.name for path in (self.root / "docs/images").iterdir()}
        ladders = {path.name for path in (ROOT / "docs/images").glob("*-ladder.svg")}
        self.assertEqual(charts, ladders | {"scan-sizes.svg"})
        self.assertIn(
            "the loaded results lack: helper_bench", self.run_compare(1, "--load=first.json")
        )

    def score_model(self, expected_status: int) -> str:
        """Returns standard output."""
        script = ROOT / "tests/peers/score_model.py"
        command = [sys.executable, str(script), "--load=gpu.json", "--build=build"]
        process = subprocess.run(
            command, cwd=self.root, capture_output=True, text=True, check=False
        )
        self.assertEqual(process.returncode, expected_status, process.stderr)
        return process.stdout

    def test_scores_the_model_from_saved_results(self) -> None:
        sections = ["histogram", "life", "scan", "counting_sort", "radix_sort", "work_graph"]
        self.run_compare(0, "--save=gpu.json", *sections)
        # Three variants make 3 pairs. Four make 5, since 4 ms and 3 ms are too close.
        self.assertIn("in the right order: 38 (100.0%)", self.score_model(0))
        self.write_program("02-shared-memory", MOCK_PROGRAM % "banked global-atomics copy")
        output = self.score_model(1)
        self.assertIn("in the right order: 29 (76.3%)", output)
        self.assertIn("speed-up within 2 ×: 29 (76.3%)", output)

    def test_continues_after_a_failed_section(self) -> None:
        self.write_program("helper_bench", "#!/bin/sh\necho wrong result >&2; exit 1\n")
        (self.root / "build/life_peer").unlink()
        self.assertIn("status 1:\nwrong result", self.run_compare(1, "--write", "helper", "readme"))
        self.assertIn("fast-game-of-life: not measured", self.read_page("README.md"))

    def test_refuses_figures_from_another_device(self) -> None:
        self.write_program(
            "helper_bench", (MOCK_PROGRAM % VARIANTS["helper_bench"]).replace("Mock", "Other")
        )
        self.assertIn(
            "does not name the device Other GPU", self.run_compare(1, "--write", "helper")
        )
        self.assertIn("helper-overhead -->\nSTALE", self.read_page("docs/performance.md"))


if __name__ == "__main__":
    unittest.main()
