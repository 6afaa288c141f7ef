"""Arabic and Hebrew lines in the order that they are read. A PDF stores only where each glyph stands."""

import re
from dataclasses import dataclass
from typing import Any
from unicodedata import combining

from muncoda.loader.reading.formats.pdf.page import Line

_LETTERS = "\u05d0-\u05ff\u0620-\u065f\u066e-\u06ef\u06fa-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"
_LETTER = re.compile(f"[{_LETTERS}]")
_OTHER = rf"[^\W_{_LETTERS}]"
_OTHER_LETTER = re.compile(rf"[^\W\d_{_LETTERS}]")
# Numbers, and words in other scripts with the spaces between them, run left to right inside such a line.
_FORWARD = re.compile(rf"{_OTHER}(?:[.,:/-]?{_OTHER}|(?<=[A-Za-z]) (?={_OTHER})| (?=[A-Za-z]))*")
_BACKWARD = re.compile(f"[{_LETTERS}](?: ?[{_LETTERS}])*")


@dataclass(slots=True)
class _Glyph:
    left: float
    right: float
    text: str


def occurs_in(lines: list[Line]) -> bool:
    return bool(_LETTER.search("".join([line.text for line in lines if not line.text.isascii()])))


def prevails_in(lines: list[Line]) -> bool:
    return occurs_in(lines) and _prevails("".join([line.text for line in lines]))


def in_logical_order(content: dict[str, Any]) -> list[dict[str, Any]]:
    """The lines of MuPDF's character dictionary, in the shape of its text dictionary, with each row put in order."""
    rows: list[list[dict[str, Any]]] = []
    for block in content["blocks"]:
        for raw in block.get("lines", ()):
            for span in raw["spans"]:
                span["text"] = "".join([char["c"] for char in span["chars"]])
            if rows and raw["spans"] and _adjoins(rows[-1], raw):
                rows[-1].append(raw)
            elif raw["spans"]:
                rows.append([raw])
    backward_page = _prevails("".join([span["text"] for row in rows for raw in row for span in raw["spans"]]))
    return [line for row in rows for line in _ordered(row, backward_page)]


def _prevails(text: str) -> bool:
    return len(_LETTER.findall(text)) > len(_OTHER_LETTER.findall(text))


def _adjoins(row: list[dict[str, Any]], raw: dict[str, Any]) -> bool:
    span = raw["spans"][0]
    if abs(span["origin"][1] - row[0]["spans"][0]["origin"][1]) > 0.5 * span["size"]:
        return False
    left, _, right, _ = raw["bbox"]
    return any(max(left - other["bbox"][2], other["bbox"][0] - right) < 0.8 * span["size"] for other in row[-20:])


def _ordered(row: list[dict[str, Any]], backward_page: bool) -> list[dict[str, Any]]:
    spans = [span for raw in row for span in raw["spans"]]
    drawn = "".join([span["text"] for span in spans])
    if row[0]["dir"][0] < 0.9 or not _LETTER.search(drawn):
        return row
    main = max(spans, key=lambda span: len(span["text"].strip()))
    placed = _glyphs([char for span in spans for char in span["chars"]])
    if any(len(glyph.text) > 5 for glyph in placed):
        return row  # the file gives whole words for its glyphs, so their places say nothing
    glyphs = _from_the_right(placed, main["size"])
    # One character stands for each glyph, so that a ligature's letters keep their order when a run is turned round.
    outline = "".join([glyph[0] for glyph in glyphs])
    runs = _FORWARD
    if not backward_page and not _prevails(drawn):
        glyphs, outline, runs = glyphs[::-1], outline[::-1], _BACKWARD
    for run in runs.finditer(outline):
        glyphs[run.start() : run.end()] = reversed(glyphs[run.start() : run.end()])
    lefts, tops, rights, bottoms = zip(*(raw["bbox"] for raw in row), strict=True)
    box = (min(lefts), min(tops), max(rights), max(bottoms))
    return [{**row[0], "bbox": box, "spans": [{**main, "text": "".join(glyphs)}]}]


def _glyphs(chars: list[dict[str, Any]]) -> list[_Glyph]:
    """MuPDF gives a ligature's later letters no width and puts them at its right edge: before it, if it turned them."""
    glyphs: list[_Glyph] = []
    narrow = ""
    x = 0.0
    for char in chars:
        left, _, right, _ = char["bbox"]
        if right - left < 0.01 or combining(char["c"]):
            narrow, x = narrow + char["c"], left
            continue
        text = char["c"]
        if narrow and text != " " and (not glyphs or abs(right - x) < 0.5):
            text += narrow[::-1]
        elif narrow and glyphs:
            glyphs[-1].text += narrow
        glyphs.append(_Glyph(left, right, text))
        narrow = ""
    if glyphs:
        glyphs[-1].text += narrow
    return glyphs


def _from_the_right(glyphs: list[_Glyph], size: float) -> list[str]:
    glyphs = sorted(glyphs, key=lambda glyph: -glyph.left - glyph.right)
    texts: list[str] = []
    for index, glyph in enumerate(glyphs):
        if index and glyphs[index - 1].left - glyph.right > 0.17 * size:
            texts.append(" ")
        # A space that lies under a letter was only drawn there.
        inner = glyph.text == " " and 0 < index < len(glyphs) - 1
        if not (inner and glyphs[index - 1].left - glyphs[index + 1].right < 0.05 * size):
            texts.append(glyph.text)
    return texts
