"""A page's stacks cut into paragraphs, each with its kind."""

import re
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from muncoda.loader.reading.formats.hyphens import Spellings
from muncoda.loader.reading.formats.pdf.columns import in_reading_order
from muncoda.loader.reading.formats.pdf.contents import mark_entries
from muncoda.loader.reading.formats.pdf.margins import margins_of
from muncoda.loader.reading.formats.pdf.page import BULLETS, MARKER, Line, Margin, Page, Paragraph, Stack, ends_sentence
from muncoda.loader.reading.formats.pdf.stacks import stack_lines
from muncoda.loader.reading.formats.pdf.tables import ruled_stacks, with_unruled_rows, with_wide_rows

_NOTE_NUMBER = re.compile(r"(?:\d{1,3}(?: |(?=[A-Z][a-z]))|[*∗†‡¹²³⁰⁴-⁹]+ ?)(?=\S)")
_SECTION_NUMBER = re.compile(r"\d{1,2}(?:\.\d{1,2})+\.? ")
# No heading, item or cell ends like this.
_DANGLING = re.compile(r"(?:[,/(&\u00ad]|\w-|\b(?:the|of|and|to|in|for|an?|on|by|with|from|at|as|de|la|des|und|der))$")
_INLINE_MARKER = re.compile(r"[\w,;:] \((?:[a-z]|\d\d?|[ivx]+)\) ")  # of a list that runs on inside a sentence
_LONGEST_HEADING = 200


class Body(NamedTuple):
    """The style of a document's running text."""

    size: float
    bold: bool
    largest: float  # a translation or an annex may be set larger


def body_style(pages: list[Page]) -> Body:
    """The style of most text. Long lines count for more, so that tables do not outweigh the prose."""
    weights: Counter[tuple[float, bool]] = Counter()
    for page in pages:
        step = 1 + len(page.lines) // 12
        for line in page.lines[::step]:
            weights[round(line.size, 1), line.bold] += step * round((line.right - line.left) / line.size) ** 2
    size, bold = max(weights, key=weights.__getitem__, default=(10.0, False))
    common = [other for (other, heavy), weight in weights.items() if not heavy and weight > 0.15 * weights.total()]
    return Body(size, bold, max([size, *common]) if len(pages) > 3 else size)


def paragraphs_of(page: Page, body: Body, spellings: Spellings) -> list[Paragraph]:
    lines = mark_entries(page.lines)
    ruled: list[Stack] = []
    if page.grids and not any(line.entry for line in lines):
        ruled, lines = ruled_stacks(lines, page.grids, spellings)
    stacks = with_wide_rows(stack_lines(lines) + ruled, spellings)
    stacks = with_unruled_rows(in_reading_order(stacks), spellings)
    if page.turned:
        turned = stack_lines(page.turned)
        for stack in turned:
            stack.cell = True
        stacks += with_unruled_rows(turned, spellings)
    paragraphs = []
    for stack, margin in zip(stacks, margins_of(stacks, page), strict=True):
        if len(stack.row) > 1:
            paragraphs.append(Paragraph(stack.lines, page.number, stack.column, stack.right, "cell", stack.row))
            continue
        for lines in _cut(stack, margin, body):
            paragraphs.append(Paragraph(lines, page.number, stack.column, margin.right, _kind(lines, stack.cell, body)))
    _mark_notes(paragraphs, page, body)
    return paragraphs


def dangles(text: str) -> bool:
    return bool(_DANGLING.search(text, max(0, len(text) - 5)))


def _cut(stack: Stack, margin: Margin, body: Body) -> list[list[Line]]:
    parts = [stack.lines[:1]]
    for line, following in pairwise(stack.lines):
        text = following.text
        # Most lines are long and are followed by the rest of their sentence.
        plain = text[:3].isalpha() and text[0].islower() and len(line.text) > 30 and line.text[-1] not in ".:;"
        if (plain and not line.entry and margin.right - line.right < 6 * line.size) or _same_paragraph(
            parts[-1], following, margin, body
        ):
            parts[-1].append(following)
        else:
            parts.append([following])
    return parts


def _same_paragraph(part: list[Line], following: Line, margin: Margin, body: Body) -> bool:
    first, line, text = part[0], part[-1], following.text
    if line.entry or following.marked or text[0] in BULLETS:
        return False
    full, ended = margin.wraps(line, following), ends_sentence(line.text)
    if MARKER.match(text):
        if full and text[0] == "(" and not ended and any(_INLINE_MARKER.search(above.text) for above in part[-4:]):
            return True
        listed = MARKER.match(first.text) and following.left < first.left + 0.5 * line.size
        closed = ended or line.text.endswith((";", "; and", "; or")) or following.entry
        return full and not closed and not listed and line.bold == following.bold
    if line.size < 0.93 * body.size and ended and _NOTE_NUMBER.match(text):
        return False
    if ended:
        indented = following.left > line.left + 0.7 * line.size and not (line is first and MARKER.match(line.text))
        return full and (text[0].islower() or not (indented or line.bold != following.bold))
    if dangles(line.text):
        return True
    if text[0].islower():
        begun = (
            (not first.text[0].islower() or bool(MARKER.match(first.text)))
            and " " in line.text
            and line.text[-1] != ";"
        )
        narrowed = line is not first or (len(line.text) > 24 and margin.right - line.right < line.right - line.left)
        return full or begun or (narrowed and line.text[-1] != ";")
    if line.bold != following.bold:
        return False
    centred = (
        abs(line.left + line.right - following.left - following.right) < line.size < abs(line.left - following.left)
    )
    return full or line.size > 1.25 * body.largest or (centred and line.bold and not body.bold)


def _kind(lines: list[Line], cell: bool, body: Body) -> str:
    first, last = lines[0], lines[-1]
    if last.entry:
        return "contents"
    if cell:
        return "cell"
    if first.text[0] in BULLETS:
        return "item"
    if (
        len(lines) <= 5
        and last.text[-1] not in ".,;。，；"
        and sum([len(line.text) for line in lines]) < _LONGEST_HEADING
    ):
        stands_out = first.size > 1.12 * body.largest or (first.bold and last.bold and not body.bold)
        labelled = len(lines) == 1 and (first.text.isupper() or _SECTION_NUMBER.match(first.text))
        worded = not first.text[0].islower() and any(map(str.isalpha, first.text))
        if (stands_out or labelled) and worded and first.size > 0.9 * body.size:
            return "heading"
    return "item" if " " in first.text and MARKER.match(first.text) else "text"


def _mark_notes(paragraphs: list[Paragraph], page: Page, body: Body) -> None:
    """Footnotes close a column: small or marked paragraphs low on the page, from the first that has a mark."""
    closing: list[Paragraph] = []
    column, closed = -1, False
    for paragraph in reversed(paragraphs):
        first = paragraph.lines[0]
        if paragraph.column != column:
            column, closed, closing = paragraph.column, False, []
        small = first.size < 0.93 * body.size
        if closed or paragraph.kind in ("cell", "contents") or first.baseline < 0.4 * page.height:
            continue
        if not (small or first.marked):
            closed = True
            continue
        closing.append(paragraph)
        number = _NOTE_NUMBER.match(first.text)
        if first.marked or number:
            if number and not first.marked:
                first.text = first.text[number.end() :]
            for note in closing:
                note.kind = "note"
            closing = []


def mark_title(paragraphs: list[Paragraph]) -> None:
    """The title is the largest heading of the first page, when no later page has a heading as large."""
    headings = [paragraph for paragraph in paragraphs if paragraph.kind == "heading"]
    opening = [one for one in headings if one.page == paragraphs[0].page and _is_words(one.lines[0].text)]
    if opening:
        title = max(opening, key=lambda heading: round(heading.lines[0].size))
        size = title.lines[0].size
        rivals = [other for other in headings if other.page > title.page + 1 and abs(other.lines[0].size - size) < 0.2]
        if not MARKER.match(title.lines[0].text) and (len(rivals) < 2 or title is paragraphs[0]):
            title.kind = "title"
            # A title's lines are often set far apart.
            index = next(index for index, paragraph in enumerate(paragraphs) if paragraph is title) + 1
            while index < len(paragraphs) and _goes_on_with(title, paragraphs[index]):
                title.lines = title.lines + paragraphs.pop(index).lines


def _is_words(text: str) -> bool:
    return sum(map(str.isalpha, text)) > max(3, 0.6 * len(text))


def _goes_on_with(title: Paragraph, following: Paragraph) -> bool:
    last, first = title.lines[-1], following.lines[0]
    alike = following.kind == "heading" and following.page == title.page and first.size == last.size
    return alike and 0 < first.baseline - last.baseline < 2.2 * last.size and not MARKER.match(first.text)
