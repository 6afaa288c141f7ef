"""Plain text, with a paragraph on each line or wrapped at a fixed width."""

import re
from bisect import bisect_left
from collections import Counter
from itertools import accumulate, pairwise

from muncoda.loader.reading.formats.decoding import check_parts, check_text, decode
from muncoda.loader.reading.formats.extract import Block, Extract, Options
from muncoda.loader.reading.formats.hyphens import Spellings, join_lines
from muncoda.runtime import limits

FULL = 0.75  # of the usual width; lines set in a proportional font vary that much
WIDEST = 200
HEADING_CHARACTERS = 120

_SUBTITLES = re.compile(r"\s*+(?:WEBVTT\s|(?:\d++\s++)?\d{1,2}:\d\d:\d\d[,.]\d{1,3} *--> *\d)")  # saved as text
_ITEM = re.compile(
    r"[•◦▪▫■□●○‣⁃∙·►▶➢➤✓✔\uf000-\uf0ff]|[-*+–]\s|\(?(?:\d{1,2}(?:\.\d{1,2})*|[a-z]|[ivx]{2,4})[.)]\s|\([A-Z]\)\s"
)
_STOPS = frozenset(".!?:…。！？؟۔।")
_CLOSERS = "\"'”’»)]」"
_CONTENTS = re.compile(r"(?:\. ?\. ?\. ?\.|……|\t)\s{0,9}\d{1,4}$")
_CELL_GAP = re.compile(r"\t+| \| | {3,}")
_MARK = re.compile(r"\W*\d[\W\d]*|.*\d/.*|.*/\d.*")  # "- 3 -", "11-51378 16" or "A/70/PV.24"
_PAGE = re.compile(r"[Pp]age \d+(?: ?(?:of|/) ?\d+)?")
_WORD = re.compile(r"[^\W\d_]{3}")
_DIGITS = re.compile(r"\d+")
_UNSPACED = re.compile(r"[\u3000-\u9fff\uff00-\uffef]")
_DANGLING = re.compile(r"(?<![;,]) (?:the|an?|of|in|on|at|by|for|from|with|and|or|to|that|is|are|was|were|its|our)$")


def read(data: bytes, options: Options) -> Extract:
    """The blocks of a text file."""
    return from_text(decode(data))


def from_text(text: str) -> Extract:
    """Headings, items and cells each become a block, and wrapped lines are joined across page breaks."""
    if _SUBTITLES.match(text):
        from muncoda.loader.reading.formats.subtitles import from_subtitles

        return from_subtitles(text)
    check_text(text)
    raw = text.replace("\f", "\n\n").splitlines() if "\f" in text else text.splitlines()
    numbers = [number for number, line in enumerate(raw) if line and not line.isspace()]
    lines = [raw[number].strip() for number in numbers]
    width = _wrapped_width(lines)
    furniture = _furniture(lines) if width or "\f" in text else set()
    rows = _table_rows(lines) if "\t" in text or " | " in text or "   " in text else {}
    check_parts(sum(rows.values()), limits.LINES, "cells")

    paragraphs: list[list[str]] = []
    cells: set[int] = set()
    last, page_turned = None, False
    for i, line in enumerate(lines):
        if i in furniture:
            page_turned = True
            continue
        if i in rows:
            for cell in _CELL_GAP.split(line):
                cells.add(len(paragraphs))
                paragraphs.append([cell])
            last = None
            continue
        if last is None or not (width or page_turned or line[0].islower() or numbers[i] == numbers[last] + 1):
            joined = False
        elif numbers[i] == numbers[last] + 1 and width:
            joined = _wraps(lines[last], line, width, _indent(raw[numbers[i]]) > _indent(raw[numbers[last]]))
        else:
            joined = _runs_on(paragraphs[-1], line, numbers[i] == numbers[last] + 1, page_turned, width)
        if joined:
            paragraphs[-1].append(line)
        else:
            paragraphs.append([line])
        last, page_turned = i, False

    spellings = Spellings(text)
    texts = [parts[0] if len(parts) == 1 else join_lines(parts, spellings) for parts in paragraphs]
    kinds = ["cell" if i in cells else _kind(paragraph) for i, paragraph in enumerate(texts)]
    _find_headings(texts, kinds)
    return Extract(list(map(Block, texts, kinds)))


def _ended(line: str) -> bool:
    return line[-1] in _STOPS or (line[-1] in _CLOSERS and line.rstrip(_CLOSERS)[-1:] in _STOPS)


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _wrapped_width(lines: list[str]) -> int:
    """The length of a full line if the text is wrapped, or else 0. Half of all characters are in longer lines."""
    if len(lines) < 2:
        return 0
    lengths = sorted(map(len, lines))
    totals = list(accumulate(lengths))
    width = lengths[bisect_left(totals, totals[-1] / 2)]
    unspaced = any(_UNSPACED.match(line) for line in lines[:20])
    if not (15 if unspaced else 25) <= width <= WIDEST:
        return 0
    full = [(line, below) for line, below in pairwise(lines[:400]) if FULL * width <= len(line) <= 1.5 * width]
    broken = sum(
        not _ended(line) and below[0].isalpha() and not below[0].isupper() and not _ITEM.match(below)
        for line, below in full
    )
    # Without any full stop, the lines are a list.
    return width if broken > 0.2 * len(full) and any(map(_ended, lines)) else 0


def _furniture(lines: list[str]) -> set[int]:
    """Page numbers and document symbols, and short lines that recur beside them: running headers and footers."""
    short = [i for i, line in enumerate(lines) if len(line) < 32 and not _ended(line) and not _WORD.search(line)]
    marks = {i for i in short if _MARK.fullmatch(lines[i]) and not _ITEM.match(lines[i] + " ")}
    marks |= {i for i, line in enumerate(lines) if line[0] in "Pp" and _PAGE.fullmatch(line)}
    beside = {j for i in marks for j in (i - 1, i + 1) if 0 <= j < len(lines) and not _ended(lines[j])} - marks
    forms = {
        j: _DIGITS.sub("", lines[j]) for j in beside if len(lines[j]) < HEADING_CHARACTERS and not lines[j][0].islower()
    }
    counts = Counter(forms.values())
    return marks | {j for j, form in forms.items() if counts[form] >= max(2, len(marks) / 4)}


def _table_rows(lines: list[str]) -> dict[int, int]:
    """Neighbouring lines that tabs, bars or wide gaps cut into the same number of cells, with the number of cuts."""
    counts = {
        i: len(_CELL_GAP.findall(line))
        for i, line in enumerate(lines)
        if ("\t" in line or " | " in line or "   " in line)
        and not _ITEM.match(line)
        and not _CONTENTS.search(line[-20:])
    }
    alike = {i: n for i, n in counts.items() if n in (counts.get(i - 1), counts.get(i + 1))}
    return {i: n for i, n in alike.items() if not _justified(lines[i])}


def _justified(line: str) -> bool:
    """Prose that was stretched to the margin has double spaces beside its wide gaps."""
    return "\t" not in line and " | " not in line and ("  " in _CELL_GAP.sub("", line) or len(line) > WIDEST)


def _wraps(line: str, below: str, width: int, indented: bool) -> bool:
    """Whether a line of wrapped text goes on in the line right below it."""
    full = len(line) >= FULL * width or len(line) + len(below.partition(" ")[0]) >= width
    if _ended(line):
        return ((full and not indented) or below[0].islower()) and not _ITEM.match(below)
    if line[-1].isdigit() and _CONTENTS.search(line[-20:]):
        return False
    if _ITEM.match(below):
        return full and bool(_DANGLING.search(line[-8:]))
    if full or line[-1] in ",-":
        return True
    if below[0].islower():
        return len(below) >= FULL * width or _ended(below)
    return bool(_DANGLING.search(line[-8:]))


def _runs_on(paragraph: list[str], below: str, adjacent: bool, page_turned: bool, width: int) -> bool:
    """Whether a sentence goes on after a gap, or after the end of a line in text that is not wrapped."""
    line = paragraph[-1]
    short = len(line) < 25 and len(paragraph) == 1
    if _ended(line) or line[-1] == ";" or short or _ITEM.match(below) or below.startswith(("http", "www.")):
        return False
    if _DANGLING.search(line[-8:]):
        return below[0].islower() or adjacent or page_turned or bool(width)
    # Lists and tables have lines without a stop too, but seldom after whole sentences on the same line.
    prose = (len(paragraph) > 1 and (adjacent or line[-1] != ",")) or ". " in line[12:]
    if not below[0].islower():
        if adjacent and (line[-1] == "," or (prose and len(line) > WIDEST)):
            return prose or _ended(below)
        return page_turned and len(line) >= (FULL * width or HEADING_CHARACTERS)
    if width or page_turned:
        return True
    if line[0].isupper() and (adjacent or (line[-1] != "," and len(line) > 60)):
        prose = prose or _ended(below) or ". " in below
    return len(below) > 3 and (prose or (line[-1] == "-" and line[-2].isalpha()))


def _kind(paragraph: str) -> str:
    """The kind, or "" for a short line without a stop: a heading, or one of a list."""
    if _ended(paragraph) or len(paragraph) > HEADING_CHARACTERS or paragraph[-1] in ",;":
        return "item" if _ITEM.match(paragraph) else "text"
    if paragraph[-1].isdigit() and _CONTENTS.search(paragraph[-20:]):
        return "contents"
    return "" if paragraph[0].isalnum() and not paragraph[0].islower() else "item"


def _find_headings(texts: list[str], kinds: list[str]) -> None:
    """A short line is a heading when prose follows it, and the title when it opens a text that has prose."""
    for i, kind in enumerate(kinds):
        if not kind:
            prose_follows = kinds[i + 1 : i + 2] == ["text"] and texts[i][-1] != "%" and _WORD.search(texts[i])
            kinds[i] = "heading" if prose_follows else "item"
            if i == 0 and "text" in kinds and _WORD.search(texts[0]):
                kinds[0] = "title"
