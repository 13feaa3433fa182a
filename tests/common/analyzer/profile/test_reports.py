"""Tests the text, JSON and HTML reports, and the comparison with Nsight Compute."""

import html
import json
import os
import re
import shutil
import sys
import unittest
from pathlib import Path
from typing import Any
from unittest import mock

from profiling import BUILD_DIRECTORY, PROFILED_PROGRAM, REFLECTION, ROOT, ProfileTest

CHROMIUM = shutil.which(os.environ.get("CHROMIUM", "chromium"))
COMMENT = "// </script><img src=x> <!-- \"double\" 'single' \\ &amp; é\ttab"
SHADER = f"""#version 450
layout(local_size_x = 32) in;
layout(binding = 0) buffer Words {{ uint words[1024]; }};
shared uint tile[32][32];
void main() {{
    uint i = gl_LocalInvocationIndex;
    for (uint column = 0; column < 32; column++) {{
        tile[i][column] = tile[i][0]; {COMMENT}
    }}
    words[32 * i] = tile[0][i];
}}
"""
CONFLICT_LINE, STORE_LINE = 8, 10


class ReportsTest(ProfileTest):
    def read_page_data(self) -> dict[str, Any]:
        page = (self.directory / "profile.html").read_text("utf-8")
        self.assertNotRegex(page, r"<(script|link|img)[^>]*(src|href)=")
        data = page.partition('<script type="application/json" id="profile">')[2].partition("<")[0]
        return json.loads(data)

    def read_kernel(self, name: str) -> dict[str, Any]:
        (kernel,) = [item for item in self.read_page_data()["kernels"] if name in item["name"]]
        return kernel

    def profile_shader(self, path: str) -> str:
        (self.directory / path).parent.mkdir(exist_ok=True)
        (self.directory / path).write_text(SHADER, "utf-8")
        return self.run_profiler(REFLECTION, path, "--size", "2048")

    def test_names_the_bottleneck_and_its_lesson(self) -> None:
        text = self.profile_shader("tile.comp")
        self.assertRegex(
            text, r"\ntile.comp, 1 dispatch: \d+% of the time, bound by bank conflicts"
        )
        self.assertRegex(
            text,
            rf"\ntile.comp:{CONFLICT_LINE}: .* bound by bank conflicts\n +tile\[i\]\[column\] = "
            r".*\n.* 4096 +131k +127k ",
        )
        self.assertRegex(text, r"\nbank conflicts: .*\n +/.*/docs/slides/02-shared-memory.md#")
        lines = self.read_lines("tile.comp")
        self.assertEqual(lines[STORE_LINE]["bottleneck"], "uncoalesced access")
        kernel = self.read_kernel("tile.comp")
        line_seconds = sum(line["modelled_seconds"] for line in lines.values())
        self.assertAlmostEqual(line_seconds / kernel["modelled_seconds"], 1, places=4)
        (store,) = [line for line in kernel["lines"] if line["line"] == STORE_LINE]
        (access,) = [access for access in store["accesses"] if access["variable"] == "words"]
        self.assertEqual(access["addresses"], [str(128 * lane) for lane in range(32)])

    def test_links_to_existing_lessons(self) -> None:
        source = (ROOT / "common/analyzer/report/diagnosis.c").read_text("utf-8")
        links = re.findall(r'"(\S+\.md)#(\S+)"', source)
        self.assertGreater(len(links), 5)
        for page, anchor in links:
            headings = re.findall(r"^#+ (.*)", (ROOT / page).read_text("utf-8"), re.MULTILINE)
            anchors = [re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-") for text in headings]
            self.assertIn(anchor, anchors, page)

    def test_escapes_paths_and_source_text(self) -> None:
        stem = 'a</script>"quoted" \\ \t\x1b '
        text = self.profile_shader(stem + os.fsdecode(b"\xff" * 4) + ".comp")
        self.assertNotIn("\x1b", text)
        (line,) = [item for item in self.read_objects() if item["bank_conflicts"]]
        self.assertRegex(line["file"], f"^{re.escape(stem)}\ufffd{{4}}")
        self.profile_shader(stem + ".comp")
        self.assertIn(SHADER, self.read_page_data()["texts"])

    @unittest.skipUnless(CHROMIUM, "needs Chromium")
    def test_draws_the_page(self) -> None:
        self.profile_shader('a</script><img src="x">.comp')
        index = self.read_page_data()["kernels"].index(self.read_kernel("<img"))
        options = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run"]
        options += [
            "--disable-sync",
            "--disable-background-networking",
            "--disable-component-update",
        ]
        options += ["--no-sandbox"] if os.geteuid() == 0 else []  # root cannot have one
        options += [f"--user-data-dir={self.directory}/browser", "--dump-dom"]
        address = f"{(self.directory / 'profile.html').as_uri()}#{index + 1}"
        page = self.run_command(CHROMIUM, *options, address).stdout
        content = page.partition("<main>")[2].partition("</main>")[0]
        self.assertIn(html.escape(COMMENT, quote=False), content)
        self.assertIn('script&gt;&lt;img src="x"&gt;.comp:8', content)
        self.assertIn('class="roof"', content)
        self.assertEqual(content.count('class="conflict"'), 2 * 31)  # the read and the write
        self.assertIn("word 992, in bank 0: invocation 31<", content)

    def test_reads_the_source_file_or_names_the_instruction(self) -> None:
        source = SHADER.replace(COMMENT, "")
        (self.directory / "tile.comp").write_text(source, "utf-8")
        self.run_command("glslangValidator", "-V", "-g", "tile.comp", "-o", "embedded.spv")
        self.run_command("glslangValidator", "-V", "tile.comp", "-o", "stripped.spv")
        assembly = self.run_command("spirv-dis", "embedded.spv").stdout
        assembly = re.sub(r'(OpSource GLSL 450 %\w+) "(\\.|[^"\\])*"', r"\1", assembly, flags=re.S)
        (self.directory / "lines.spvasm").write_text(assembly, "utf-8")
        self.run_command("spirv-as", "--target-env", "spv1.0", "lines.spvasm", "-o", "lines.spv")
        (self.directory / "tile.comp").write_text(source + "// edited\n", "utf-8")
        for binary, expected in [("embedded.spv", source), ("lines.spv", source + "// edited\n")]:
            self.run_profiler(REFLECTION, binary, "--size", "32")
            self.assertIn(expected, self.read_page_data()["texts"])

        self.assertRegex(
            self.run_profiler(REFLECTION, "stripped.spv", "--size", "32"), r", instruction \d+: "
        )
        conflicts = [item for item in self.read_objects() if item["bank_conflicts"]]
        self.assertEqual([item["line"] for item in conflicts], [0, 0])
        self.assertEqual(len({item["instruction"] for item in conflicts}), 2)

    def test_lists_only_the_costliest_dispatches(self) -> None:
        self.run_profiler(PROFILED_PROGRAM, "100")
        kernel = self.read_kernel("resources.comp")
        self.assertEqual((kernel["dispatch_count"], kernel["global_requests"]), (100, 4 * 101))
        numbers = [dispatch["number"] for dispatch in kernel["dispatches"]]
        self.assertEqual([number - numbers[1] for number in numbers], [49, *range(15)])

    def test_merges_processes_and_survives_a_signal(self) -> None:
        with mock.patch.dict(os.environ, VKLADDER_PROFILE_QUIET="1"):
            script = '"$0" 1 & "$0" 1; wait; exec "$0" 1 kill'
            text = self.run_profiler("sh", "-c", script, PROFILED_PROGRAM, status=128 + 15)
        self.assertNotIn("Hottest lines", text)
        requests = [line["global_requests"] for line in self.read_lines("resources.comp").values()]
        self.assertEqual(max(requests), 3)

    def test_keeps_the_old_files_if_a_write_fails(self) -> None:
        (self.directory / "profile.json").write_text("old")
        text = self.run_profiler("--html", "/dev/full", PROFILED_PROGRAM, "1", status=1)
        self.assertIn("cannot write /dev/full", text)
        text = self.run_profiler("--html", "missing/page.html", "touch", "started", status=2)
        self.assertIn("its directory does not exist", text)
        self.run_profiler("./missing-program", status=127)
        self.assertEqual([path.name for path in self.directory.iterdir()], ["profile.json"])
        self.assertEqual((self.directory / "profile.json").read_text(), "old")

    def write_mock(self, name: str, script: str) -> None:
        (self.directory / name).write_text(f"#!/bin/sh\n{script}\n")
        (self.directory / name).chmod(0o755)

    def test_compares_with_a_mock_of_nsight_compute(self) -> None:
        script = ROOT / "tests/peers/nsight.py"
        command: list[str | Path] = [sys.executable, "-B", script, "--build", BUILD_DIRECTORY]
        ours = json.loads(self.run_command(*command, "--only=ours", "--save=ours.json").stdout)
        self.assertEqual((ours["global_misaligned"], ours["shared_column"]), (128 * 5, 128 * 32))
        twins = (script.parent / "access_patterns.cu").read_text("utf-8")
        self.assertEqual(re.findall(r"^\w+_PATTERN\((\w+)\)", twins, re.MULTILINE), list(ours))

        rows = ["==PROF== Connected", '"ID","Kernel Name","Metric Name","Metric Value"']
        for pattern, count in {**ours, "global_coalesced": 1024}.items():
            unit = "t_sectors_pipe_lsu" if "global" in pattern else "data_pipe_lsu_wavefronts"
            rows.append(f'"0","{pattern}","l1tex__{unit}_mem_{pattern[:6]}_op_ld.sum","{count:,}"')
        self.write_mock("nvcc", "")
        self.write_mock("ncu", "cat <<END\n" + "\n".join(rows) + "\nEND")
        with mock.patch.dict(os.environ, PATH=f"{self.directory}:{os.environ['PATH']}"):
            table = self.run_command(*command, "--load=ours.json", status=1).stdout
        self.assertRegex(table, r"global_coalesced .* 512 \| +1,024 \| +-50.0%")
        self.assertIn(f"{len(ours)} patterns: {len(ours) - 1} equal", table)


if __name__ == "__main__":
    unittest.main()
