"""Running headers, footers, watermarks and page numbers: what is printed on pages and is no part of the text."""

import re
from collections import defaultdict
from collections.abc import Iterator
from operator import attrgetter
from typing import NamedTuple

from muncoda.loader.formats.pdf.page import Line, Page, ends_sentence, same_size

_ZONE = 0.2  # of the page's height, at the top and at the bottom
_MARGIN = 0.075  # body text does not come nearer to the edge than this
_DEEPEST = 8  # lines of one header

_NUMERAL = r"(\d{1,4}|(?=[ivxl])(?:xl|l?x{0,3})(?:ix|iv|v?i{0,3}))"
_PAGE_NUMBER = re.compile(
    rf"\W*(?:(?:p ?a ?g ?e|p[aá]g(?:ina)?|p|seite|стр|第)\W*)?{_NUMERAL}"
    r"(?: ?(?:of|/|de|sur|von|di|van|из) ?\d+|\W*p ?a ?g ?e| ?页)?\W*",
    re.IGNORECASE,
)
_OUTER_NUMBER = re.compile(rf"^{_NUMERAL}(?= )|(?<= ){_NUMERAL}(?: of \d+)?$")
_DIGITS = re.compile(r"[\d\s]+")
_ROMAN = {"i": 1, "v": 5, "x": 10, "l": 50}


class _Candidate(NamedTuple):
    line: Line
    depth: float  # from the nearer edge
    wording: str
    numbers: list[str]
    bare: bool  # nothing but a page number


def strip(pages: list[Page], body_size: float) -> dict[int, str]:
    """Take the furniture off the pages, and return the page numbers that were printed on them."""
    edges = [(page, lines, _candidates(lines, page, top)) for page in pages for top, lines in _from_each_edge(page)]
    places: defaultdict[tuple[str, int], set[int]] = defaultdict(set)
    offsets: defaultdict[tuple[bool, int], set[int]] = defaultdict(set)
    for page, _, candidates in edges:
        for candidate in candidates:
            for step in (-1, 0, 1):
                places[candidate.wording, round(candidate.depth / 4) + step].add(page.number)
            for number in candidate.numbers:
                offsets[_offset(number, page)].add(page.number)
        for line in page.turned:
            places[_wording(line.text), -9].add(page.number)
    least = 2 if len(pages) <= 4 else 3

    printed: dict[int, str] = {}
    for page, lines, candidates in edges:
        running: list[_Candidate] = []
        numbers: dict[int, str] = {}
        for index, candidate in enumerate(candidates):
            repeats = len(places[candidate.wording, round(candidate.depth / 4)])
            for number in candidate.numbers:
                neighbours = offsets[_offset(number, page)] & {page.number + step for step in (-2, -1, 1, 2)}
                alone = candidate.bare and index == 0 and (number == str(page.number) or len(pages) == 1)
                if alone or (neighbours and (candidate.bare or repeats >= least)):
                    numbers[index] = number
        numbered_rows = [candidates[index].depth for index in numbers]
        for index, candidate in enumerate(candidates):
            repeats = len(places[candidate.wording, round(candidate.depth / 4)])
            beside_number = any(abs(candidate.depth - depth) < 3 for depth in numbered_rows)
            if not (candidate.bare and index in numbers) and not (
                (beside_number or (repeats >= least and candidate.wording))
                and not _reads_as_body(candidate, page, body_size, repeats / len(pages))
            ):
                break
            running.append(candidate)
        while running and not (running[-1].bare and len(running) - 1 in numbers) and not _apart(lines, len(running)):
            running.pop()
        if running:
            dropped = {id(candidate.line) for candidate in running}
            page.lines = [line for line in page.lines if id(line) not in dropped]
            printed.update((page.number, number) for index, number in numbers.items() if index < len(running))
    often = max(least, len(pages) // 2)
    for page in pages:
        page.turned = [line for line in page.turned if len(places[_wording(line.text), -9]) < often]
    return printed


def _from_each_edge(page: Page) -> Iterator[tuple[bool, list[Line]]]:
    lines = sorted(page.lines, key=attrgetter("baseline"))
    yield True, lines[: 3 * _DEEPEST]
    yield False, lines[: -3 * _DEEPEST : -1]


def _candidates(lines: list[Line], page: Page, top: bool) -> list[_Candidate]:
    candidates = []
    for line in lines[:_DEEPEST]:
        depth = line.baseline if top else page.height - line.baseline
        if depth > _ZONE * page.height:
            break
        text = line.text
        if len(text) < 30 and (bare := _PAGE_NUMBER.fullmatch(text)):
            candidates.append(_Candidate(line, depth, _wording(text), [bare[1]], True))
        else:
            ends = text if len(text) < 30 else f"{text[:8]}_{text[-16:]}"
            numbers = [first or last for first, last in _OUTER_NUMBER.findall(ends)]
            wording = _wording(_OUTER_NUMBER.sub("", text) if numbers else text)
            candidates.append(_Candidate(line, depth, wording, numbers, False))
    return candidates


def _wording(text: str) -> str:
    """What stays the same from page to page. In a sentence that includes the numbers."""
    return text if text[-1:] == "." and len(text) > 30 else _DIGITS.sub("", text)


def _offset(number: str, page: Page) -> tuple[bool, int]:
    """Whether a printed number is Arabic, and how far it is from the page's place in the file."""
    if number.isdecimal():
        return True, int(number) - page.number
    values = [_ROMAN.get(letter, 1) for letter in number.lower()]
    signed = [-value if value < after else value for value, after in zip(values, [*values[1:], 0], strict=True)]
    return False, sum(signed) - page.number


def _reads_as_body(candidate: _Candidate, page: Page, body_size: float, share: float) -> bool:
    """Whether a repeated line is a sentence or a heading that pages happen to open or close with."""
    line = candidate.line
    if candidate.depth < _MARGIN * page.height or line.size < 0.95 * body_size:
        return False
    if line.size > 1.1 * body_size or line.bold:
        return share < 0.5 or bool(candidate.numbers)
    return ends_sentence(line.text)


def _apart(lines: list[Line], count: int) -> bool:
    """Whether the first lines from an edge are set off from the rest, by space or by size."""
    if count == len(lines):
        return False
    last, first = lines[count - 1], lines[count]
    gap = abs(first.baseline - last.baseline)
    if gap < 0.5 * first.size:
        return False
    steps = (abs(line.baseline - first.baseline) for line in lines[count + 1 :])
    leading = next((step for step in steps if step > 0.5 * first.size), first.size)
    return gap > min(1.3 * leading, 2.5 * first.size) or not same_size(last, first)
