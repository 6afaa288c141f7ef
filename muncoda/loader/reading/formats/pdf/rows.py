"""Whole lines from MuPDF's pieces, which end at any wide space: after a bullet, or between justified words."""

import re
from collections.abc import Sequence
from itertools import pairwise

from muncoda.loader.reading.formats.pdf import glyphs
from muncoda.loader.reading.formats.pdf.grids import Grid, ruled_apart
from muncoda.loader.reading.formats.pdf.page import MARKER, Line
from muncoda.loader.reading.formats.pdf.raised import MARK, unraised

_NEARBY = 30  # pieces, in the order drawn
_SECTION = re.compile(r"\d{1,2}|[A-Z]")


def whole_lines(pieces: list[Line], grids: Sequence[Grid] = ()) -> list[Line]:
    lines: list[Line] = []
    start = 0
    for end, piece in enumerate([*pieces[1:], None], 1):
        last = pieces[end - 1]
        if (
            piece
            and _same_row(last, piece)
            and not (grids and ruled_apart(grids, last.right, piece.left, piece.baseline))
        ):
            continue
        if end - start == 1:
            lines.append(last)
        else:
            around = pieces[max(0, start - _NEARBY) : start] + pieces[end : end + _NEARBY]
            lines += _join_row(pieces[start:end], lines[-1] if lines else None, piece, around)
        start = end
    for line in lines:
        if not line.text.isascii():
            line.text = glyphs.with_bullet(line.text)
    return _with_stray_markers(lines, grids)


def _same_row(last: Line, piece: Line) -> bool:
    size = last.size if last.size > piece.size else piece.size
    if -0.55 * size < piece.baseline - last.baseline < 0.55 * size:
        return piece.left > last.left - 1
    return last.size > 1.8 * piece.size and _is_drop_cap(last, piece)


def _is_drop_cap(last: Line, piece: Line) -> bool:
    beside = abs(piece.left - last.right) < piece.size and 0 <= last.baseline - piece.baseline < last.size
    return beside and len(last.text) == 1 and last.text.isupper() and last.size > 1.8 * piece.size


def _join_row(row: list[Line], above: Line | None, below: Line | None, around: list[Line]) -> list[Line]:
    """Join the pieces of one baseline, except across a gutter or from one cell to the next."""
    lines = [row[0]]
    gaps = [piece.left - last.right for last, piece in pairwise(row)]
    justified = [_is_stretched(row, gaps, index, (above, below), around) for index in range(len(gaps))]
    for piece, gap, stretched in zip(row[1:], gaps, justified, strict=True):
        line = lines[-1]
        size = max(line.size, piece.size)
        if gap < -size / 3 and line.text.endswith(piece.text):
            continue  # drawn twice, for a shadow or for bold
        numbered = len(row) == 2 and line.bold and piece.bold and gap < 3 * size and _SECTION.fullmatch(line.text)
        if len(line.text) < 10 and gap < 5 * size and _take_marker(line, piece):
            lines[-1] = piece
        elif gap < 0.55 * size or stretched or numbered:
            text = piece.text
            if piece.size < 0.88 * line.size and line.baseline - piece.baseline > 0.15 * size:
                text = unraised(line.text, text).strip()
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
    elif first.size < 0.88 * piece.size and first.baseline < piece.baseline - 1 and MARK.fullmatch(first.text):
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


def _with_stray_markers(lines: list[Line], grids: Sequence[Grid]) -> list[Line]:
    """Some writers draw a list's markers in turn with its later lines, and each item's first line elsewhere."""
    strays = [index for index, line in enumerate(lines) if len(line.text) < 7 and MARKER.fullmatch(line.text)]
    if not strays:
        return lines
    rows: dict[int, list[int]] = {}
    for index, line in enumerate(lines):
        if len(line.text) > 6:
            rows.setdefault(round(line.baseline / 3), []).append(index)
    moved = set()
    for index in strays:
        marker = lines[index]
        for other in rows.get(round(marker.baseline / 3), [])[:_NEARBY]:
            beside = 0 <= lines[other].left - marker.right < 3 * marker.size
            beside = beside and not ruled_apart(grids, marker.right, lines[other].left, marker.baseline)
            if beside and other not in moved and _take_marker(marker, lines[other]):
                lines[index] = lines[other]
                moved.add(other)
                break
    return [line for index, line in enumerate(lines) if index not in moved]


def _is_stretched(
    row: list[Line], gaps: list[float], index: int, neighbours: tuple[Line | None, Line | None], around: list[Line]
) -> bool:
    """Whether a gap is a space of justified text. The start of a cell or column lines up with others; a word's not."""
    before, after, gap = row[index], row[index + 1], gaps[index]
    size = after.size
    if not 0.55 * size <= gap < 12 * size or not (before.text[-1].isalpha() or after.text[0].isalpha()):
        return False
    for other in neighbours:
        if (
            other
            and other.left < before.right
            and other.right > after.left
            and (gap < 6 * size or after.text.islower())
        ):
            near = 0.5 * size < abs(other.baseline - after.baseline) < 2 * size
            flush = abs(other.right - row[-1].right) < 0.4 * size and abs(other.left - row[0].left) < 3 * size
            if near and (flush or (other is neighbours[1] and other.text[0].islower() and " " not in before.text)):
                return True
    if " " in before.text and " " in after.text and not (gap < 1.5 * size and after.text[0].islower()):
        return False
    left, middle = after.left, after.left + after.right
    aligned = [
        other
        for other in around
        if abs(other.left - left) < 0.15 or abs(other.left + other.right - middle) < 0.3
        if other.text != after.text
    ]
    if len(aligned) > 1 or any(abs(other.baseline - after.baseline) < 3 * size for other in aligned):
        return False
    if sum(abs(o.left - row[0].left) < 0.5 and abs(o.right - row[-1].right) < 0.5 * size for o in around) > 1:
        return True  # the row fills a column of justified text
    if after.text[0].islower() and before.text[-1].isalpha() and gap < 6 * size:
        return True
    equal = any(
        abs(gap - other) < 0.1 * size for other in gaps[max(0, index - 1) : index] + gaps[index + 1 : index + 2]
    )
    return equal and any(piece.text.islower() for piece in row[max(0, index - 1) : index + 3])
