"""Paragraphs as blocks, joined again where a column, a page, a figure or footnotes came between their parts."""

import re
from itertools import islice

from muncoda.loader.reading.formats.extract import Block
from muncoda.loader.reading.formats.hyphens import Spellings, join_lines, line_end
from muncoda.loader.reading.formats.pdf.page import BULLETS, MARKER, Margin, Paragraph, ends_sentence, same_size
from muncoda.loader.reading.formats.pdf.paragraphs import dangles

_CAPTION = re.compile(
    r"(?:Fig(?:ure|ura|\.)|Tab(?:le|leau|la|elle)|Box|Chart|Graph|Map) ?[\dIVX]+(?:\.\d+)*(?P<stop>[.:])?|Sources? ?:"
    r"|(?:FIGURE|TABLE) \d"
)
# Bullets go, and so do letters and Roman numerals that count items, since they would pass for words.
_BULLET = re.compile(rf"(?:[{BULLETS}] ?|[-–—−*o§](?: |$))+|\(?(?:[a-z]|[ivx]{{2,5}})(?:\)|\.(?! [a-z]\.))(?: |$)")
# How many paragraphs back the start of a paragraph is looked for.
_OVER_A_TABLE = 400
_OVER_NOTES = 50


def blocks_of(paragraphs: list[Paragraph], spellings: Spellings) -> list[Block]:
    chains: list[list[Paragraph]] = []
    recent: list[list[Paragraph]] = []  # the same, in the order that they last grew
    for paragraph in paragraphs:
        chain = _begun(paragraph, recent)
        if chain is None:
            chains.append(chain := [])
        chain.append(paragraph)
        recent.append(chain)
    return [block for chain in chains if (block := _block(chain, spellings)).text]


def _begun(paragraph: Paragraph, recent: list[list[Paragraph]]) -> list[Paragraph] | None:
    """The earlier parts of this paragraph, if it has any."""
    first = paragraph.lines[0]
    lower = first.text[0].islower()
    if paragraph.kind != "text" and not (lower and paragraph.kind == "cell" and not MARKER.match(first.text)):
        return None
    if first.marked or _is_caption(paragraph):
        return None
    for chain in islice(reversed(recent), _OVER_A_TABLE if lower and paragraph.kind == "text" else _OVER_NOTES):
        earlier = chain[-1]
        last = earlier.lines[-1]
        if earlier.page < paragraph.page - 2:
            break
        if earlier.kind == "note" or not same_size(last, first) or (_is_caption(chain[0]) and not dangles(last.text)):
            if earlier.kind == "heading" and not lower:
                break
        elif "cell" in (earlier.kind, paragraph.kind):
            if not lower:
                break
            if _cell_goes_on(earlier, paragraph):
                return chain
            if paragraph.kind == "cell" and abs(last.left - first.left) < 2 * first.size and not last.bold:
                break  # a bold cell may be the table's head, printed again on the new page
        elif _goes_on(earlier, paragraph):
            return chain
        elif not lower or abs(last.size - first.size) < 0.03 * first.size:
            break
    return None


def _is_caption(paragraph: Paragraph) -> bool:
    caption = _CAPTION.match(paragraph.lines[0].text)
    return caption is not None and (len(paragraph.lines) <= 2 or caption["stop"] is not None)


def _cell_goes_on(earlier: Paragraph, paragraph: Paragraph) -> bool:
    last, first = earlier.lines[-1], paragraph.lines[0]
    if earlier.page != paragraph.page - 1 or ends_sentence(last.text) or abs(last.left - first.left) > 2 * first.size:
        return False
    return dangles(last.text) or (" " in last.text and Margin(earlier.margin).wraps(last, first))


def _goes_on(earlier: Paragraph, paragraph: Paragraph) -> bool:
    last, first = earlier.lines[-1], paragraph.lines[0]
    if earlier.kind not in ("text", "item"):
        return False
    jumped = (earlier.page, earlier.column) != (paragraph.page, paragraph.column)
    if ends_sentence(last.text):
        return jumped and first.text[0].islower() and last.text[-1] != ":"
    if first.text[0].islower():
        if last.text[-1] == ";":
            return jumped and ";" in last.text[:-1] + first.text[:-1] and Margin(earlier.margin).wraps(last, first)
        full = len(last.text) > 30 and Margin(earlier.margin).wraps(last, first)
        return jumped or full or dangles(last.text) or not 0 < first.baseline - last.baseline < 3 * first.size
    if last.bold != first.bold:
        return False
    if dangles(last.text):
        return jumped or (
            len(last.text) > 30 and Margin(earlier.margin).wraps(last, first) and not last.text.endswith("and")
        )
    return jumped and (len(last.text) > 30 or len(earlier.lines) > 1) and Margin(earlier.margin).wraps(last, first)


def _block(chain: list[Paragraph], spellings: Spellings) -> Block:
    parts = [
        paragraph.lines[0].text
        if len(paragraph.lines) == 1
        else join_lines([line.text for line in paragraph.lines], spellings)
        for paragraph in chain
    ]
    if bullet := _BULLET.match(parts[0]):
        parts[0] = parts[0][bullet.end() :]
    if len(chain) == 1:
        return Block(parts[0], chain[0].kind, ((0, chain[0].page),))
    starts: dict[int, int] = {}
    length = 0
    for index, paragraph in enumerate(chain):
        starts.setdefault(paragraph.page, length)
        if parts[index] and index + 1 < len(parts):
            parts[index] = line_end(parts[index], parts[index + 1], spellings)
        length += len(parts[index])
    return Block("".join(parts), chain[0].kind, tuple((offset, page) for page, offset in starts.items()))
