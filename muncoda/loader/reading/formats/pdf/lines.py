"""MuPDF's spans as lines: turned upright, in reading direction, and without footnote marks."""

from __future__ import annotations

import re
from itertools import pairwise
from statistics import median
from typing import TYPE_CHECKING, Any

from muncoda.loader.reading.formats.pdf import glyphs, right_to_left, strips
from muncoda.loader.reading.formats.pdf.grids import Box, Grid, grids_of
from muncoda.loader.reading.formats.pdf.line_numbers import LineNumbers
from muncoda.loader.reading.formats.pdf.losses import LINE_WORDS
from muncoda.loader.reading.formats.pdf.page import Line, Page
from muncoda.loader.reading.formats.pdf.raised import unraised
from muncoda.loader.reading.formats.pdf.rows import whole_lines

if TYPE_CHECKING:
    import pymupdf

Direction = tuple[float, float]

_UPRIGHT = (1.0, 0.0)
_SPACED_STOP = re.compile(r" +(?=[.,;:)](?: |$))")  # where a footnote mark stood
_VECTOR = 3  # the type of a block that is a drawn shape
_BOLD = 16  # pymupdf.TEXT_FONT_BOLD


def read_page(source: pymupdf.Page, number: int, line_numbers: LineNumbers, rules: bool = False) -> Page:
    """The page's lines. With `rules`, its drawings are searched for the grids of tables."""
    import pymupdf

    # Without the default flags, ligatures are expanded, images are not decoded, and a glyph with no Unicode value
    # comes as U+FFFD instead of as some unrelated letter.
    flags = pymupdf.TEXT_MEDIABOX_CLIP
    if rules:
        flags |= pymupdf.TEXT_COLLECT_VECTORS | pymupdf.TEXT_LAZY_VECTORS
    textpage = source.get_textpage(flags=flags)
    content = _content(textpage)
    width, height = content["width"], content["height"]
    raws = [raw for block in content["blocks"] for raw in block.get("lines", ())]
    groups = _pieces(raws, width, height)
    if not groups:
        return Page(number, width, height)
    if any(right_to_left.occurs_in(pieces) for pieces in groups.values()):
        raws = right_to_left.in_logical_order(textpage.extractRAWDICT())
        groups = _pieces(raws, width, height)
    main = max(groups, key=lambda direction: sum([len(piece.text) for piece in groups[direction]]))
    mirrored = right_to_left.prevails_in(groups[main])
    page = Page(number, *((width, height) if abs(main[0]) > 0.5 else (height, width)))
    page.grids = _grids(content, main, page.width if mirrored else None)
    if main == _UPRIGHT and not mirrored and strips.occur_in(groups[main], page.grids):
        raws = strips.rejoined(textpage.extractRAWDICT(), page.grids)
        groups = _pieces(raws, width, height)
    page.found = [one.text for group in groups.values() for one in group if one.text.count(" ") >= LINE_WORDS - 1]
    pieces = groups.pop(main)
    page.recognised = all(span["alpha"] == 0 for raw in raws[len(raws) // 2 :][:3] for span in raw["spans"])
    if page.recognised:
        pieces = _without_noise(pieces)
    if mirrored:
        for piece in pieces:
            piece.left, piece.right = page.width - piece.right, page.width - piece.left
    page.lines = whole_lines(line_numbers.strip(pieces, page.grids), page.grids)
    page.turned = [line for others in groups.values() for line in whole_lines(others)]
    return page


def _content(textpage: pymupdf.TextPage) -> dict[str, Any]:
    """PyMuPDF would spend a third of this on correcting the height of each letter's box, which is not used here."""
    import pymupdf

    before = pymupdf.TOOLS.unset_quad_corrections()
    pymupdf.TOOLS.unset_quad_corrections(True)
    try:
        return textpage.extractDICT()
    finally:
        pymupdf.TOOLS.unset_quad_corrections(before)


def _grids(content: dict[str, Any], direction: Direction, mirror: float | None) -> list[Grid]:
    """The page's grids in the frame of its text. `mirror` is the width of a page that is read from the right."""
    shapes = [block for block in content["blocks"] if block["type"] == _VECTOR]
    boxes = [block["bbox"] for block in shapes]
    if direction != _UPRIGHT:
        boxes = [_upright(box, direction, content["width"], content["height"]) for box in boxes]
    if mirror:
        boxes = [Box(mirror - right, top, mirror - left, bottom) for left, top, right, bottom in boxes]
    return grids_of(zip(boxes, [block["stroked"] and block["isrect"] for block in shapes], strict=True))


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
        if text == " " or not (text := glyphs.tidy(text)):
            continue
        left, _, right, _ = raw["bbox"]
        x, baseline = main["origin"]
        direction, size = raw["dir"], main["size"]
        if size < 0.5:  # a Type 3 font may be drawn at any scale, whatever size it claims
            size = max(0.5, 2 * (right - left) / len(text))
        if direction != _UPRIGHT:
            # A scan is a little askew, so only a clear angle makes another direction.
            direction = (round(direction[0] * 2) / 2, round(direction[1] * 2) / 2)
            left, _, right, _ = _upright(raw["bbox"], direction, width, height)
            baseline = _upright(Box(x, baseline, x, baseline), direction, width, height)[1]
        if direction not in groups:
            groups[direction] = []
        groups[direction].append(Line(text, left, right, baseline, size, bold != 0, marked))
    return groups


def _upright(box: Box, direction: Direction, width: float, height: float) -> Box:
    """A box in the frame where text of this direction is upright."""
    left, top, right, bottom = box
    if direction[1] > 0.7:
        return Box(top, width - right, bottom, width - left)
    if direction[1] < -0.7:
        return Box(height - bottom, left, height - top, right)
    if direction[0] < 0:
        return Box(width - right, height - bottom, width - left, height - top)
    return box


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
    marked = dropped = False
    if smallest < 0.88 * largest:
        x, y = main["origin"]
        for index, span in enumerate(spans):
            rise = (y - span["origin"][1]) * direction[0] - (x - span["origin"][0]) * direction[1]
            if span["size"] < 0.88 * main["size"] and rise > 0.15 * main["size"]:
                before = "".join(texts[max(0, index - 3) : index])
                texts[index] = unraised(before, texts[index])
                dropped = dropped or not texts[index].strip()
                marked = marked or not (before.strip() or texts[index].strip())
    text = _SPACED_STOP.sub("", "".join(texts)) if dropped else "".join(texts)
    return main, text, bold & main["flags"], marked


def _without_noise(pieces: list[Line]) -> list[Line]:
    """Text recognition takes specks and rules for signs, and guesses each line's size and baseline anew."""
    for piece in pieces:
        piece.text = piece.text.strip("| ")
    pieces = [piece for piece in pieces if piece.text.strip(".,:;'‘’`_~ ")]
    # The width of its letters is the surer sign of a line's size.
    widths = [(piece.right - piece.left) / len(piece.text) for piece in pieces]
    usual = median([width for width, piece in zip(widths, pieces, strict=True) if len(piece.text) > 15] or [5.0])
    for width, piece in zip(widths, pieces, strict=True):
        plain = len(piece.text) < 8 or piece.text.isupper() or 0.75 * usual < width < 1.3 * usual
        piece.size = max(1.0, 2.2 * (usual if plain else width))
    for piece, following in pairwise(pieces):
        if abs(piece.baseline - following.baseline) < 1 and piece.right - following.left > 20 * piece.size:
            piece.baseline -= 1.2 * piece.size
    return pieces
