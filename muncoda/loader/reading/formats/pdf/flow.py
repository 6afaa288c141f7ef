"""Paragraphs as blocks, joined again where a column, a page, a figure or footnotes came between their parts."""

import re
from bisect import bisect
from collections.abc import Sequence
from itertools import islice

from muncoda.loader.reading.formats.extract import CELL_BREAK, Block
from muncoda.loader.reading.formats.hyphens import Spellings, join_lines, line_end
from muncoda.loader.reading.formats.pdf.page import BULLETS, MARKER, Cell, Margin, Paragraph, ends_sentence, same_size
from muncoda.loader.reading.formats.pdf.paragraphs import dangles
from muncoda.loader.reading.formats.pdf.tables import is_figure, is_record

_CAPTION = re.compile(
    r"(?:Fig(?:ure|ura|\.)|Tab(?:le|leau|la|elle)|Box|Chart|Graph|Map) ?[\dIVX]+(?:\.\d+)*(?P<stop>[.:])?|Sources? ?:"
    r"|(?:FIGURE|TABLE) \d"
)
# Bullets go, and so do letters and Roman numerals that count items, since they would pass for words.
_BULLET = re.compile(rf"(?:[{BULLETS}] ?|[-–—−*o§](?: |$))+|\(?(?:[a-z]|[ivx]{{2,5}})(?:\)|\.(?! [a-z]\.))(?: |$)")
_BARE_FIGURE = re.compile(r"(?!\(?\d\d?[.)]$)[^\w|]*\d(?:\d|[^\w|])*")  # but not the number of an item
# How many paragraphs back the start of a paragraph is looked for.
_OVER_A_TABLE = 400
_OVER_NOTES = 50


def blocks_of(paragraphs: list[Paragraph], spellings: Spellings) -> list[Block]:
    chains: list[list[Paragraph]] = []
    recent: list[list[Paragraph]] = []  # the same, in the order that they last grew
    for paragraph in paragraphs:
        chain = _begun_row(paragraph, recent) if paragraph.row else _begun(paragraph, recent)
        if chain is None:
            chains.append(chain := [])
        chain.append(paragraph)
        recent.append(chain)
    blocks = []
    for chain in chains:
        blocks += _row_blocks(chain, spellings) if chain[0].row else [_block(chain, spellings)]
    return _with_figures_together([block for block in blocks if block.text])


def _with_figures_together(blocks: list[Block]) -> list[Block]:
    """A page's figures that are in no row, such as a chart's labels, make one of their own, for a search to find."""
    found: list[Block] = []
    rows: dict[int, int] = {}  # by page, the index of that row
    for block in blocks:
        page = block.pages[0][1]
        if not _BARE_FIGURE.fullmatch(block.text):
            found.append(block)
        elif page in rows:
            row = found[rows[page]]
            found[rows[page]] = Block(row.text + CELL_BREAK + block.text, "cell", row.pages)
        else:
            rows[page] = len(found)
            found.append(block)
    return found


def _begun_row(paragraph: Paragraph, recent: list[list[Paragraph]]) -> list[Paragraph] | None:
    """The row at the foot of the page before, if the page break cut it and this is its rest."""
    for passed, chain in enumerate(islice(reversed(recent), _OVER_NOTES)):
        earlier = chain[-1]
        if earlier.page == paragraph.page:
            if passed:  # the first may be the table's head, printed again
                break
        elif earlier.kind != "note":
            return chain if earlier.page == paragraph.page - 1 and _row_goes_on(chain[0].row, paragraph.row) else None
    return None


def _row_goes_on(row: Sequence[Cell], rest: Sequence[Cell]) -> bool:
    """Each cell of the rest stands below one of the row, none is a figure, and one starts inside a sentence."""
    above = [_above(cell, row) for cell in rest]
    if None in above or any(is_figure(cell.text) for cell in rest):
        return False
    inside = [
        cell.text[0].islower() and not row[index].text[0].islower()
        for cell, index in zip(rest, above, strict=True)
        if index is not None
    ]
    return any(inside) and (len(rest) < len(row) or inside[0])


def _above(cell: Cell, row: Sequence[Cell]) -> int | None:
    return next((index for index, other in enumerate(row) if abs(other.left - cell.left) < 3), None)


def _row_blocks(chain: list[Paragraph], spellings: Spellings) -> list[Block]:
    """The row as one block; or its cells, if they turned into paragraphs on the next page."""
    row, page = chain[0].row, chain[0].page
    parts = [[(cell.text, page)] for cell in row]
    for paragraph in chain[1:]:
        for cell in paragraph.row or [Cell(paragraph.lines[0].left, _text(paragraph, spellings))]:
            parts[_under(cell, row)].append((cell.text, paragraph.page))
    if _BULLET.fullmatch(row[0].text):
        row, parts = row[1:], parts[1:]
    if len(chain) == 1:
        return [Block(CELL_BREAK.join([cell.text for cell in row]), "cell", ((0, page),))]
    blocks = [_joined(part, "cell", spellings) for part in parts]
    if not is_record([Cell(cell.left, block.text) for cell, block in zip(row, blocks, strict=True)]):
        return blocks
    text = CELL_BREAK.join([block.text for block in blocks])
    later = sorted({paragraph.page for paragraph in chain} - {page})
    return [Block(text, "cell", ((0, page), *((len(text), number) for number in later)))]


def _under(cell: Cell, row: Sequence[Cell]) -> int:
    """The index of the row's cell that this one carries on."""
    return max(0, bisect(row, cell.left + 3, key=lambda other: other.left) - 1)


def _begun(paragraph: Paragraph, recent: list[list[Paragraph]]) -> list[Paragraph] | None:
    """The earlier parts of this paragraph, if it has any."""
    first = paragraph.lines[0]
    lower = first.text[0].islower()
    if paragraph.kind != "text" and not (lower and paragraph.kind == "cell" and not MARKER.match(first.text)):
        return None
    if first.marked or _is_caption(paragraph):
        return None
    under_row = False
    for chain in islice(reversed(recent), _OVER_A_TABLE if lower and paragraph.kind == "text" else _OVER_NOTES):
        earlier = chain[-1]
        last = earlier.lines[-1]
        if earlier.page < paragraph.page - 2:
            break
        if chain[0].row:
            if not lower:
                break
            if chain[0].page < paragraph.page:
                if not under_row and _ends_cell(paragraph, chain):
                    return chain
                under_row = True  # only the last row of a page can be cut
        elif earlier.kind == "note" or not same_size(last, first) or (_is_caption(chain[0]) and not dangles(last.text)):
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


def _ends_cell(paragraph: Paragraph, chain: list[Paragraph]) -> bool:
    """Whether a paragraph is the rest of a cell in the last row of the page before."""
    first, row = paragraph.lines[0], chain[0].row
    index = _under(Cell(first.left, first.text), row)
    if chain[0].page != paragraph.page - 1 or abs(first.left - row[index].left) > 3 * first.size:
        return False
    if any(part.row or abs(part.lines[0].left - first.left) < 3 * first.size for part in chain[1:]):
        return False  # it has its rest already
    fits = index + 1 == len(row) or max(line.right for line in paragraph.lines) < row[index + 1].left
    return fits and " " in row[index].text and not ends_sentence(row[index].text)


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
    parts = [(_text(paragraph, spellings), paragraph.page) for paragraph in chain]
    text, page = parts[0]
    if bullet := _BULLET.match(text):
        parts[0] = text[bullet.end() :], page
    return _joined(parts, chain[0].kind, spellings)


def _text(paragraph: Paragraph, spellings: Spellings) -> str:
    lines = paragraph.lines
    return lines[0].text if len(lines) == 1 else join_lines([line.text for line in lines], spellings)


def _joined(parts: list[tuple[str, int]], kind: str, spellings: Spellings) -> Block:
    """One block of texts that carry on from one another, each with its page."""
    if len(parts) == 1:
        return Block(parts[0][0], kind, ((0, parts[0][1]),))
    starts: dict[int, int] = {}
    whole = ""
    for (text, page), (following, _) in zip(parts, [*parts[1:], ("", 0)], strict=True):
        starts.setdefault(page, len(whole))
        whole += line_end(text, following, spellings) if text and following else text
    return Block(whole, kind, tuple((offset, page) for page, offset in starts.items()))
