"""The numbers beside the lines of a manuscript, a bill or a transcript. They are no part of its text."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from statistics import median

from muncoda.loader.reading.formats.pdf.grids import Grid
from muncoda.loader.reading.formats.pdf.page import Line

_STEPS = (1, 5, 10)  # from one printed number to the next
_FEWEST = 3  # numbers that show a page to be numbered
_YEARS = range(1900, 2101)


class LineNumbers:
    """Takes the line numbers off a document's pages. It remembers where they stood, for pages that have few."""

    def __init__(self) -> None:
        self._known: list[Line] = []  # a number of each margin

    def strip(self, pieces: list[Line], grids: list[Grid]) -> list[Line]:
        numbers = [piece for piece in pieces if len(piece.text) < 6 and piece.text.isdecimal()]
        numbers = [one for one in numbers if not any(grid.holds(one.right, one.baseline) for grid in grids)]
        if len(numbers) < _FEWEST and not self._known:
            return pieces
        numeric = set(map(id, numbers))
        text = [piece for piece in pieces if id(piece) not in numeric]
        dropped: set[int] = set()
        for column in _columns(numbers):
            first = column[0]
            known = any(
                first.size == one.size and first.left < one.right and one.left < first.right for one in self._known
            )
            if (known or len(column) >= _FEWEST) and _counts_lines(column) and _is_margin(column, text, known):
                dropped.update(map(id, column))
                if not known:
                    self._known.append(column[-1])
        return [piece for piece in pieces if id(piece) not in dropped] if dropped else pieces


def _columns(numbers: list[Line]) -> Iterator[list[Line]]:
    """Numbers of one size that stand above one another, from the top down."""
    columns: list[list[Line]] = []
    right = 0.0
    for number in sorted(numbers, key=lambda number: (round(number.size), number.left)):
        if columns and number.left < right and round(number.size) == round(columns[-1][0].size):
            columns[-1].append(number)
            right = max(right, number.right)
        else:
            columns.append([number])
            right = number.right
    return (sorted(column, key=lambda number: number.baseline) for column in columns)


def _counts_lines(column: list[Line]) -> bool:
    """Whether the numbers rise evenly, at the pace of lines rather than of paragraphs."""
    if len(column) == 1:
        return True
    steps = Counter(int(below.text) - int(above.text) for above, below in pairwise(column))
    step, times = steps.most_common(1)[0]
    distance = median(below.baseline - above.baseline for above, below in pairwise(column))
    return step in _STEPS and times >= 0.7 * steps.total() and distance < step * max(36, 3 * column[0].size)


def _is_margin(column: list[Line], text: list[Line], known: bool) -> bool:
    """Whether the numbers stand clear of running text. Otherwise they are a table's column or a chart's axis."""
    first, last = column[0], column[-1]
    left, right = min(number.left for number in column), max(number.right for number in column)
    beside = [line for line in text if first.baseline - first.size < line.baseline < last.baseline + last.size]
    if sum(line.left < right and left < line.right for line in beside) > 0.05 * len(beside):
        return False
    outermost = all(line.left > right for line in beside)
    if known:
        return outermost or all(line.right < left for line in beside) or _is_prose(beside)
    if int(first.text) in _YEARS and int(last.text) in _YEARS:
        return False
    # A page of headings, dialogue or references has a single piece of text on each numbered line.
    worded = sum(len(line.text) > 20 for line in beside)
    return _is_prose(beside) or (
        outermost and len(column) >= 10 and len(column) >= len(beside) > 0 and 2 * worded > len(beside)
    )


def _is_prose(lines: list[Line]) -> bool:
    wrapped = sum(len(line.text) > 25 and line.text[0].isalpha() and not line.text[0].isupper() for line in lines)
    return wrapped >= max(2, 0.3 * len(lines))
