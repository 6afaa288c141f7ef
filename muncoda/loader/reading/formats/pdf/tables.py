"""The rows of tables, each as one line of text, so that a figure stays with what it measures."""

import re
from bisect import bisect
from itertools import groupby, pairwise

from muncoda.loader.reading.formats.hyphens import Spellings, join_lines
from muncoda.loader.reading.formats.pdf.grids import Box, Grid
from muncoda.loader.reading.formats.pdf.page import MARKER, Cell, Line, Stack, ends_sentence
from muncoda.loader.reading.formats.pdf.stacks import bands_of, stack_lines, stack_of

_MOST_WORDS = 150  # of a row with figures; a longer one holds paragraphs
_MOST_WORDS_WITHOUT_FIGURES = 60
_CELL_WORDS = 30  # of a cell that stays with the figures of a longer row
_LABEL_WORDS = 8  # a cell that is no longer is not prose, whatever it ends with
_FIGURE = re.compile(r"(?:\W{0,3}(?:[A-Z]{2,3}\W{0,2})?|[\w ]{1,9}[$€£¥] ?)\d[\W\d]*\S*(?: \S+){0,2}")
_DIGIT = re.compile(r"\d")
_LETTER = re.compile(r"[^\W\d_]")


def ruled_stacks(lines: list[Line], grids: list[Grid], spellings: Spellings) -> tuple[list[Stack], list[Line]]:
    """The rows and cells that rules mark out, and the other lines. A cell that spans rows belongs to the first."""
    cells: dict[tuple[int, Box], list[Line]] = {}
    others = []
    for line in lines:
        x, y = (line.left + line.right) / 2, line.baseline - 0.3 * line.size
        for index, grid in enumerate(grids):
            if grid.holds(x, y):
                cells.setdefault((index, grid.cell_at(x, y)), []).append(line)
                break
        else:
            others.append(line)
    stacks = []
    places = sorted(cells, key=lambda place: (place[0], place[1].top, place[1].left))
    for _, level in groupby(places, key=lambda place: (place[0], place[1].top)):
        stacks += _ruled_row({box: cells[index, box] for index, box in level}, spellings)
    return stacks, others


def _ruled_row(cells: dict[Box, list[Line]], spellings: Spellings) -> list[Stack]:
    """The row as one stack. Cells that hold paragraphs stay stacks of their own."""
    holds_rows = _holds_rows(list(cells.values()))
    if len(cells) > 1 and not holds_rows:
        found = {box: Cell(box.left, _text(lines, spellings)) for box, lines in cells.items()}
        if not is_record(list(found.values())):
            short = {box: cell for box, cell in found.items() if cell.text.count(" ") < _CELL_WORDS}
            found = short if _has_figures(list(short.values())) else {}
        if found:
            row = _row(list(found.values()), [line for box in found for line in cells[box]])
            row.top, row.bottom = next(iter(found)).top + 1, min(box.bottom for box in found) - 1
            return [row, *(stack for box, lines in cells.items() if box not in found for stack in stack_lines(lines))]
    stacks = [stack for lines in cells.values() for stack in stack_lines(lines)]
    if holds_rows:
        return [row for band in bands_of(stacks) for row in _rows_of(band, spellings)]
    if len(stacks) == 1 and len(stacks[0].lines) == 1:
        stacks[0].row = [Cell(next(iter(cells)).left, stacks[0].lines[0].text)]
    return stacks


def _holds_rows(cells: list[list[Line]]) -> bool:
    """Whether rules part only the columns here: one cell has figures above one another, each beside a new line."""
    for cell in cells[1:]:
        if len(cell) > 1:
            levels = {round(line.baseline) for line in cell if is_figure(line.text)}
            if len(levels) > max(1, 0.7 * len({round(line.baseline) for line in cell})):
                level = [line for line in cells[0] if round(line.baseline) in levels and not line.text[0].islower()]
                if len(level) >= len(levels) or len(levels) > 3:
                    return True
    return False


def with_wide_rows(stacks: list[Stack], spellings: Spellings) -> list[Stack]:
    """Rows of figures that have the page's width to themselves. Made now, they are not cut where its columns are."""
    if not any(not stack.row and is_figure(stack.lines[-1].text) for stack in stacks):
        return stacks
    replaced: dict[int, list[Stack]] = {}
    for band in bands_of(stacks):
        if len(band) > 2 and not any(stack.row or _is_prose(stack) for stack in band):
            last = max(band, key=lambda stack: stack.right)
            if is_figure(last.lines[-1].text):
                replaced |= {id(stack): [] for stack in band} | {id(band[0]): _rows_of(band, spellings)}
    return [part for stack in stacks for part in replaced.get(id(stack), [stack])] if replaced else stacks


def with_unruled_rows(stacks: list[Stack], spellings: Spellings) -> list[Stack]:
    """Stacks in reading order, with those that stand side by side made into rows."""
    found: list[Stack] = []
    for (loose, _), group in groupby(stacks, key=lambda stack: (stack.cell and not stack.row, stack.column)):
        if not loose:
            found += group
            continue
        for band in bands_of(list(group)):
            found += _rows_of(band, spellings)
    return found


def _rows_of(band: list[Stack], spellings: Spellings) -> list[Stack]:
    """Each level of figures makes a row, and the other lines join the row that they stand nearest to."""
    parts = [stack for stack in band if not _is_prose(stack)]
    if len(parts) < 2:
        return band
    levels = _levels(parts)
    rows: list[list[Stack]] = [[] for _ in levels]
    for stack in parts:
        for part in _cut(stack, levels):
            rows[_nearest(part, levels)].append(part)
    found = []
    for row in filter(None, rows):
        columns = _columns(row)
        cells = [Cell(column[0].left, _text(column, spellings)) for column in columns]
        if len(cells) > 1 and is_record(cells):
            found.append(_row(cells, [line for column in columns for line in column]))
            found[-1].column = band[0].column
        else:
            found += row
    if not any(stack.row for stack in found):
        return band
    return sorted(found + [stack for stack in band if _is_prose(stack)], key=lambda stack: stack.top)


def _is_prose(stack: Stack) -> bool:
    return stack.lines[-1].entry or (
        len(stack.lines) > 3
        and 2 * sum(line.text[0].islower() for line in stack.lines) >= len(stack.lines)
        and sum(line.text.count(" ") + 1 for line in stack.lines) > _MOST_WORDS_WITHOUT_FIGURES
    )


def _levels(stacks: list[Stack]) -> list[float]:
    """The baselines of the band's figures, from the top down; or a single level if it has none."""
    lines = [line for stack in stacks if all(is_figure(line.text) for line in stack.lines) for line in stack.lines]
    if not lines:
        # A column that was drawn from top to bottom comes with its heading, and with words in place of some figures.
        lines = [line for stack in stacks for line in stack.lines if not _LETTER.search(line.text)]
    if not lines:
        return [stacks[0].lines[0].baseline]
    lines.sort(key=lambda line: line.baseline)
    levels = [lines[0].baseline]
    for line in lines:
        if line.baseline - levels[-1] > 0.8 * line.size:
            levels.append(line.baseline)
    return levels


def _cut(stack: Stack, levels: list[float]) -> list[Stack]:
    """A stack that runs past several levels holds a cell of each."""
    inside = levels[bisect(levels, stack.top) : bisect(levels, stack.bottom + 0.3 * stack.lines[0].size)]
    if len(inside) < 2:
        return [stack]
    aligned = all(any(abs(line.baseline - at) < 0.2 * line.size for line in stack.lines) for at in inside)
    if not aligned and sum(line.text[0].islower() for line in stack.lines) > 0.6 * len(stack.lines):
        return [stack]  # a text beside a chart
    parts: list[list[Line]] = []
    for line in stack.lines:
        level = any(abs(line.baseline - at) < 0.4 * line.size for at in inside)
        served = bool(parts) and any(
            parts[-1][0].baseline - line.size < at < line.baseline - 0.5 * line.size for at in inside
        )
        if not parts or (served and (level or not line.text[0].islower())) or (level and not line.text[0].islower()):
            parts.append([])
        parts[-1].append(line)
    stacks = [stack_of(part) for part in parts]
    for part in stacks:
        part.column, part.cell = stack.column, True
    return stacks


def _nearest(stack: Stack, levels: list[float]) -> int:
    """The first level within the stack, or else the closest."""
    index = bisect(levels, stack.top)
    if index == len(levels) or (index and levels[index] - stack.bottom > stack.top - levels[index - 1]):
        return index - 1
    return index


def _columns(row: list[Stack]) -> list[list[Line]]:
    """The lines of each cell: stacks above one another are one cell."""
    columns: list[list[Line]] = []
    right = float("-inf")
    for stack in sorted(row, key=lambda stack: stack.left):
        if stack.left >= right - 1:
            columns.append([])
        columns[-1] += stack.lines
        right = max(right, stack.right)
    return columns


def _text(lines: list[Line], spellings: Spellings) -> str:
    if len(lines) == 1:
        return _without_leader(lines[0].text)
    if any(below.baseline < above.baseline - 0.5 * above.size for above, below in pairwise(lines)):
        lines = sorted(lines, key=lambda line: (round(line.baseline), line.left))
    return _without_leader(join_lines([line.text for line in lines], spellings))


def _without_leader(text: str) -> str:
    """A cell may be filled up with dots."""
    return text.rstrip(". ") or text if text.endswith("..") else text


def is_figure(text: str) -> bool:
    """A number, perhaps with a sign, a currency or a unit."""
    text = _without_leader(text)
    return len(text) < 30 and _FIGURE.fullmatch(text) is not None


def _has_figures(cells: list[Cell]) -> bool:
    """Whether a short cell holds a number. The first does not count, as it may number the row."""
    return any(cell.text.count(" ") < _LABEL_WORDS and _DIGIT.search(cell.text) for cell in cells[1:])


def is_record(cells: list[Cell]) -> bool:
    """Whether the cells read as one statement. A form's label beside its paragraphs does not."""
    words = [cell.text.count(" ") + 1 for cell in cells]
    if _has_figures(cells):
        return sum(words) <= _MOST_WORDS
    if len(cells) == 2 and MARKER.fullmatch(cells[0].text):
        return False
    prose = any(
        count > _LABEL_WORDS and (ends_sentence(cell.text) or ". " in cell.text or "•" in cell.text)
        for cell, count in zip(cells, words, strict=True)
    )
    return sum(words) <= _MOST_WORDS_WITHOUT_FIGURES and not prose


def _row(cells: list[Cell], lines: list[Line]) -> Stack:
    top, bottom = min(line.baseline - 0.7 * line.size for line in lines), max(line.baseline for line in lines)
    left, right = min(line.left for line in lines), max(line.right for line in lines)
    return Stack(lines, left, right, top, bottom, cell=True, row=cells)
