"""Numbers for what stands between the spaces of a text, with no string made for any of it."""

import numpy as np
from numba import njit

from muncoda.data.layers import Integers

_SPACE = 32


@njit(nogil=True, cache=True)
def number_pieces(text: Integers, numbers: Integers, table: Integers, distinct: Integers, starts: Integers) -> int:
    """Number the pieces of these bytes as they first come, and return how many there are; -1 if the table is too small.

    The text ends with a space. The table is all 0 at first, and its size a power of two. Piece k is written to
    distinct[starts[k]:starts[k + 1]], with its space.
    """
    one, mask = np.uint64(1), np.uint64(len(table) - 1)
    at, count, known = np.uint64(0), 0, 0
    starts[0] = 0
    while at < np.uint64(len(text)):
        start, value = at, np.uint64(0)
        while text[at] != _SPACE:
            value = (value ^ np.uint64(text[at])) * np.uint64(0x9E3779B97F4A7C15)
            at += one
        at += one
        size = at - start
        if size == one:
            continue
        slot = (value >> np.uint64(32)) & mask
        while table[slot]:
            other, same = np.uint64(starts[table[slot] - 1]), np.uint64(0)
            while same < size and distinct[other + same] == text[start + same]:
                same += one
            if same == size:
                break
            slot = (slot + one) & mask
        if not table[slot]:
            if known + 1 == len(starts):
                return -1
            for place in range(size):
                distinct[np.uint64(starts[known]) + place] = text[start + place]
            starts[known + 1] = starts[known] + np.int64(size)
            table[slot] = known = known + 1
        numbers[count] = table[slot] - 1
        count += 1
    return count
