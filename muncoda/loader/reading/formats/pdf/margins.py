"""Where each stack's lines wrap. A line that stops well short of that ends its paragraph."""

from itertools import islice, pairwise

from muncoda.loader.reading.formats.pdf.page import Margin, Page, Stack, ends_sentence, first_word

_JUSTIFIED = (0.0, 0.02)
_FILLED = (1.3, 0.015)  # each line took every word that fitted
_RAGGED = ()  # or not known: the defaults
_SAMPLE = 12


def margins_of(stacks: list[Stack], page: Page) -> list[Margin]:
    wrapping = [not stack.row and _shows_margin(stack) for stack in stacks]
    prose = [stack for stack, shown in zip(stacks, wrapping, strict=True) if shown and not stack.cell]
    columns: dict[int, float] = {}
    for stack in prose:
        columns[stack.column] = max(stack.right, columns.get(stack.column, 0.0))
    slack = _RAGGED if page.recognised else _slack(prose)
    margins = []
    for stack, shown in zip(stacks, wrapping, strict=True):
        right = stack.right
        if not shown and not stack.cell:
            right = max(right, columns.get(stack.column, min(page.width - stack.left, 0.85 * page.width)))
        margins.append(Margin(right, *(_RAGGED if stack.cell else slack)))
    return margins


def _slack(stacks: list[Stack]) -> tuple[float, ...]:
    """How the page was set, as shown by lines that surely wrapped: long ones that a lower-case word follows."""
    setting: tuple[float, ...] = _JUSTIFIED
    seen = 0
    for stack in stacks:
        for line, following in islice(pairwise(stack.lines), _SAMPLE):
            room = stack.right - line.right
            if following.text[:2].isalpha() and following.text[0].islower() and line.text[-1] not in ".:;":
                seen += 1
                if room > 0.5 * line.size:
                    if room > _FILLED[0] * first_word(following) + 0.5 * line.size and room < 10 * line.size:
                        return _RAGGED
                    setting = _FILLED
    return setting if seen >= 6 else _RAGGED


def _shows_margin(stack: Stack) -> bool:
    """Whether the stack's right edge is where its text wraps, as a long line that stops in mid-sentence shows."""
    lines = stack.lines
    if len(lines) == 1:
        return False
    for line, following in pairwise(lines):
        if stack.right - line.right < 4 * line.size:
            start = following.text[0]
            if start.isalpha() and not start.isupper() and (" " in line.text or len(line.text) > 14):
                return True
            if len(line.text) > 55 and not ends_sentence(line.text) and ends_sentence(lines[-1].text):
                return True
    return False
