"""What the steps of the PDF reader exchange. Lengths are in points; text runs along x and lines follow along y."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from muncoda.loader.reading.formats.pdf.grids import Grid

BULLETS = "•◦▪▫■□●○◆◇♦❖►▶▸➢➤➔→⇒✓✔√‣⁃∙·"

# What opens a list item or a numbered heading. A sign always does; a number or dash may also open a wrapped line.
MARKER = re.compile(
    rf"[{BULLETS}]|(?:[-–—−*o§]|\(?(?:\d{{1,3}}|[a-zA-Z]|[ivx]{{2,5}}|[IVX]{{2,5}})[.)]|\[\d{{1,3}}\]"
    r"|\d{1,2}(?:\.\d{1,2}){1,4}\.?(?! [a-z]))(?: |$)|（[一二三四五六七八九十]+）|[一二三四五六七八九十]+、"
)

_STOPS = frozenset(".!?:。！？：؟।")
_CLOSERS = "\"'”’»)]）」"


@dataclass(slots=True)
class Line:
    """Words on one baseline, within one column or cell."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    bold: bool
    marked: bool = False  # it opened with a raised footnote mark, which is not in the text
    entry: bool = False  # it ends an entry in a table of contents


@dataclass(slots=True)
class Page:
    """A page, turned so that most of its text is upright, and mirrored when that text runs from right to left."""

    number: int  # from 1
    width: float
    height: float
    lines: list[Line] = field(default_factory=list)  # in the order that they were drawn
    turned: list[Line] = field(default_factory=list)  # at an angle to the rest, each in its own frame
    recognised: bool = False  # the text is an invisible layer over a scan
    grids: list[Grid] = field(default_factory=list)  # of its ruled tables
    found: list[str] = field(default_factory=list)  # the longer lines as MuPDF gave them, to check that none is lost

    def text(self) -> str:
        return "\n".join([line.text for line in self.lines + self.turned])


class Cell(NamedTuple):
    """A table's cell, with its lines joined."""

    left: float
    text: str


@dataclass(slots=True)
class Stack:
    """Evenly spaced lines, one below another: one or more paragraphs."""

    lines: list[Line]
    left: float
    right: float
    top: float
    bottom: float
    column: int = 0  # changes wherever the eye must jump
    cell: bool = False
    row: Sequence[Cell] = ()  # if the stack is a whole row of a table


class Margin(NamedTuple):
    """Where lines wrap, and how far short of it a line may stop and still have wrapped."""

    right: float
    words: float = 1.2  # times the width of the next line's first word
    share: float = 0.1  # of the line's measure, besides; these defaults allow for any way of setting

    def wraps(self, line: Line, following: Line) -> bool:
        """Whether a line ended for lack of room, and not because its paragraph did."""
        words = self.words if " " in line.text else max(self.words, 1.2)  # a lone word is not stretched
        return self.right - line.right < words * first_word(following) + self.share * (self.right - line.left)


@dataclass(slots=True)
class Paragraph:
    """A paragraph, or the part of one that stands in one column of one page."""

    lines: list[Line]
    page: int
    column: int
    margin: float  # where its lines wrap
    kind: str
    row: Sequence[Cell] = ()


def first_word(line: Line) -> float:
    """Roughly the width of a line's first word with a space. Chinese and Japanese break anywhere."""
    letters = 2 if line.text[0] > "\u2e80" else len(line.text.partition(" ")[0])
    return (letters + 1) * (line.right - line.left) / len(line.text)


def ends_sentence(text: str) -> bool:
    return text.rstrip(_CLOSERS)[-1:] in _STOPS


def same_size(one: Line, other: Line) -> bool:
    return abs(one.size - other.size) <= 0.07 * one.size
