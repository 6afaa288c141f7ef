"""A table's texts as lines that fit the terminal."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping

import click

_PROSE = 45  # a column with longer text than this goes on lines of its own when the table is too wide
_INDENT = "    "


def laid_out(cells: Mapping[str, list[str]], numeric: Collection[str], room: int) -> str:
    """Columns side by side under their names. No text is cut: long text moves below its row."""
    columns = {name: [name, *own] for name, own in cells.items()}
    below = _too_wide(columns, room)
    beside = [_padded(own, name in numeric) for name, own in columns.items() if name not in below]
    header, *rows = ("  ".join(row).rstrip() for row in zip(*beside, strict=True))
    lines = [click.style(header, underline=True)]
    for number, row in enumerate(rows):
        lines.append(row)
        for name in below:
            if text := cells[name][number]:
                lines += wrapped(f"{name}: {text}" if len(below) > 1 else text, max(room - 1, 40))
    return "\n".join(lines)


def wrapped(text: str, width: int) -> list[str]:
    """Indented lines, cut at spaces or else at the width. `textwrap` would take most of a long answer's time."""
    room = width - len(_INDENT)
    return [_INDENT + line.rstrip() for line in re.findall(rf"[^ ].{{0,{room - 1}}}(?![^ ])|[^ ]{{{room}}}", text)]


def _too_wide(columns: Mapping[str, list[str]], room: int) -> list[str]:
    """The columns that go below their rows; never the first."""
    from rich.cells import cell_len

    widths = {}
    for name, own in columns.items():
        widths[name] = cell_len(max(own, key=len))
        if widths[name] <= max(room, _PROSE):  # a shorter text of wide characters may take more room
            widths[name] = max(map(cell_len, set(own)))
    if sum(widths.values()) + 2 * len(widths) <= room:
        return []
    return [name for name in list(columns)[1:] if widths[name] > _PROSE]


def _padded(texts: list[str], to_the_right: bool) -> list[str]:
    from rich.cells import cell_len

    widths = {text: cell_len(text) for text in set(texts)}
    widest = max(widths.values())
    padded = {}
    for text, width in widths.items():
        space = " " * (widest - width)
        padded[text] = space + text if to_the_right else text + space
    return [padded[text] for text in texts]
