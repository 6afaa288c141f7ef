"""A page of a PDF as a picture, with the places of a sentence's words on it."""

from __future__ import annotations

import base64
import os
import unicodedata
from collections.abc import Sequence
from difflib import SequenceMatcher
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from muncoda.data.text import offsets_of
from muncoda.errors import InputError, NotFoundError
from muncoda.loader.reading.formats.extract import LockedError
from muncoda.loader.reading.formats.pdf.document import DAMAGED, faults, opened
from muncoda.loader.reading.formats.pdf.scans import Tesseract
from muncoda.scores.multiplex import Multiplex
from muncoda.scores.verdicts import file_of
from muncoda.study.originals import original

if TYPE_CHECKING:
    import pymupdf

_PIXELS = 1600  # along the longer side
_SHORTEST_RUN = 12  # letters; a shorter match may be chance


def marked_page(
    workspace: Path, multiplex: Multiplex, sentence: int, page: int | None, passwords: Sequence[str]
) -> dict[str, Any]:
    """The sentence's own page, unless another is asked for. A mark is left, top, right and bottom, from 0 to 1."""
    file, quote = file_of(multiplex, sentence), multiplex.text.quote(sentence)
    if quote.page is None or not file.path.lower().endswith(".pdf"):
        raise NotFoundError(f"{file.path} is no PDF, so it has no page to show.")
    number = quote.page if page is None else page
    if not 1 <= number <= (file.pages or 0):
        raise NotFoundError(f"{file.path} has no page {number}.")
    position = sentence - int(multiplex.text.file_offsets[multiplex.text.file_offsets <= sentence][-1])
    own = file.sentences
    repeats = sum(own.text[at] == quote.text and own.page[at] == number for at in range(position))
    sought = quote.text if number - quote.page in (0, 1) else ""  # a sentence may run on to the next page
    data = original(workspace, file)
    for password in (*passwords, os.environ.get("MUNCODA_PDF_PASSWORD")):
        try:
            with opened(data, password) as document:
                drawn = _drawn(document[number - 1], sought, repeats, number == quote.page, file.language)
        except LockedError:
            continue
        except faults() as error:
            raise InputError(DAMAGED) from error
        return drawn | {
            "file": file.path,
            "page": number,
            "pages": file.pages,
            "own_page": quote.page,
            "text": quote.text,
        }
    raise LockedError(f"{file.path} needs its password.")


def _drawn(page: pymupdf.Page, sought: str, repeats: int, is_own_page: bool, language: str | None) -> dict[str, Any]:
    import pymupdf

    words, area = page.get_text("words"), page.rect
    if sought and not words and (tesseract := Tesseract(language)).installed:
        words = tesseract.words(page)
    found = _found([_letters(word[4]) for word in words], _letters(sought), repeats, is_own_page)
    lines: dict[tuple[int, int], pymupdf.Rect] = {}
    for left, top, right, bottom, _, block, line, _ in (words[at] for at in found):
        box = pymupdf.Rect(left, top, right, bottom) * page.rotation_matrix
        lines[block, line] = lines.get((block, line), box) | box
    zoom = _PIXELS / max(area.width, area.height)
    picture = page.get_pixmap(matrix=pymupdf.Matrix(zoom, zoom))
    return {
        "image": "data:image/png;base64," + base64.b64encode(picture.tobytes("png")).decode(),
        "size": [picture.width, picture.height],
        "marks": [
            [b.x0 / area.width, b.y0 / area.height, b.x1 / area.width, b.y1 / area.height] for b in lines.values()
        ],
    }


def _letters(text: str) -> str:
    """Without the spaces, hyphens and ligatures in which a page differs from the sentence that was read from it."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text).casefold()))


def _found(words: list[str], sought: str, repeats: int, is_own_page: bool) -> list[int]:
    """The numbers of the words that spell the sentence; or its long runs, where something stands between them."""
    letters, starts = "".join(words), [-1]
    if not sought:
        return []
    while is_own_page and len(starts) <= repeats + 1 and (start := letters.find(sought, starts[-1] + 1)) >= 0:
        starts.append(start)
    if len(starts) > 1:
        runs = [(starts[-1], len(sought))]
    else:
        blocks = SequenceMatcher(None, sought, letters, autojunk=False).get_matching_blocks()
        long = [block for block in blocks if block.size >= _SHORTEST_RUN]
        if not is_own_page and not (long and long[-1].a + long[-1].size == len(sought) and long[0].a > 0):
            return []  # only a sentence's end can stand on the next page
        runs = [(block.b, block.size) for block in long]
    ends = offsets_of([len(word) for word in words])[1:]
    spans = [np.searchsorted(ends, [start, start + size - 1], side="right") for start, size in runs]
    return [word for first, last in spans for word in range(first, last + 1)]
