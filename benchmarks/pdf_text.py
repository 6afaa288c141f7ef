"""python -m benchmarks.pdf_text FOLDER_OR_PDF...: the lines of PyMuPDF's plain text that our sentences lack.

A line is checked if it has six words or more and is no page furniture. It is there if most of its letters stand in our
sentences in the same order, which allows for a dropped bullet, hyphen or footnote mark. Scans have no plain text to
compare with, so nothing is recognised. The command fails if a file lacks 2% of its lines and has no warning.
"""

import os
import re
import sys
import unicodedata
from collections import defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from unittest.mock import patch

import pymupdf

from muncoda.errors import InputError
from muncoda.loader.reading.formats.extract import Options
from muncoda.loader.reading.parsing import Content, parse

WORDS = 6
TOLERATED = 0.02
EDGE = 0.15  # of the page's size: furniture stands this near to an edge
PART = 8  # letters, looked for together

_WORD = re.compile(r"[^\W\d_]+")


class Comparison(NamedTuple):
    checked: int
    lacking: list[tuple[int, str]]  # page and line
    warnings: list[str]

    @property
    def silent_loss(self) -> bool:
        return bool(self.lacking) and len(self.lacking) >= TOLERATED * self.checked and not self.warnings


def compare(path: Path) -> Comparison:
    data = path.read_bytes()
    with TemporaryDirectory() as nothing, patch.dict(os.environ, TESSDATA_PREFIX=nothing):
        file = parse(Content(path.stem, str(path), "", ".pdf", data), Options())
    # A sentence is filed under the page that it starts on, and may run on for a page or two.
    pages: defaultdict[int | None, str] = defaultdict(str)
    for text, page in zip(file.sentences.text, file.sentences.page, strict=True):
        pages[page] += _letters(text)
    lines = _plain_lines(data)
    lacking = [
        (page, line)
        for page, line in lines
        if not _mostly_in(_letters(line), "".join(pages[near] for near in range(page - 2, page + 2)))
    ]
    return Comparison(len(lines), lacking, file.warnings)


def _plain_lines(data: bytes) -> list[tuple[int, str]]:
    """Furniture is a line near an edge whose letters stand near an edge of another page too."""
    lines, near_edge = [], defaultdict(set)
    with pymupdf.open(stream=data) as document:
        for number, page in enumerate(document, 1):
            content = page.get_text("dict", flags=pymupdf.TEXTFLAGS_TEXT)
            for line in (line for block in content["blocks"] for line in block["lines"]):
                text = "".join(span["text"] for span in line["spans"]).strip()
                if sum(bool(_WORD.search(word)) for word in text.split()) >= WORDS:
                    left, top, right, bottom = line["bbox"]
                    across, down = (left + right) / 2 / content["width"], (top + bottom) / 2 / content["height"]
                    outer = min(across, 1 - across, down, 1 - down) < EDGE
                    lines.append((number, text, outer))
                    if outer:
                        near_edge[_letters(text)].add(number)
    return [(number, text) for number, text, outer in lines if not (outer and len(near_edge[_letters(text)]) > 1)]


def _letters(text: str) -> str:
    return "".join(_WORD.findall(unicodedata.normalize("NFKC", text).lower()))


def _mostly_in(line: str, text: str) -> bool:
    parts = [line[start : start + PART] for start in range(max(1, len(line) - PART + 1))]
    return sum(part in text for part in parts) >= 0.7 * len(parts)


def main(given: list[Path]) -> int:
    silent = checked = lacking = 0
    for path in [pdf for one in given for pdf in (sorted(one.rglob("*.pdf")) if one.is_dir() else [one])]:
        try:
            found = compare(path)
        except InputError as error:
            print(f"{path.name}: refused. {error}")
            continue
        verdict = "IN SILENCE" if found.silent_loss else f"{len(found.warnings)} warnings"
        print(f"{path.name}: {len(found.lacking):,} of {found.checked:,} lines lacking, {verdict}")
        for page, line in found.lacking:
            print(f"    p. {page}: {line}")
        silent, checked, lacking = silent + found.silent_loss, checked + found.checked, lacking + len(found.lacking)
    print(f"In all, {lacking:,} of {checked:,} lines are lacking. {silent} files lack {TOLERATED:.0%} with no warning.")
    return 1 if silent else 0


if __name__ == "__main__":
    sys.exit(main([Path(argument) for argument in sys.argv[1:]]))
