"""Short runs of words that two documents have, from which an alignment starts."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from muncoda.data.layers import Integers


class Seeds(NamedTuple):
    """The uses of the seeds, in reading order."""

    positions: Integers  # of the first word
    numbers: Integers  # equal for the same words
    following: Integers  # the seed's next use in the same document, or -1
    ranks: Integers  # how often the document has used the seed before
    offsets: Integers  # document d has the uses offsets[d]:offsets[d + 1]


class Holders(NamedTuple):
    """Seed s is in documents[offsets[s]:offsets[s + 1]], which ascend, and first stands there at these positions."""

    offsets: Integers
    documents: Integers
    positions: Integers


def find_seeds(words: Integers, offsets: Integers, documents: Integers, length: int) -> tuple[Seeds, Holders]:
    """The runs of `length` words that stand in two or more of these documents."""
    from muncoda.analytics.kernels.seeds import list_uses, number_seeds, run_keys

    position_bits = max(len(words), 1).bit_length()
    # One sort of a hash and a position in one number. Runs whose hashes collide fail when their words are compared.
    keys = run_keys(words, offsets, documents.astype(np.int64), length, position_bits)
    keys.sort()
    seed_at = np.full(len(words), -1, np.int32)
    holder_offsets, holders, first_positions, count = number_seeds(keys, position_bits, offsets, seed_at)
    del keys
    uses, use_offsets = np.empty((4, count), np.int32), np.zeros(len(offsets), np.int64)
    list_uses(seed_at, offsets, np.full(len(holder_offsets), -1, np.int32), uses, use_offsets)
    positions, numbers, following, ranks = uses
    return Seeds(positions, numbers, following, ranks, use_offsets), Holders(holder_offsets, holders, first_positions)
