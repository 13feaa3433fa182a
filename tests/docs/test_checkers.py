"""Runs each checker on small valid and invalid projects."""

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from regions import extract_regions

SOURCE = """\
uint twice(uint x);

// Doubles.
uint twice(uint x) {
    if (x > 0) { // a stray } in a comment
        x =
            2 * x;
    }
    return x;
}

void main() {
    twice(1);
}
"""


class RegionTest(unittest.TestCase):
    def test_extracts_each_region_type(self) -> None:
        lines = SOURCE.splitlines(keepends=True)
        self.assertEqual(extract_regions(SOURCE, ""), SOURCE)
        self.assertEqual(extract_regions(SOURCE, "twice"), "".join(lines[3:10]))
        self.assertEqual(extract_regions(SOURCE, '"Doubles" .. main'), "".join(lines[2:]))
        self.assertEqual(
            extract_regions(SOURCE, '"if (x"'), "".join(line[4:] for line in lines[4:8])
        )
        self.assertEqual(
            extract_regions(SOURCE, '"x =" "twice(1)"'), "x =\n    2 * x;\n\ntwice(1);\n"
        )

    def test_rejects_missing_or_ambiguous_regions(self) -> None:
        for names in ("thrice", '"uint x"', "main .. twice"):
            self.assertRaises(LookupError, extract_regions, SOURCE, names)


class CheckerTest(unittest.TestCase):
    def setUp(self) -> None:
        temporary_directory = tempfile.TemporaryDirectory()
        self.addCleanup(temporary_directory.cleanup)
        self.root = Path(temporary_directory.name)

    def write_file(self, path: str, text: str) -> None:
        (self.root / path).parent.mkdir(parents=True, exist_ok=True)
        (self.root / path).write_text(text, encoding="utf-8")

    def assert_checker_output(
        self, expected_status: int, message: str, checker: str, *arguments: str | Path
    ) -> None:
        result = subprocess.run(
            [sys.executable, Path(__file__).with_name(checker), "--root", self.root, *arguments],
            capture_output=True,
            text=True,
            check=False,
        )
        self.assertIn(message, result.stdout, result.stderr)
        self.assertEqual(result.returncode, expected_status)

    def test_checks_snippets(self) -> None:
        self.write_file("src/a.comp", SOURCE)
        self.write_file("README.md", "Before\n```glsl src/a.comp main\n```\nAfter\n")
        self.assert_checker_output(0, "refreshed", "snippets.py", "--refresh")
        self.assertEqual(
            (self.root / "README.md").read_text(encoding="utf-8"),
            "Before\n```glsl src/a.comp main\n// src/a.comp\n"
            "void main() {\n    twice(1);\n}\n```\nAfter\n",
        )
        self.assert_checker_output(0, "1 snippets, 0 errors", "snippets.py")
        self.write_file("src/a.comp", SOURCE.replace("twice(1)", "twice(2)"))
        self.assert_checker_output(1, "README.md:2: src/a.comp main has changed", "snippets.py")
        self.write_file("src/a.comp", "")
        self.assert_checker_output(1, "main is on 0 lines", "snippets.py", "--refresh")
        self.write_file("docs/slides/a.md", "```c\nint typed_in;\n```\n")
        self.assert_checker_output(1, "name this code's source", "snippets.py")

    def test_checks_links(self) -> None:
        self.write_file(
            "docs/a b.md", "# The `gpu_open()` call\n## Again\n## Again\n```\n# Code\n```\n"
        )
        self.write_file(
            "README.md",
            "[a](docs/a%20b.md#the-gpu_open-call) [b](<docs/a b.md#again-1>)\n"
            "`f[0](x)` [c](https://example.org)\n",
        )
        self.assert_checker_output(0, "2 links, 0 errors", "links.py")
        for link, message in (
            ("![a](gone.svg)", "no such file"),
            ('<img src="gone.png">', "no such file"),
            ("[a](..)", "no such file"),
            ("[a](docs/a%20b.md#code)", "no such heading"),
        ):
            self.write_file("README.md", link)
            self.assert_checker_output(1, message, "links.py")

    def test_checks_commands(self) -> None:
        self.write_file("build/01-sample", '#!/bin/sh\nexit "$1"\n')
        (self.root / "build/01-sample").chmod(0o755)
        for status, message, commands in (
            (0, "2 commands, 0 errors", "build/01-sample \\\n  0 >made\nyes | head -n 1"),
            (0, "1 commands, 0 errors", "false # needs a display\nbuild/01-sample 2 # exits 2"),
            (0, "1 commands, 0 errors", "build/01-sample 0\nbuild/01-sample 0 # again"),
            (1, "status 3", "build/01-sample 3 # this needs no display\ntrue"),
            (1, "status 3", "build/01-sample 3 | cat"),
            (1, "failed", "build/01-sample 0 # exits 2"),
            (1, "0 commands", "./run test"),
        ):
            self.write_file("README.md", f"```sh\n{commands}\n```\n")
            self.assert_checker_output(status, message, "commands.py", self.root / "build")
        self.assertFalse((self.root / "made").exists())
        self.write_file("README.md", "```\nbuild/01-sample 0\n```\n")
        self.assert_checker_output(1, "belong in an sh block", "commands.py", self.root / "build")

    def test_checks_deck(self) -> None:
        self.write_file("docs/slides/README.md", "1. [A](a.md)\n")
        self.write_file("docs/slides/a.md", "# A\n<!--\nSay this.\n-->\n")
        self.assert_checker_output(0, "1 slides, 0 errors", "deck.py")
        self.write_file("docs/slides/a.md", "# A\n<!-- footer: A -->\n")
        self.assert_checker_output(1, "slide 1 has no notes", "deck.py")
        self.write_file("samples/01-new/main.c", "")
        self.assert_checker_output(1, "does not list 01-new.md", "deck.py")


if __name__ == "__main__":
    unittest.main()
