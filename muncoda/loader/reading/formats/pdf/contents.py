"""Tables of contents: their entries lose the leaders and the page numbers."""

import re
from itertools import pairwise

from muncoda.loader.reading.formats.pdf.page import Line

_LEADER_DOTS = ".·…_․ "
_NUMBERED = re.compile(r"(?<![^\W_])(?:\d{1,4}|[ivxl]{1,6})$")
_HEADING = re.compile(
    r"(?:table of |list of )?(?:contents?|figures|tables)|table des mati[eè]res|sommaire|[ií]ndice|contenidos?"
    r"|inhalt(?:sverzeichnis)?|sum[aá]rio|содержание|оглавление|目 ?[录次]",
    re.IGNORECASE,
)
_YEAR = re.compile(r"(?:19|20)\d\d")
_FEWEST = 3


def mark_entries(lines: list[Line]) -> list[Line]:
    """The lines of a page, with the ends of its contents entries marked and trimmed."""
    dotted = False
    for index, line in enumerate(lines):
        if ".." in line.text or ". . ." in line.text or "…" in line.text or "___" in line.text:
            dotted = True
            _trim_leader(line, lines[max(0, index - 1)], lines[min(index + 1, len(lines) - 1)])
    entries = [line for line in lines if line.entry] if dotted else []
    titled = any(len(line.text) < 25 and _HEADING.fullmatch(line.text) for line in lines[:6])
    if entries or titled:
        _trim_numbers(lines, entries)
    return [line for line in lines if line.text] if dotted or titled else lines


def _beside(line: Line, following: Line) -> bool:
    return abs(line.baseline - following.baseline) < 0.5 * line.size and line.left < following.left


def _trim_leader(line: Line, previous: Line, following: Line) -> None:
    number = _page_number(line)
    rest = line.text.removesuffix(number)
    title = rest.rstrip(_LEADER_DOTS)
    if len(rest[len(title) :].replace(" ", "").replace("…", "...")) < 4:
        return
    if not number and _beside(line, following) and following.text and _page_number(following) == following.text:
        number, following.text = following.text, ""
    if number or not title:
        line.text = title
    if number:
        (previous if not title and _beside(previous, line) else line).entry = True


def _page_number(line: Line) -> str:
    number = _NUMBERED.search(line.text[-8:])
    return number[0] if number else ""


def _trim_numbers(lines: list[Line], led: list[Line]) -> None:
    """Page numbers with no leader before them. They rise down the page, and line up with those that have one."""
    found = [
        (index, number)
        for index, line in enumerate(lines)
        if not line.entry and (number := _page_number(line)) and not _YEAR.fullmatch(number)
    ]
    values = [int(number) for _, number in found if number.isdecimal()]
    rising = sum(first <= second for first, second in pairwise(values))
    if len(found) + len(led) < _FEWEST or (not led and rising < 0.75 * (len(values) - 1)):
        return
    for index, number in found:
        line = lines[index]
        if led and abs(line.right - led[0].right) > line.size:
            continue
        if line.text != number:
            line.text, line.entry = line.text.removesuffix(number).rstrip(_LEADER_DOTS), True
        elif index and _beside(lines[index - 1], line):
            line.text, lines[index - 1].entry = "", True
