"""How a match grows from its seed, word by word.

`kernels.alignment` compiles these functions for arrays. They also run as they are on memoryviews, for a few words that
do not repay loading Numba. After an edit here, delete kernels/__pycache__: Numba looks only at a kernel's own file.
"""

from typing import Any

import numpy as np

LONGEST_GAP = 8  # words that were added, dropped or changed in one place
GAP_COST, GAP_WORD_COST = 8, 10  # in tenths of a matching word
DROP = 90  # an extension ends when its score is this far under its best
SLACK = 12  # and keeps what is no further under it than this, such as a last word after a changed one


def at(values: Any, place: int) -> Any:
    """An unsigned index spares Numba its test for a negative one."""
    return values[np.uint64(place)]


def next_match(words: Any, a: int, b: int, room_a: int, room_b: int, step: int, widest: int) -> tuple[int, int]:
    """The fewest words to skip on each side until they agree again, or (-1, -1). Past two, two words must agree."""
    for gap in range(1, widest + 1):
        for turn in range(2 * gap + 1):
            shorter = gap - (turn + 1) // 2
            skip_a, skip_b = (gap, shorter) if turn % 2 else (shorter, gap)
            next_a, next_b = a + step * skip_a, b + step * skip_b
            if skip_a < room_a and skip_b < room_b and at(words, next_a) == at(words, next_b):
                if gap <= 2:
                    return skip_a, skip_b
                has_room = skip_a + 1 < room_a and skip_b + 1 < room_b
                if has_room and at(words, next_a + step) == at(words, next_b + step):
                    return skip_a, skip_b
    return -1, -1


def extend(
    words: Any, weights: Any, a: int, b: int, room_a: int, room_b: int, step: int, twins: Any
) -> tuple[int, int, int, int]:
    """Align from the words a and b on, forwards or backwards, for as long as the score rises.

    Returns the words taken on each side, and the number and weight of those that agree. Unless `twins` is empty, it
    gets the partner of each word of the first side that agrees, some of them past the end.
    """
    taken_a = taken_b = score = agreeing = weight = best = 0
    found = (0, 0, 0, 0)
    while True:
        while taken_a < room_a and taken_b < room_b:
            next_a, next_b = a + step * taken_a, b + step * taken_b
            if at(words, next_a) != at(words, next_b):
                break
            weight += min(at(weights, next_a), at(weights, next_b))
            if len(twins):
                twins[next_a] = next_b
            taken_a, taken_b, agreeing, score = taken_a + 1, taken_b + 1, agreeing + 1, score + 10
        if score >= best - SLACK:
            best, found = max(best, score), (taken_a, taken_b, agreeing, weight)
        # Most seeds are chance, so a wide gap is searched only once some words have agreed.
        widest = min(LONGEST_GAP, 3 + max(score, 0) // 25)
        left_a, left_b = room_a - taken_a, room_b - taken_b
        skip_a, skip_b = next_match(words, a + step * taken_a, b + step * taken_b, left_a, left_b, step, widest)
        score -= GAP_COST + GAP_WORD_COST * max(skip_a, skip_b)
        if skip_a < 0 or score < best - DROP:
            return found
        taken_a, taken_b = taken_a + skip_a, taken_b + skip_b
