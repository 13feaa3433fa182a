"""Finds a named region of a C or GLSL source, which needs no markers for it.

name      the function or struct of that name, without the comment above it
"text"    the line with that text, and the rest of any block or statement that it opens
A .. B    from the start of one region to the end of another
"""

import re
from textwrap import dedent

REGION = r'"[^"]+"|[^\s"]+'


def find_unique_line(lines: list[str], name: str, pattern: str) -> int:
    indices = [i for i, line in enumerate(lines) if re.search(pattern, line)]
    if len(indices) != 1:
        raise LookupError(f"{name} is on {len(indices)} lines, and must be on one")
    return indices[0]


def find_region(lines: list[str], name: str) -> tuple[int, int]:
    """The half-open range of the region's line indices."""
    definition = rf"^\w[^(=]*\b{re.escape(name)}(\(.*[^;]| \{{)$"
    start = find_unique_line(lines, name, re.escape(name[1:-1]) if name[0] == '"' else definition)
    depth = 0
    for end in range(start, len(lines)):
        code = lines[end].partition("//")[0].rstrip()
        depth += sum(map(code.count, "({")) - sum(map(code.count, ")}"))
        if depth <= 0 and not code.endswith("="):
            return start, end + 1
    raise LookupError(f"{name} opens a block that does not end")


def extract_regions(source: str, names: str) -> str:
    """The regions in `names`, with an empty line between regions that are not adjacent."""
    lines = source.splitlines()
    text, previous_end = "", None
    for first, last in re.findall(rf"({REGION})(?: \.\. ({REGION}))?", names):
        start, end = find_region(lines, first)[0], find_region(lines, last or first)[1]
        if end <= start:
            raise LookupError(f"{last} comes before {first}")
        if previous_end not in (None, start):
            text += "\n"
        text += dedent("\n".join(lines[start:end]) + "\n")
        previous_end = end
    return text or source
