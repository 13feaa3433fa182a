"""Compares the profiler's counts with those that the shaders' `// expect` comments work out."""

import json
import re
import unittest

from profiling import PROFILED_PROGRAM, REFLECTION, TEST_DIRECTORY, ProfileTest


class CountsTest(ProfileTest):
    def assert_expected_counts(self, shader: str) -> None:
        lines = self.read_lines(shader)
        expectations = [
            (number, field, json.loads(value))
            for number, text in enumerate((TEST_DIRECTORY / shader).read_text().splitlines(), 1)
            for field, value in re.findall(r"(\w+)=(\S+)", text.partition("// expect")[2])
        ]
        self.assertTrue(expectations)
        for number, field, expected in expectations:
            with self.subTest(f"{shader}:{number}: {field}"):
                self.assertEqual(lines[number][field], expected)

    def check_shader(self, shader: str, size: str) -> str:
        text = self.run_profiler(REFLECTION, TEST_DIRECTORY / shader, "--size", size)
        self.assert_expected_counts(shader)
        return text

    def test_counts_global_memory(self) -> None:
        self.check_shader("global_memory.comp", "32")

    def test_counts_shared_memory(self) -> None:
        self.check_shader("shared_memory.comp", "32")

    def test_separates_divergent_lanes(self) -> None:
        self.check_shader("divergence.comp", "32")

    def test_counts_partial_warps_in_two_dimensions(self) -> None:
        self.check_shader("partial_warps.comp", "16x5")

    def test_separates_iterations_with_equal_tags(self) -> None:
        self.check_shader("many_iterations.comp", "16")

    def test_counts_images_and_device_addresses(self) -> None:
        self.run_profiler(PROFILED_PROGRAM, "1")
        self.assert_expected_counts("resources.comp")

    def test_scales_a_sampled_dispatch(self) -> None:
        text = self.check_shader("sampled.comp", str(2**20))
        self.assertIn("sampled.comp: sampled: 1 of 1 dispatches", text)
        dram_bytes = sum(line["dram_bytes"] for line in self.read_lines("sampled.comp").values())
        self.assertEqual(dram_bytes, 4 * 2**20 + 512)

    def test_reports_a_dispatch_that_exceeds_the_log(self) -> None:
        text = self.run_profiler(REFLECTION, TEST_DIRECTORY / "full_log.comp", "--size", "128")
        self.assertIn("full_log.comp: not profiled: in 1 of 1 dispatches", text)
        self.assertEqual(self.read_lines("full_log.comp"), {})


if __name__ == "__main__":
    unittest.main()
