"""Lines that were drawn in parts and out of turn, as when a printer driver cuts a page into vertical strips."""

from typing import Any

from muncoda.loader.reading.formats.pdf.grids import Grid, ruled_apart
from muncoda.loader.reading.formats.pdf.page import Line

Raw = dict[str, Any]  # one of MuPDF's lines

_FEWEST_SEAMS = 3
_OVERLAP = 1.5  # in font sizes: a letter on the seam is drawn in both strips


def occur_in(pieces: list[Line], grids: list[Grid]) -> bool:
    """Whether pieces touch on one baseline, although they were not drawn one after the other."""
    latest: dict[float, int] = {}  # on each baseline, the piece that was drawn last
    seams = 0
    for index, piece in enumerate(pieces):
        level = piece.baseline // 1
        earlier = latest.get(level)
        latest[level] = index
        if earlier is not None:
            other = pieces[earlier]
            if piece.left < other.left:
                seams += _is_seam(piece, other, grids)
            elif earlier != index - 1:
                seams += _is_seam(other, piece, grids)
    return seams >= _FEWEST_SEAMS


def _is_seam(before: Line, after: Line, grids: list[Grid]) -> bool:
    """The two touch, or a space parts them in mid-sentence."""
    widest = 0.35 if after.text[0].islower() else 0.15
    touching = -_OVERLAP < (after.left - before.right) / before.size < widest and after.right > before.right
    return touching and len(before.text) > 3 and not ruled_apart(grids, before.right, after.left, after.baseline)


def rejoined(content: Raw, grids: list[Grid]) -> list[Raw]:
    """The lines of `extractRAWDICT` as `extractDICT` gives them, each whole and where its first part was drawn."""
    raws = [raw for block in content["blocks"] for raw in block.get("lines", ()) if _has_ink(raw)]
    taken = set()
    for row in _rows([raw for raw in raws if raw["dir"] == (1.0, 0.0)]):
        whole = row[0]
        for part in row[1:]:
            main, end, start = _main(part), whole["bbox"][2], part["bbox"][0]
            size = main["size"]
            if -_OVERLAP * size < start - end < size and not ruled_apart(grids, end, start, main["origin"][1]):
                _append(whole, part, size)
                taken.add(id(part))
            else:
                whole = part
    lines = [raw for raw in raws if id(raw) not in taken]
    for raw in lines:
        for span in raw["spans"]:
            span["text"] = "".join([char["c"] for char in span["chars"]])
    return lines


def _has_ink(raw: Raw) -> bool:
    return any(char["c"] != " " for span in raw["spans"] for char in span["chars"])


def _main(raw: Raw) -> Raw:
    return max(raw["spans"], key=lambda span: len(span["chars"]))


def _rows(raws: list[Raw]) -> list[list[Raw]]:
    """Parts that share a baseline, from left to right."""
    rows: list[list[Raw]] = []
    level = float("-inf")
    for raw in sorted(raws, key=lambda raw: _main(raw)["origin"][1]):
        main = _main(raw)
        if main["origin"][1] - level > 0.55 * main["size"]:
            rows.append([])
            level = main["origin"][1]
        rows[-1].append(raw)
    return [sorted(row, key=lambda raw: raw["bbox"][0]) for row in rows]


def _append(whole: Raw, part: Raw, size: float) -> None:
    """Add the part's letters, without those that the line has already."""
    ending = [char for span in whole["spans"][-3:] for char in span["chars"][-4:]]
    if part["bbox"][0] - whole["bbox"][2] > 0.15 * size:
        whole["spans"][-1]["chars"].append({**ending[-1], "c": " "})
    for span in part["spans"]:
        span["chars"] = [
            char
            for char in span["chars"]
            if not any(
                char["c"] == old["c"] and abs(char["origin"][0] - old["origin"][0]) < 0.1 * size for old in ending
            )
        ]
        if span["chars"]:
            whole["spans"].append(span)
    left, top, right, bottom = whole["bbox"]
    whole["bbox"] = left, top, max(right, part["bbox"][2]), bottom
