"""Lines gathered into stacks. Most writers draw a paragraph's lines in turn, so that order is followed first."""

from muncoda.loader.reading.formats.pdf.page import Line, Stack, ends_sentence, same_size

_WIDEST_LEADING = 3.0  # in font sizes: a little over double spacing


def stack_lines(lines: list[Line]) -> list[Stack]:
    runs = _runs(lines)
    if len(runs) > 5 and (columns := _unweave(lines, runs)):
        runs = _runs(columns)
    return [
        stack_of(part) for run, following in zip(runs, [*runs[1:], []], strict=False) for part in _parts(run, following)
    ]


def bands_of(stacks: list[Stack]) -> list[list[Stack]]:
    """Stacks that share some height, from the top down, each band in the order it was drawn."""
    bands: list[list[int]] = []
    bottom = float("-inf")
    for top, index in sorted([(stack.top, index) for index, stack in enumerate(stacks)]):
        if top > bottom:
            bands.append([])
        bands[-1].append(index)
        if stacks[index].bottom > bottom:
            bottom = stacks[index].bottom
    return [[stacks[index] for index in sorted(band)] for band in bands]


def _parts(run: list[Line], following: list[Line]) -> list[list[Line]]:
    """A run cut in two where wide text gives way to the first cell of a row, whose second cell is drawn next."""
    if following and len(run) > 1 and (cell := following[0]).baseline < run[-1].baseline + 2:
        for index, line in enumerate(run):
            if index and abs(line.baseline - cell.baseline) < 2 and line.right < cell.left < run[index - 1].right:
                return [run[:index], run[index:]]
    return [run]


def stack_of(lines: list[Line]) -> Stack:
    first, last = lines[0], lines[-1]
    if first is last:
        left, right = first.left, first.right
    else:
        left, right = min([line.left for line in lines]), max([line.right for line in lines])
    return Stack(lines, left, right, first.baseline - 0.7 * first.size, last.baseline + 0.1 * last.size)


def _step(line: Line, following: Line) -> float:
    """The distance between two baselines when the second line could carry on from the first, or else 0."""
    step, size = following.baseline - line.baseline, line.size
    if 0.6 * size < step < _WIDEST_LEADING * size and following.left < line.right and line.left < following.right:
        if size == following.size or same_size(line, following):
            return step
        if step < 1.4 * size and abs(size - following.size) < 0.2 * size and _carries_on(line, following):
            return step  # the author changed the size in mid-sentence
    return 0.0


def _runs(lines: list[Line]) -> list[list[Line]]:
    steps = [*map(_step, lines, lines[1:]), 0.0]
    runs = [lines[:1]] if lines else []
    leading = 0.0
    usual_steps = _usual_steps(lines, steps)
    for index in range(1, len(lines)):
        line, step = lines[index], steps[index - 1]
        if step and not (leading and step < 1.12 * leading):
            usual = leading or _likely(step, steps[index] or 1.6 * line.size, usual_steps.get(line.size))
            above = lines[index - 1]
            slack = 1.25 if len(above.text) > 50 and not ends_sentence(above.text) else 1.12
            if step > slack * usual and step > 1.3 * line.size and not _carries_on(above, line):
                step = 0.0
        if step:
            runs[-1].append(line)
            leading = leading or step
        else:
            runs.append([line])
            leading = 0.0
    return runs


def _usual_steps(lines: list[Line], steps: list[float]) -> dict[float, list[float]]:
    """For each size, the distances between lines that surely belong to one paragraph."""
    usual: dict[float, list[float]] = {}
    for line, following, step in zip(lines, lines[1:], steps, strict=False):
        if step and following.text[0].islower() and len(line.text) > 25 and line.text[-1].isalpha():
            usual.setdefault(line.size, []).append(step)
    return usual


def _likely(step: float, next_step: float, usual: list[float] | None) -> float:
    """The leading of a run that has only its first line so far."""
    if not usual or len(usual) < 3:
        return next_step
    alike = sum([abs(other - step) < 1 for other in usual[:40]])
    return step if alike > 0.2 * len(usual[:40]) else min(next_step, max(min(usual), 0.7 * step))


def _carries_on(line: Line, following: Line) -> bool:
    return following.text[0].islower() and not ends_sentence(line.text) and following.text[1:2] not in ".)"


def _unweave(lines: list[Line], runs: list[list[Line]]) -> list[Line] | None:
    """The lines column by column, when prose was drawn row by row across the gutter, or in no order."""
    loose = [run[0] for run in runs if len(run) == 1 and len(run[0].text) > 12]
    if sum(not line.text[0].isupper() and line.text[0].isalpha() for line in loose) < 3:
        return None
    chains: list[list[Line]] = []
    reachable: list[list[Line]] = []
    for run in sorted(runs, key=lambda run: run[0].baseline):
        first = run[0]
        reachable = [c for c in reachable[-20:] if first.baseline - c[-1].baseline < _WIDEST_LEADING * first.size]
        for chain in reachable:
            if abs(chain[-1].left - first.left) < 3 * first.size and _step(chain[-1], first):
                chain += run
                break
        else:
            chains.append(list(run))
            reachable.append(chains[-1])
    single = set(map(id, loose))
    woven = {id(line): chain for chain in chains if _is_woven_prose(chain, single) for line in chain}
    if not woven:
        return None
    ordered: list[Line] = []
    for line in lines:
        if id(line) not in woven:
            ordered.append(line)
        elif woven[id(line)][0] is line:
            ordered += woven[id(line)]
    return ordered


def _is_woven_prose(chain: list[Line], single: set[int]) -> bool:
    """Unlike the cells of a table's column, most lines of prose start inside a sentence, and some sentences end."""
    if len(chain) < 2 or sum(id(line) in single for line in chain) < 0.5 * len(chain):
        return False
    inside = sum(line.text[0].isalpha() and not line.text[0].isupper() for line in chain[1:])
    stops = any(ends_sentence(line.text) or ". " in line.text or "。" in line.text for line in chain)
    return stops and inside >= 0.35 * (len(chain) - 1)
