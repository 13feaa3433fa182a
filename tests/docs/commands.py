#!/usr/bin/env python3
"""Runs the `sh` blocks of the README, the lessons and the slides.

Each page gets a copy of the checkout, and each of its blocks a shell that starts there. A command
with the comment `# needs ...` is skipped, and one with `# exits N` must exit with that status.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from textwrap import dedent

from pages import (
    FENCED_BLOCK,
    create_argument_parser,
    format_location,
    is_source_directory,
    report_errors,
)

PAGE_PATTERNS = ("README.md", "samples/*/README.md", "docs/slides/*.md")
SKIPPED_COMMAND = re.compile(
    r"# needs |^\./run( test| slides)? *(#|$)"
)  # those three install packages
STATELESS_COMMAND = re.compile(
    r"(?!.*(put |[<>|]))(\w+=\S+ )*build/"
)  # a sample that uses no files

# Any failure ends the block, within a pipe too, except for SIGPIPE (141), as from `head`.
SCRIPT_PROLOGUE = """set -o pipefail
trap 'status=$?; [ $status = 141 ] || { echo "status $status: $BASH_COMMAND"; exit 1; }' ERR
"""


def copy_checkout(root: Path, build_directory: Path, destination: Path) -> None:
    """The copy's build/ holds symbolic links to the programs in `build_directory`."""
    shutil.copytree(
        root,
        destination,
        ignore=lambda directory, names: [
            name
            for name in names
            if Path(directory, name).is_dir() and not is_source_directory(name)
        ],
    )
    (destination / "build").mkdir()
    for program in build_directory.resolve().iterdir():
        if os.access(program, os.X_OK):
            (destination / "build" / program.name).symlink_to(program)


def format_script_line(command: str) -> str:
    expected = re.search(r"# exits (\d+)", command)
    if not expected:
        return command
    return f"status=0; {{ {command}\n}} || status=$?; [ $status = {expected[1]} ]"


def run_block(commands: list[str], directory: Path) -> str | None:
    """Returns None on success, or else the end of the block's output."""
    script = SCRIPT_PROLOGUE + "\n".join(map(format_script_line, commands)) + "\ntrue"
    environment = {**os.environ, "VKLADDER_HEADLESS": "1"}  # a window would block
    result = subprocess.run(
        ["bash", "-c", script],
        cwd=directory,
        env=environment,
        check=False,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    )
    if result.returncode == 0:
        return None
    return result.stdout.decode(errors="replace")[-2000:] or "failed"


def select_commands(block: re.Match[str], seen_commands: set[str]) -> Iterator[str]:
    for command in dedent(block["body"]).replace("\\\n", " ").splitlines():
        key = command.partition("#")[0].strip()
        if SKIPPED_COMMAND.search(command):
            print(f"skipped:  {command}", flush=True)
        elif key not in seen_commands:
            print(f"running:  {command}", flush=True)
            if STATELESS_COMMAND.match(command):
                seen_commands.add(key)
            yield command


def main() -> int:
    parser = create_argument_parser(__doc__)
    parser.add_argument("build", type=Path, help="the directory with the built samples")
    parser.add_argument("pages", type=Path, nargs="*", help="default: " + " ".join(PAGE_PATTERNS))
    options = parser.parse_args()

    errors, checked_count = [], 0
    seen_commands: set[str] = set()
    for page in options.pages or [
        page for glob in PAGE_PATTERNS for page in sorted(options.root.glob(glob))
    ]:
        with tempfile.TemporaryDirectory() as temporary_directory:
            checkout = Path(temporary_directory, "checkout")
            copy_checkout(options.root, options.build, checkout)
            for block in FENCED_BLOCK.finditer(page.read_text(encoding="utf-8")):
                if block["language"] == "sh":
                    commands = list(select_commands(block, seen_commands))
                    checked_count += len(commands)
                    if output := run_block(commands, checkout):
                        errors.append(
                            f"{format_location(page, block)}: this block failed:\n{output}"
                        )
                elif re.search(r"^ *(\$ )?(build/\d|\./run\b)", block["body"], re.M):
                    errors.append(f"{format_location(page, block)}: commands belong in an sh block")
    return report_errors(errors, checked_count, "commands")


if __name__ == "__main__":
    sys.exit(main())
