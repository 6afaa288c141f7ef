"""A last check of the reader's own work: the lines that MuPDF found, against the text that came out."""

import re
from collections import defaultdict

from muncoda.errors import listing
from muncoda.loader.reading.formats.extract import Block
from muncoda.loader.reading.formats.pdf.page import Page

LINE_WORDS = 6  # a shorter line is not checked
TOLERATED = 0.02  # of the lines

_LETTERS = re.compile(r"[^\W\d_]+")


def warnings(pages: list[Page], blocks: list[Block], furniture: dict[int, list[str]]) -> list[str]:
    """A warning if too many lines are neither in the blocks nor among the furniture that was taken off each page."""
    texts: defaultdict[int, list[str]] = defaultdict(list)
    for block in blocks:
        for _, number in block.pages:
            texts[number].append(block.text)
    lost: list[tuple[int, str]] = []
    for page in pages:
        text = " ".join(texts[page.number] + furniture.get(page.number, []))
        lost += [(page.number, line) for line in _missing(page.found, text)]
    total = sum(len(page.found) for page in pages)
    if not lost or len(lost) < TOLERATED * total:
        return []
    numbers = listing([str(number) for number in dict.fromkeys(number for number, _ in lost)])
    return [
        f"{len(lost):,} of its {total:,} lines of text ({len(lost) / total:.0%}; p. {numbers}) were left out or broken "
        "up, because their layout was not understood. Use the original document if they matter."
    ]


def _missing(lines: list[str], text: str) -> list[str]:
    """A line's ends may lose a bullet or a hyphen, and its inside a mark or a glyph, so most of its letters will do."""
    lines = [line for line in lines if line[4:-2] not in text]
    if not lines:
        return []
    letters = "".join(_LETTERS.findall(text))
    return [line for line in lines if not _mostly_in("".join(_LETTERS.findall(line)), letters)]


def _mostly_in(line: str, text: str) -> bool:
    parts = [line[start : start + 8] for start in range(0, len(line), 8)]
    return 2 * sum(part in text for part in parts) >= len(parts)
