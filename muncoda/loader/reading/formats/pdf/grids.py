"""The rules drawn on a page, gathered into the grids of its tables."""

from bisect import bisect
from collections.abc import Iterable
from typing import NamedTuple

_THICKEST = 3.5  # a thicker shape is a cell's shading, not its border
_SLACK = 2.5  # by which rules may miss each other and still meet
_MOST_RULES = 400  # in one direction; a page with more holds a drawing


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float


class Rule(NamedTuple):
    """A straight line along one axis."""

    at: float
    start: float
    end: float


class Grid:
    """Rules across and down that meet one another."""

    def __init__(self, across: list[Rule], down: list[Rule]) -> None:
        self._across, self._down = sorted(across), sorted(down)
        self.box = Box(
            min(rule.start for rule in across),
            min(rule.start for rule in down),
            max(rule.end for rule in across),
            max(rule.end for rule in down),
        )

    def holds(self, x: float, y: float) -> bool:
        left, top, right, bottom = self.box
        return top < y < bottom and left < x < right

    def has_columns(self) -> bool:
        return any(self.box.left + 2 * _SLACK < rule.at < self.box.right - 2 * _SLACK for rule in self._down)

    def cell_at(self, x: float, y: float) -> Box:
        """The cell around a point. A rule that does not cross the whole cell is an underline."""
        left, right = _around(self._down, x, y, y, self.box.left, self.box.right)
        inner = left + _SLACK, right - _SLACK
        top, bottom = _around(self._across, y, min(x, inner[0]), max(x, inner[1]), self.box.top, self.box.bottom)
        return Box(left, top, right, bottom)

    def parts(self, left: float, right: float, y: float) -> bool:
        return self.holds(right, y) and any(left < at < right and top < y < bottom for at, top, bottom in self._down)


def ruled_apart(grids: Iterable[Grid], left: float, right: float, baseline: float) -> bool:
    """Whether a rule runs down between a text that ends at `left` and one that starts at `right`."""
    return any(grid.parts(left - 3, right + 1, baseline - 2) for grid in grids)


def grids_of(shapes: Iterable[tuple[Box, bool]]) -> list[Grid]:
    """The grids that these shapes make. Each shape says whether it is the outline of a rectangle."""
    across, down = [], []
    for (left, top, right, bottom), outlined in shapes:
        if bottom - top < _THICKEST:
            if right - left >= _THICKEST:
                across.append(((top + bottom) / 2, left, right))
        elif right - left < _THICKEST:
            down.append(((left + right) / 2, top, bottom))
        elif outlined:
            across += [(top, left, right), (bottom, left, right)]
            down += [(left, top, bottom), (right, top, bottom)]
    if len(across) < 2 or not down:
        return []
    return _connected(_merged(across), _merged(down))


def _merged(parts: list[tuple[float, float, float]]) -> list[Rule]:
    """Whole rules. Most writers draw the border of each cell on its own."""
    levels: list[list[tuple[float, float, float]]] = []
    for part in sorted(parts):
        if not levels or part[0] - levels[-1][0][0] > _SLACK:
            levels.append([])
        levels[-1].append(part)
    rules = []
    for level in levels:
        at = level[0][0]
        (start, end), *rest = sorted([part[1:] for part in level])
        for next_start, next_end in rest:
            if next_start > end + 2 * _SLACK:
                rules.append(Rule(at, start, end))
                start = next_start
            if next_end > end:
                end = next_end
        rules.append(Rule(at, start, end))
    return rules


def _connected(across: list[Rule], down: list[Rule]) -> list[Grid]:
    if max(len(across), len(down)) > _MOST_RULES:
        return []
    groups: list[tuple[set[Rule], list[Rule]]] = []
    for rule in down:
        x, top, bottom = rule.at, rule.start - _SLACK, rule.end + _SLACK
        level = across[bisect(across, (top,)) : bisect(across, (bottom,))]
        met = {one for one in level if one.start - _SLACK <= x <= one.end + _SLACK}
        linked = [group for group in groups if not met.isdisjoint(group[0])]
        groups = [group for group in groups if met.isdisjoint(group[0])]
        groups.append(
            (met.union(*(group[0] for group in linked)), [rule, *(one for group in linked for one in group[1])])
        )
    grids = [Grid(list(met), rules) for met, rules in groups if len(met) > 1]
    # A frame has no rule down its inside. The smallest grid comes first, since a table may stand in another's cell.
    grids = [grid for grid in grids if grid.has_columns()]
    return sorted(grids, key=lambda grid: (grid.box.right - grid.box.left) * (grid.box.bottom - grid.box.top))


def _around(rules: list[Rule], at: float, start: float, end: float, low: float, high: float) -> tuple[float, float]:
    """The places of the nearest rules on either side of `at` that reach from start to end, or else low and high."""
    index = bisect(rules, (at,))
    for place, first, last in reversed(rules[:index]):
        if first <= start and end <= last:
            low = place
            break
    for place, first, last in rules[index:]:
        if first <= start and end <= last:
            high = place
            break
    return low, high
