"""Running headers, footers, watermarks and page numbers: what is printed on pages and is no part of the text."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from operator import attrgetter
from typing import NamedTuple

from muncoda.loader.reading.formats.pdf.page import Line, Page, ends_sentence, same_size

_ZONE = 0.2  # of the page's height, at the top and at the bottom
_MARGIN = 0.075  # body text does not come nearer to the edge than this
_DEEPEST = 8  # lines of one header
_MOST_LINES = 24  # of one that stays within the margin, as a printer's slug does
_ASIDE = -100.0  # the depth given to turned lines, wherever they stand

_NUMERAL = r"(\d{1,6}|(?=[ivxl])(?:xl|l?x{0,3})(?:ix|iv|v?i{0,3}))"
_PAGE_NUMBER = re.compile(
    rf"\W*(?:(?:p ?a ?g ?e|p[aá]g(?:ina)?|p|seite|стр|第)\W*)?{_NUMERAL}"
    r"(?: ?(?:of|/|de|sur|von|di|van|из) ?\d+|\W*p ?a ?g ?e| ?页)?\W*",
    re.IGNORECASE,
)
_LEADING_NUMBER = re.compile(rf"{_NUMERAL} (?=.)")
_TRAILING_NUMBER = re.compile(rf" (?!(?:19|20)\d\d){_NUMERAL}(?: of \d+)?$")
_NO_DIGITS = str.maketrans("", "", "0123456789 ")
_ROMAN = {"i": 1, "v": 5, "x": 10, "l": 50}


class _Candidate(NamedTuple):
    """A line near the top or the bottom of a page."""

    line: Line
    depth: float  # from the nearer edge
    place: tuple[str, int]  # its wording, and its depth in coarse steps
    numbers: list[str]  # that could be the page's
    bare: bool  # it is nothing but such a number


class _Repeats:
    """On which pages each line near an edge stands, and which pages' numbers keep in step."""

    def __init__(self, pages: int) -> None:
        self.pages = pages
        self.least = 2 if pages <= 4 else 3
        self._places: defaultdict[tuple[str, int], set[int]] = defaultdict(set)
        self._offsets: defaultdict[tuple[bool, int], set[int]] = defaultdict(set)

    def add(self, candidate: _Candidate, page: Page) -> None:
        wording, depth = candidate.place
        for step in (-1, 0, 1):
            self._places[wording, depth + step].add(page.number)
        for number in candidate.numbers:
            self._offsets[_offset(number, page)].add(page.number)

    def count(self, candidate: _Candidate) -> int:
        return len(self._places[candidate.place]) if candidate.place[0] else 0

    def page_number(self, candidate: _Candidate, page: Page, outermost: bool) -> str | None:
        for number in candidate.numbers:
            in_step = self._offsets[_offset(number, page)]
            neighbours = sum(page.number + step in in_step for step in (-2, -1, 1, 2))
            if candidate.bare:
                if neighbours or (outermost and (number == str(page.number) or self.pages == 1)):
                    return number
            elif neighbours and (self.count(candidate) >= self.least or (outermost and "|" in candidate.line.text)):
                return number
        return None


class Furniture(NamedTuple):
    """What was taken off the pages, by page."""

    numbers: dict[int, str]  # the page's own, as printed
    texts: dict[int, list[str]]  # the lines that are surely furniture: they repeat, or stand in the margin


def strip(pages: list[Page], body_size: float) -> Furniture:
    """Take the furniture off the pages."""
    edges = [(page, lines, _candidates(lines, page, top)) for page in pages for top, lines in _from_each_edge(page)]
    turned = [(page, _candidate(line, _ASIDE)) for page in pages for line in page.turned]
    repeats = _Repeats(len(pages))
    for page, candidate in turned + [(page, one) for page, _, candidates in edges for one in candidates]:
        repeats.add(candidate, page)

    found = [
        (page, candidate)
        for page, lines, candidates in edges
        for candidate in _running(candidates, lines, page, repeats, body_size)
    ]
    # What was set off on enough pages is furniture also where it touches the text, stands alone or is turned.
    seen = Counter(candidate.place for _, candidate in found if candidate.place[0])
    sure = {place for place, count in seen.items() if count >= repeats.least}
    wordings = {wording for wording, _ in sure if len(wording) > 10}
    found += [(page, one) for page, _, candidates in edges for one in candidates if one.place in sure]
    found += [
        (page, candidate)
        for page, candidate in turned
        if candidate.place[0] in wordings
        or repeats.count(candidate) >= max(repeats.least, len(pages) // 2)
        or (candidate.bare and repeats.page_number(candidate, page, False))
    ]
    dropped = {id(candidate.line) for _, candidate in found}
    for page in pages:
        page.lines = [line for line in page.lines if id(line) not in dropped]
        page.turned = [line for line in page.turned if id(line) not in dropped]
    texts: dict[int, list[str]] = {}
    for page, one in found:
        if repeats.count(one) > 1 or one.depth < _MARGIN * page.height:
            texts.setdefault(page.number, []).append(one.line.text)
    found.sort(key=lambda placed: placed[1].bare)  # a number that stands alone is the surest, so it comes last
    numbers = {page.number: number for page, one in found if (number := repeats.page_number(one, page, True))}
    return Furniture(numbers, texts)


def _running(
    candidates: list[_Candidate], lines: list[Line], page: Page, repeats: _Repeats, body_size: float
) -> list[_Candidate]:
    """The lines from one edge that repeat or share a row with the page's number, as far as they are set off."""
    numbered = [repeats.page_number(candidate, page, index == 0) for index, candidate in enumerate(candidates)]
    rows = [candidate.depth for candidate, number in zip(candidates, numbered, strict=True) if number]
    count = 0
    for candidate, number in zip(candidates, numbered, strict=True):
        if not (candidate.bare and number):
            times = repeats.count(candidate)
            if times < repeats.least and not any(abs(candidate.depth - depth) < 3 for depth in rows):
                break
            if _reads_as_body(candidate, page, body_size, times / repeats.pages):
                break
        count += 1
    while count and not _apart(lines, count):
        if candidates[count - 1].bare and numbered[count - 1] and not _in_a_row(lines, count):
            break
        count -= 1
    return candidates[:count]


def _from_each_edge(page: Page) -> Iterator[tuple[bool, list[Line]]]:
    lines = sorted(page.lines, key=attrgetter("baseline"))
    yield True, lines[: 2 * _MOST_LINES]
    yield False, lines[: -2 * _MOST_LINES : -1]


def _candidates(lines: list[Line], page: Page, top: bool) -> list[_Candidate]:
    candidates: list[_Candidate] = []
    for line in lines[:_MOST_LINES]:
        depth = line.baseline if top else page.height - line.baseline
        if len(candidates) >= _DEEPEST and depth > _MARGIN * page.height:
            break
        if depth > _ZONE * page.height or line.marked:
            break
        candidates.append(_candidate(line, depth))
    return candidates


def _candidate(line: Line, depth: float) -> _Candidate:
    text, numbers = line.text, []
    if len(text) < 30 and (bare := _PAGE_NUMBER.fullmatch(text)):
        return _Candidate(line, depth, ("", 0), [bare[1]], True)
    if leading := _LEADING_NUMBER.match(text):
        numbers.append(leading[1])
        text = text[leading.end() :]
    if text[-1] in "0123456789ivxl" and (trailing := _TRAILING_NUMBER.search(text, max(0, len(text) - 16))):
        numbers.append(trailing[1])
        text = text[: trailing.start()]
    return _Candidate(line, depth, (_wording(text), round(depth / 4)), numbers, False)


def _wording(text: str) -> str:
    """What stays the same from page to page. In a sentence that includes the numbers."""
    return text if text[-1:] == "." and len(text) > 30 else text.translate(_NO_DIGITS)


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
    if candidate.depth < _MARGIN * page.height:
        return False
    if line.size < 0.95 * body_size:
        return share < 0.25 and len(line.text) > 60
    if line.size > 1.1 * body_size or line.bold:
        return share < 0.5 or (bool(candidate.numbers) and line.baseline < page.height / 2)  # "Chapter 2"
    return ends_sentence(line.text)


def _in_a_row(lines: list[Line], count: int) -> bool:
    """Whether a number is a cell among several, rather than a page number beside a title."""
    return sum(abs(line.baseline - lines[count - 1].baseline) < 2 for line in lines) > 2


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
