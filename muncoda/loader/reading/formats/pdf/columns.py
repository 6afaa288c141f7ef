"""The reading order of a page's stacks, and which of them are the cells of a table."""

from bisect import bisect
from collections import defaultdict
from itertools import combinations, pairwise

from muncoda.loader.reading.formats.pdf.page import Stack, same_size
from muncoda.loader.reading.formats.pdf.stacks import bands_of

_MOST_COMPARED = 40  # the longest stacks of a page show its gutters


def in_reading_order(stacks: list[Stack]) -> list[Stack]:
    """From the top down; between things that span a gutter, each column in turn."""
    bands = bands_of(stacks)
    beside_others = {id(stack) for band in bands if len(band) > 1 for stack in band}
    gutters = _gutters([stack for stack in stacks if id(stack) in beside_others])
    if not gutters:
        return _rows(bands, 0)
    across = [any(stack.left < gutter < stack.right for gutter in gutters) for stack in stacks]
    tops = sorted(stack.top for stack, spans in zip(stacks, across, strict=True) if spans)
    regions: defaultdict[tuple[int, int], list[Stack]] = defaultdict(list)
    for stack, spans in zip(stacks, across, strict=True):
        regions[bisect(tops, stack.top + 1), -1 if spans else bisect(gutters, stack.left)].append(stack)
    return [stack for column, key in enumerate(sorted(regions)) for stack in _rows(bands_of(regions[key]), column)]


def _rows(bands: list[list[Stack]], column: int) -> list[Stack]:
    for band in bands:
        side_by_side = len(band) > 1 and max([s.left for s in band]) > min([s.right for s in band])
        for stack in band:
            stack.column, stack.cell = column, side_by_side or bool(stack.row)
    return [stack for band in bands for stack in band]


def _gutters(stacks: list[Stack]) -> list[float]:
    """Where prose of one width and size stands side by side, unless it starts level again and again, as rows do."""
    prose = [s for s in stacks if len(s.lines) > 1 and not s.row and s.right - s.left > 9 * s.lines[0].size]
    prose = sorted(prose, key=lambda stack: -len(stack.lines))[:_MOST_COMPARED]
    gaps = []
    for one, other in combinations(sorted(prose, key=lambda stack: stack.left), 2):
        if one.right < other.left and one.top < other.bottom and other.top < one.bottom:
            widths = one.right - one.left, other.right - other.left
            near = other.left - one.right < 0.8 * max(widths)
            if near and min(widths) > 0.75 * max(widths) and same_size(one.lines[0], other.lines[0]):
                gaps.append((other.left - 0.3 * other.lines[0].size, one, other))
    gutters: list[float] = []
    for x, one, other in sorted(gaps, key=lambda gap: gap[0]):
        is_new = not gutters or x - gutters[-1] > 9 * other.lines[0].size
        if is_new and not _has_rows(stacks, one, other):
            gutters.append(x)
    return gutters


def _has_rows(stacks: list[Stack], one: Stack, other: Stack) -> bool:
    """Whether the two belong to a table: it is drawn row by row, and the cells of a row start level."""
    width, size = one.right - one.left, one.lines[0].size
    if any(s.right < one.left and abs(s.top - one.top) < 3 and s.right - s.left < 0.6 * width for s in stacks):
        return True  # a narrow column of labels
    if len(one.lines) + len(other.lines) >= 30:
        return False
    sides = [
        (abs(stack.left - other.left) < 2 * size, stack.top)
        for stack in stacks
        if min(abs(stack.left - one.left), abs(stack.left - other.left)) < 2 * size
    ]
    returns = sum(right and not then_right and top < then for (right, top), (then_right, then) in pairwise(sides))
    level = sum(
        then_right and not right and abs(top - then) < 3 for (right, top), (then_right, then) in pairwise(sides)
    )
    return returns >= 1 and level >= 2
