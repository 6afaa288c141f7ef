"""Local alignment of words, by seed and extension. `analytics.alignment` explains the arrays."""

from typing import Any

import numpy as np
from numba import njit
from numba.extending import register_jitable

from muncoda.analytics import extension
from muncoda.analytics.extension import LONGEST_GAP, at, next_match
from muncoda.analytics.kernels.bare import bare_kernel
from muncoda.data.layers import Integers

RIVALS = 4  # the n-th use of a seed in one document is tried on this many of the other's, and they on all of its

register_jitable(inline="always")(at)
register_jitable(inline="always")(next_match)
extend = bare_kernel(extension.extend)


@njit(nogil=True, cache=True, inline="always")
def _grow(
    words: Integers, weights: Integers, offsets: Integers, first: int, second: Any, a: Any, b: Any, twins: Integers
) -> tuple[int, int, int, int, int, int]:
    """The match around a seed: its start and stop in each document, and its agreeing words and their weight."""
    on = extend(words, weights, a, b, offsets[first + 1] - a, offsets[second + 1] - b, 1, twins)
    back = extend(words, weights, a - 1, b - 1, a - offsets[first], b - offsets[second], -1, twins)
    return a - back[0], a + on[0], b - back[1], b + on[1], on[2] + back[2], on[3] + back[3]


@bare_kernel
def match_documents(
    pairs: Integers,
    words: Integers,
    weights: Integers,
    offsets: Integers,
    seeds: tuple[Integers, ...],
    least: int,
    short: int,
    long: int,
    first_use: Integers,
    scratch: Integers,
    found: Integers,
) -> int:
    """Count the matches of `least` weight in these pairs, which ascend. Those that fit become rows of `found`.

    A match has at least `short` words. Those that lie in a `long` match on both sides are not tried again,
    which keeps repetitive text linear. `first_use` is by seed, and -1 at first. `scratch` has three rows that are
    longer than any document.
    """
    positions, numbers, following, ranks, seed_offsets = seeds
    matched_with, tried_on, both = scratch[0], scratch[1], scratch[2]
    no_twins, count = both[:0], 0
    for pair in range(len(pairs)):
        first, second = pairs[pair, 0], pairs[pair, 1]
        start, length = offsets[first], offsets[first + 1] - offsets[first]
        if pair == 0 or first != pairs[pair - 1, 0]:
            for use in range(seed_offsets[first], seed_offsets[first + 1]):
                if ranks[use] == 0:
                    first_use[numbers[use]] = use
            matched_with[:length], tried_on[: length + 1] = -1, -2
        # The second's uses of the first's seeds. An `if` here would be mispredicted too often.
        size, least_use, matched_until = 0, seed_offsets[first], 0
        for use in range(seed_offsets[second], seed_offsets[second + 1]):
            both[np.uint64(size)] = use
            size += at(first_use, at(numbers, use)) >= least_use
        for place in range(size):
            other = np.uint64(both[place])
            own, b = at(first_use, numbers[other]), np.int64(positions[other])
            while own >= 0 and (ranks[other] < RIVALS or at(ranks, own) < RIVALS):
                a, own = np.int64(at(positions, own)), at(following, own)
                tried_on[a - start + 1] = b
                if tried_on[a - start] == b - 1 or (b < matched_until and matched_with[a - start] == second):
                    continue
                match = _grow(words, weights, offsets, first, second, a, b, no_twins)
                start_a, stop_a, _, stop_b, _, weight = match
                if stop_a - start_a >= long:
                    matched_with[start_a - start : stop_a - start] = second
                    matched_until = max(matched_until, stop_b)
                if weight >= least and stop_a - start_a >= short:
                    if count < len(found):
                        for column, value in enumerate((first, second, *match, a, b)):
                            found[count, column] = value
                    count += 1
    return count


@bare_kernel
def propose_partners(
    documents: Integers,
    words: Integers,
    weights: Integers,
    rare_weights: Integers,
    offsets: Integers,
    seeds: tuple[Integers, ...],
    holders: tuple[Integers, ...],
    reach: int,
    least: int,
    enough: int,
    totals: Integers,
    rare_totals: Integers,
    scratch: Integers,
) -> None:
    """Add to each document's row, by earlier document, their matches of `least` weight, and the rare weight in them.

    Each seed is tried on the first `reach` documents that hold it. Once a word is in that many matches, a match through
    it has only its `rare_weights`: or else every slip that two copies of a template have in common would pair them.
    `scratch` has three rows that are longer than any document, and than there are documents.
    """
    positions, numbers, _, ranks, seed_offsets = seeds
    holder_offsets, holder_documents, holder_positions = holders
    tried_until, diagonals, matches = scratch[0], scratch[1], scratch[2]
    no_twins = matches[:0]
    for row, document in enumerate(documents):
        start = offsets[document]
        tried_until[:document], matches[: offsets[document + 1] - start] = 0, 0
        for own in range(seed_offsets[document], seed_offsets[document + 1]):
            a, opening = np.int64(positions[own]), holder_offsets[numbers[own]]
            is_served = matches[a - start] >= reach
            if ranks[own] >= RIVALS or (is_served and rare_weights[a] == 0):
                continue
            # A seed that only leads into a far commoner one has the word before a template by chance.
            held, leads_in = holder_offsets[numbers[own] + 1] - opening, False
            for later in range(own + 1, min(own + 4, seed_offsets[document + 1])):
                held_later = holder_offsets[numbers[later] + 1] - holder_offsets[numbers[later]]
                leads_in |= positions[later] - a < 4 and held_later > max(reach, 4 * held)
            if leads_in:
                continue
            counted = rare_weights if is_served else weights
            for holder in range(opening, opening + min(reach, held)):
                other, b = np.int64(holder_documents[holder]), np.int64(holder_positions[holder])
                if other >= document:
                    break
                is_near = abs(a - b - diagonals[other]) <= LONGEST_GAP
                if a < tried_until[other] and (is_near or totals[row, other] >= enough):
                    continue
                first, stop, _, _, _, weight = _grow(words, counted, offsets, document, other, a, b, no_twins)
                tried_until[other], diagonals[other] = stop, a - b
                if weight >= least:
                    totals[row, other] += weight
                    for word in range(first, stop):
                        matches[word - start] += 1
                        rare_totals[row, other] += rare_weights[word]


@njit(nogil=True, cache=True)
def add_words(pairs: Integers, spans: Integers, words: int) -> np.ndarray:
    """By match, whether most of its words on one side are in no match before it. A pair's matches stand together."""
    taken_by, adds = np.zeros(words, np.int32), np.zeros(len(pairs), np.bool_)
    for match in range(len(pairs)):
        pair = pairs[match] + 1
        for side in (0, 2):
            new = 0
            for word in range(spans[match, side], spans[match, side + 1]):
                new += taken_by[word] != pair
            adds[match] |= 2 * new > spans[match, side + 1] - spans[match, side]
        if adds[match]:
            taken_by[spans[match, 0] : spans[match, 1]] = pair
            taken_by[spans[match, 2] : spans[match, 3]] = pair
    return adds
