"""Tables of contents: their entries lose the leaders and the page numbers."""

import re
from itertools import pairwise

from muncoda.loader.formats.pdf.page import Line

_LEADER_DOTS = ".·…_․ "
_NUMBERED = re.compile(r"(?<![^\W_])(?:\d{1,4}|[ivxl]{1,6})$")
_HEADING = re.compile(
    r"(?:table of |list of )?(?:contents?|figures|tables)|table des mati[eè]res|sommaire|[ií]ndice|contenidos?"
    r"|inhalt(?:sverzeichnis)?|sum[aá]rio|содержание|оглавление|目 ?[录次]",
    re.IGNORECASE,
)
_FEWEST = 3


def mark_entries(lines: list[Line]) -> list[Line]:
    """The lines of a page, with the ends of its contents entries marked and trimmed."""
    led = False
    for line in lines:
        if ".." in line.text or ". . ." in line.text or "…" in line.text or "___" in line.text:
            led |= _trim_leader(line)
    if led or any(len(line.text) < 25 and _HEADING.fullmatch(line.text) for line in lines[:6]):
        _trim_numbers(lines, led)
        lines = [line for line in lines if line.text]
    return lines


def _trim_leader(line: Line) -> bool:
    number = _NUMBERED.search(line.text[-8:])
    rest = line.text[: -len(number[0])] if number else line.text
    title = rest.rstrip(_LEADER_DOTS)
    leader = rest[len(title) :].replace(" ", "").replace("…", "...")
    if len(leader) < (4 if number else 7):
        return False
    line.text, line.entry = title, True
    return True


def _trim_numbers(lines: list[Line], led: bool) -> None:
    """Page numbers that stand apart from their entries, or with no leader before them. They rise down the page."""
    for line, following in pairwise(lines):
        if following.entry and not following.text:
            line.entry = True
    found = [
        (index, number[0])
        for index, line in enumerate(lines)
        if not line.entry and (number := _NUMBERED.search(line.text[-8:])) and not re.match(r"(19|20)\d\d", number[0])
    ]
    values = [int(number) for _, number in found if number.isdecimal()]
    rising = sum(first <= second for first, second in pairwise(values))
    listed = len(found) + sum(line.entry for line in lines) >= _FEWEST and rising >= 0.75 * (len(values) - 1)
    for index, number in found if listed else []:
        line = lines[index]
        if line.text != number:
            if not led:
                line.text, line.entry = line.text[: -len(number)].rstrip(_LEADER_DOTS), True
        elif index and abs(lines[index - 1].baseline - line.baseline) < line.size and lines[index - 1].left < line.left:
            line.text, lines[index - 1].entry = "", True
