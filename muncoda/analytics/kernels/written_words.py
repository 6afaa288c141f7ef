"""Characters to words, each known by a hash of its letters."""

import numpy as np
from numba import njit

from muncoda.data.layers import Integers

# The kinds of character. A mark belongs to the letter before it; a sign of an unspaced script stands alone.
OTHER, LETTER, DIGIT, MARK, POINT, APOSTROPHE, SIGN = range(7)


@njit(nogil=True, cache=True)
def split_words(codes: Integers, kinds: Integers, folded: Integers, found: Integers) -> int:
    """Fill a row of `found` for each word with its start, stop and hash, and return their number.

    `kinds` and `folded` are by code point. The text must end with a character of the kind OTHER.
    """
    count = at = 0
    while at < len(codes):
        opening = kinds[codes[at]]
        if opening != LETTER and opening != DIGIT and opening != SIGN:
            at += 1
            continue
        start, value = at, np.int64(2166136261)
        while True:
            value = ((value ^ folded[codes[at]]) * 16777619) & 0xFFFFFFFF
            at += 1
            kind = kinds[codes[at]]
            if kind == POINT:
                if kinds[codes[at - 1]] != DIGIT or kinds[codes[at + 1]] != DIGIT:
                    break
            elif kind == APOSTROPHE:
                if opening != LETTER or kinds[codes[at + 1]] != LETTER:
                    break
            elif kind != MARK and (kind in (OTHER, SIGN) or opening == SIGN):
                break
        found[count, 0], found[count, 1], found[count, 2] = start, at, value
        count += 1
    return count


@njit(nogil=True, cache=True)
def weighted_sums(hashes: Integers, offsets: Integers, factors: Integers) -> Integers:
    """By sentence: the sum of its words' hashes, each times the factor of its place."""
    sums = np.zeros(len(offsets) - 1, np.uint64)
    for sentence in range(len(sums)):
        for place in range(offsets[sentence + 1] - offsets[sentence]):
            sums[sentence] += factors[place] * np.uint64(hashes[offsets[sentence] + place])
    return sums
