"""MuPDF's spans as lines: turned upright, without footnote marks, and whole where MuPDF cut them at a wide space."""

from __future__ import annotations

import re
from itertools import pairwise
from statistics import median
from typing import TYPE_CHECKING, Any

from muncoda.loader.formats.pdf import glyphs, right_to_left
from muncoda.loader.formats.pdf.page import MARKER, Line, Page

if TYPE_CHECKING:
    import pymupdf

Direction = tuple[float, float]

_UPRIGHT = (1.0, 0.0)
_BOLD = 16  # pymupdf.TEXT_FONT_BOLD
_MARK = re.compile(r"[\[(]?(?:\d{1,3}|[*∗†‡§]{1,3}|[a-z]|[ivx]{2,5})(?:[,–-] ?(?:\d{1,3}|[*∗†‡§]))*[\])]?[,.]?")
_TAKES_POWER = re.compile(r"(?:(?<![^\W\d])(?:[kcdmM]?m|[кс]?м|ft|R)|CO|CH|\bN)$")


def read_page(source: pymupdf.Page, number: int) -> Page:
    import pymupdf

    # Without the default flags, ligatures are expanded, images are not decoded, and a glyph with no Unicode value
    # comes as U+FFFD instead of as some unrelated letter.
    textpage = source.get_textpage(flags=pymupdf.TEXT_MEDIABOX_CLIP)
    content = textpage.extractDICT()
    width, height = content["width"], content["height"]
    raws = [raw for block in content["blocks"] for raw in block["lines"]]
    groups = _pieces(raws, width, height)
    if not groups:
        return Page(number, width, height)
    if any(right_to_left.occurs_in(pieces) for pieces in groups.values()):
        raws = right_to_left.in_logical_order(textpage.extractRAWDICT())
        groups = _pieces(raws, width, height)
    main = max(groups, key=lambda direction: sum([len(piece.text) for piece in groups[direction]]))
    pieces = groups.pop(main)
    page = Page(number, *((width, height) if abs(main[0]) > 0.5 else (height, width)))
    page.recognised = all(span["alpha"] == 0 for raw in raws[len(raws) // 2 :][:3] for span in raw["spans"])
    if page.recognised:
        _even_sizes(pieces)
    if right_to_left.prevails_in(pieces):
        for piece in pieces:
            piece.left, piece.right = page.width - piece.right, page.width - piece.left
    page.lines = _whole_lines(pieces)
    page.turned = [line for others in groups.values() for line in _whole_lines(others)]
    return page


def _pieces(raws: list[dict[str, Any]], width: float, height: float) -> dict[Direction, list[Line]]:
    """MuPDF's lines by their direction, each in the frame where it is upright."""
    groups: dict[Direction, list[Line]] = {}
    for raw in raws:
        spans = raw["spans"]
        if len(spans) == 1:
            main = spans[0]
            text, bold, marked = main["text"], main["flags"] & _BOLD, False
        elif spans:
            main, text, bold, marked = _without_marks(spans, raw["dir"])
        else:
            continue
        if text == " " or not (text := glyphs.tidy(text)) or main["size"] < 0.5:
            continue
        left, top, right, bottom = raw["bbox"]
        x, baseline = main["origin"]
        direction = raw["dir"]
        if direction != _UPRIGHT:
            # A scan is a little askew, so only a clear angle makes another direction.
            direction = (round(direction[0] * 2) / 2, round(direction[1] * 2) / 2)
            if direction[1] > 0.7:
                left, right, baseline = top, bottom, width - x
            elif direction[1] < -0.7:
                left, right, baseline = height - bottom, height - top, x
            elif direction[0] < 0:
                left, right, baseline = width - right, width - left, height - baseline
        if direction not in groups:
            groups[direction] = []
        groups[direction].append(Line(text, left, right, baseline, main["size"], bold != 0, marked))
    return groups


def _without_marks(spans: list[dict[str, Any]], direction: Direction) -> tuple[dict[str, Any], str, int, bool]:
    """The span that sets the line's style, the text, whether all of it is bold, and whether a mark opened it."""
    main, longest, bold, largest, smallest = spans[0], 0, _BOLD, 0.0, 1e9
    texts = []
    for span in spans:
        text = span["text"]
        texts.append(text)
        if length := len(text.strip()):
            size = span["size"]
            if length > longest or (longest < 4 and size > main["size"]):
                main, longest = span, length
            if length > 3:
                bold &= span["flags"]
            if size > largest:
                largest = size
            if size < smallest:
                smallest = size
    marked = False
    if smallest < 0.88 * largest:
        x, y = main["origin"]
        for index, span in enumerate(spans):
            rise = (y - span["origin"][1]) * direction[0] - (x - span["origin"][0]) * direction[1]
            if span["size"] < 0.88 * main["size"] and rise > 0.15 * main["size"]:
                before = "".join(texts[max(0, index - 3) : index])
                texts[index] = _raised(before, texts[index])
                marked = marked or not (before.strip() or texts[index].strip())
    return main, "".join(texts), bold & main["flags"], marked


def _raised(before: str, text: str) -> str:
    """What stays of raised text: a power or an ordinal's ending does, a footnote mark does not."""
    mark = text.strip()
    if not _MARK.fullmatch(mark):
        return text
    if mark in ("2", "3", "4") and _TAKES_POWER.search(before[-4:]):
        return text
    if mark in ("e", "o", "a") and before[-1:].isdigit():
        return text
    if mark.isdigit() and before[-3:].strip(" x×*") == "10":
        return "^" + text
    return (mark[-1] if mark[-1] in ",." and before[-1:].isalnum() else "") + " "


def _even_sizes(pieces: list[Line]) -> None:
    """Text recognition guesses each line's size anew."""
    usual = median(piece.size for piece in pieces)
    for piece in pieces:
        if 0.7 * usual < piece.size < 1.35 * usual:
            piece.size = usual


def _whole_lines(pieces: list[Line]) -> list[Line]:
    lines: list[Line] = []
    start = 0
    for end, piece in enumerate([*pieces[1:], None], 1):
        last = pieces[end - 1]
        if piece and _same_row(last, piece):
            continue
        if end - start == 1:
            lines.append(last)
        else:
            lines += _join_row(pieces[start:end], lines[-1] if lines else None, piece)
        start = end
    for line in lines:
        if not line.text.isascii():
            line.text = glyphs.with_bullet(line.text)
    return lines


def _same_row(last: Line, piece: Line) -> bool:
    size = last.size if last.size > piece.size else piece.size
    if -0.55 * size < piece.baseline - last.baseline < 0.55 * size:
        return piece.left > last.left - 1
    return last.size > 1.8 * piece.size and _is_drop_cap(last, piece)


def _is_drop_cap(last: Line, piece: Line) -> bool:
    beside = abs(piece.left - last.right) < piece.size and 0 <= last.baseline - piece.baseline < last.size
    return beside and len(last.text) == 1 and last.text.isupper() and last.size > 1.8 * piece.size


def _join_row(row: list[Line], above: Line | None, below: Line | None) -> list[Line]:
    """Join the pieces of one baseline, except across a gutter or from one cell to the next."""
    gaps = [piece.left - last.right for last, piece in pairwise(row)]
    lines = [row[0]]
    justified = _justified(row, gaps, above, below)
    for piece, gap, stretched in zip(row[1:], gaps, justified, strict=True):
        line = lines[-1]
        size = max(line.size, piece.size)
        if gap < -size / 3 and line.text.endswith(piece.text):
            continue  # drawn twice, for a shadow or for bold
        if len(line.text) < 10 and gap < 5 * size and _take_marker(line, piece):
            lines[-1] = piece
        elif gap < 0.55 * size or stretched:
            text = piece.text
            if piece.size < 0.88 * line.size and line.baseline - piece.baseline > 0.15 * size:
                text = _raised(line.text, text).strip()
            touching = abs(gap) < 0.1 * size and not line.text.endswith((",", ".")) and piece.size < 0.88 * size
            line.text = (line.text + ("" if touching else " ") + text).rstrip()
            line.right = max(line.right, piece.right)
            line.bold = line.bold and piece.bold
        else:
            lines.append(piece)
    return lines


def _take_marker(first: Line, piece: Line) -> bool:
    """Let a piece take in the bullet, number, footnote mark or drop cap before it, if that is what stands there."""
    if _is_drop_cap(first, piece):
        piece.text = first.text + piece.text
    elif first.size < 0.88 * piece.size and first.baseline < piece.baseline - 1 and _MARK.fullmatch(first.text):
        piece.marked = True
    elif len(piece.text) > 1 and not piece.text[:3].replace(".", "").replace(",", "").isdigit():
        marker = glyphs.with_bullet(first.text)
        if not MARKER.fullmatch(marker):
            return False
        piece.text = f"{marker} {piece.text}"
    else:
        return False
    piece.left = first.left
    return True


def _justified(row: list[Line], gaps: list[float], above: Line | None, below: Line | None) -> list[bool]:
    """Which gaps are stretched spaces: equal ones between words, or one that the lines above and below run through."""
    stretched = [False] * len(gaps)
    for index, gap in enumerate(gaps):
        before, after = row[index], row[index + 1]
        if gap > 12 * after.size:
            continue
        if index and abs(gap - gaps[index - 1]) < 0.04 * after.size and " " not in before.text:
            # The cells of a table are equally far apart too, when they are equally wide.
            first = row[index - 1]
            widths = {round(piece.right - piece.left) for piece in (first, before, after)}
            if len(widths) > 1 and any(piece.text.islower() or piece.text.istitle() for piece in (before, after)):
                stretched[index - 1] = stretched[index] = True
        for other in (above, below):
            if other and other.left < before.right and other.right > after.left - after.size:
                near = 0.5 * after.size < abs(other.baseline - after.baseline) < 2 * after.size
                flush = abs(other.right - row[-1].right) < 0.4 * after.size
                if near and (flush or (other is below and other.text[0].islower())) and gap < 6 * after.size:
                    stretched[index] = True
    return stretched
