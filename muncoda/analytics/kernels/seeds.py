"""Runs of words that several documents have. `analytics.seeds` explains the arrays."""

import numpy as np
from numba import njit

from muncoda.data.layers import Integers


@njit(nogil=True, cache=True)
def run_keys(hashes: Integers, offsets: Integers, documents: Integers, length: int, position_bits: int) -> Integers:
    """For each run of `length` words in these documents: its hash, with its position in the lowest bits."""
    size = 0
    for document in documents:
        size += max(offsets[document + 1] - offsets[document] - length + 1, 0)
    keys, bits, count = np.empty(size, np.uint64), np.uint64(position_bits), 0
    for document in documents:
        for position in range(offsets[document], offsets[document + 1] - length + 1):
            value = np.uint64(0)
            for word in range(position, position + length):
                value = (value + np.uint64(hashes[word])) * np.uint64(0x9E3779B97F4A7C15)
            keys[count] = value >> bits << bits | np.uint64(position)
            count += 1
    return keys


@njit(nogil=True, cache=True)
def number_seeds(
    keys: Integers, position_bits: int, offsets: Integers, seed_at: Integers
) -> tuple[Integers, Integers, Integers, int]:
    """The `Holders` of the sorted keys, and the number of uses. `seed_at` gets the seed at each position."""
    bits, low = np.uint64(position_bits), np.uint64(2**position_bits - 1)
    # Only the part that is filled takes memory.
    holder_offsets = np.empty(len(keys) // 2 + 1, np.int64)
    documents, positions = np.empty(len(keys), np.int32), np.empty(len(keys), np.int32)
    holder_offsets[0] = seeds = uses = stop = 0
    while stop < len(keys):
        start, stop = stop, stop + 1
        while stop < len(keys) and keys[stop] >> bits == keys[start] >> bits:
            stop += 1
        if stop == start + 1:
            continue
        holders, end = holder_offsets[seeds], 0
        for key in range(start, stop):
            position = np.int64(keys[key] & low)
            if position >= end:
                document = np.searchsorted(offsets, position, side="right") - 1
                documents[holders], positions[holders], end = document, position, offsets[document + 1]
                holders += 1
        if holders - holder_offsets[seeds] > 1:
            for key in range(start, stop):
                seed_at[keys[key] & low] = seeds
            seeds, uses = seeds + 1, uses + stop - start
            holder_offsets[seeds] = holders
    return holder_offsets[: seeds + 1], documents[: holder_offsets[seeds]], positions[: holder_offsets[seeds]], uses


@njit(nogil=True, cache=True)
def list_uses(seed_at: Integers, offsets: Integers, latest: Integers, uses: Integers, use_offsets: Integers) -> None:
    """Fill the rows of `uses` with the first four arrays of `Seeds`. `latest` is by seed, and -1 at first."""
    positions, numbers, following, ranks = uses[0], uses[1], uses[2], uses[3]
    use = 0
    for document in range(len(offsets) - 1):
        for position in range(offsets[document], offsets[document + 1]):
            seed = seed_at[position]
            if seed >= 0:
                positions[use], numbers[use], following[use], ranks[use] = position, seed, -1, 0
                if latest[seed] >= use_offsets[document]:
                    following[latest[seed]], ranks[use] = use, ranks[latest[seed]] + 1
                latest[seed] = use
                use += 1
        use_offsets[document + 1] = use
