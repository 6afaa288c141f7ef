"""MuPDF's spans as lines: turned upright, in reading direction, and without footnote marks."""

from __future__ import annotations

from itertools import pairwise
from statistics import median
from typing import TYPE_CHECKING, Any

from muncoda.loader.reading.formats.pdf import glyphs, right_to_left
from muncoda.loader.reading.formats.pdf.page import Line, Page
from muncoda.loader.reading.formats.pdf.raised import unraised
from muncoda.loader.reading.formats.pdf.rows import whole_lines

if TYPE_CHECKING:
    import pymupdf

Direction = tuple[float, float]

_UPRIGHT = (1.0, 0.0)
_BOLD = 16  # pymupdf.TEXT_FONT_BOLD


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
        pieces = _without_noise(pieces)
    if right_to_left.prevails_in(pieces):
        for piece in pieces:
            piece.left, piece.right = page.width - piece.right, page.width - piece.left
    page.lines = whole_lines(pieces)
    page.turned = [line for others in groups.values() for line in whole_lines(others)]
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
                texts[index] = unraised(before, texts[index])
                marked = marked or not (before.strip() or texts[index].strip())
    return main, "".join(texts), bold & main["flags"], marked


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
