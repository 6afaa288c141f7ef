"""The columns that a docstring of `Network` defines, for the commands' help and the reference."""

from __future__ import annotations

import re

DEFINITION = re.compile(r"([a-z][a-z0-9_-]*(?:(?:, | to )[a-z0-9_-]+)*): (.*)")
_HEADING = re.compile(r"([A-Z].*):")


def column_definitions(docstring: str) -> dict[str, list[tuple[str, str]]]:
    """By heading, the lines such as "x, y: its place". A heading is a line that ends in a colon."""
    heading, found = "Columns", dict[str, list[tuple[str, str]]]()
    for line in docstring.splitlines():
        if named := _HEADING.fullmatch(line):
            heading = named[1]
        elif defined := DEFINITION.fullmatch(line):
            found.setdefault(heading, []).append((defined[1], defined[2]))
    return found
