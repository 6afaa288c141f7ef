"""What a brief is made of, in any format, and how its texts are kept short."""

from __future__ import annotations

import unicodedata
from bisect import bisect_right
from itertools import accumulate
from typing import Literal, NamedTuple


class Block(NamedTuple):
    """One paragraph. Its texts are plain, and of one line."""

    kind: Literal["title", "heading", "text", "quote", "caveat"]
    text: str
    lead: str = ""  # in bold, before the text
    source: str = ""  # after a quote


class Chart(NamedTuple):
    png: bytes
    description: str


Brief = list[Block | Chart]


def one_line(text: str) -> str:
    """Without the line breaks and control characters that a format would obey or refuse."""
    return " ".join(
        "".join(" " if unicodedata.category(own) in ("Cc", "Cs", "Cn") else own for own in text).split(),
    )


def excerpt(text: str, room: int, around: int = 0) -> str:
    """The text, or the stretch of it that fits in the room of so many small letters and holds the place `around`."""
    widths = list(accumulate(map(_width, text), initial=0.0))
    if widths[-1] <= room:
        return text
    skipped = 0 if widths[around] < 0.8 * room else min(widths[around] - room / 3, widths[-1] - room)
    start, stop = bisect_right(widths, skipped) - 1, bisect_right(widths, skipped + room) - 1
    stretch = text[start:stop]
    if start and " " in stretch[: room // 4]:
        stretch = stretch.split(" ", 1)[1]
    if stop < len(text) and " " in stretch[-room // 4 :]:
        stretch = stretch.rsplit(" ", 1)[0]
    return ("… " if start else "") + stretch + (" …" if stop < len(text) else "")


def _width(character: str) -> float:
    if unicodedata.east_asian_width(character) in "WF":
        return 2.3
    return 1.5 if character.isupper() else 1 if character.isascii() else 1.25
