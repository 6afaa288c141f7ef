"""Short runs of words that two documents have, from which an alignment starts."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from muncoda.data.layers import Integers
from muncoda.data.text import offsets_of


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
    from muncoda.analytics.kernels.written_words import run_keys

    position_bits = max(len(words), 1).bit_length()
    # One sort of a hash and a position in one number. Runs whose hashes collide fail when their words are compared.
    ordered = run_keys(words, offsets, documents.astype(np.int64), length, position_bits)
    ordered.sort()
    opens_seed = _changes(ordered >> position_bits)
    repeated = ~(opens_seed & np.roll(opens_seed, -1))
    ordered, opens_seed = ordered[repeated], opens_seed[repeated]
    positions = (ordered & np.uint64(2**position_bits - 1)).astype(np.int32)
    owners = np.repeat(np.arange(len(offsets) - 1, dtype=np.int32), np.diff(offsets))[positions]
    opens_holder = opens_seed | _changes(owners)

    numbers = np.cumsum(opens_seed, dtype=np.int32) - 1
    holder_counts = np.bincount(numbers[opens_holder])
    shared = (holder_counts > 1)[numbers]
    positions, owners, opens_holder = positions[shared], owners[shared], opens_holder[shared]
    numbers = np.cumsum(opens_seed[shared], dtype=np.int32) - 1
    holders = Holders(offsets_of(holder_counts[holder_counts > 1]), owners[opens_holder], positions[opens_holder])

    uses = np.arange(len(positions), dtype=np.int32)
    ranks = uses - np.maximum.accumulate(np.where(opens_holder, uses, 0))
    order = (np.sort(positions.astype(np.int64) << 32 | uses) & 0xFFFFFFFF).astype(np.int32)
    places = np.empty_like(uses)
    places[order] = uses
    following = np.where(np.roll(opens_holder, -1), np.int32(-1), np.roll(places, -1))
    positions = positions[order]
    return Seeds(
        positions, numbers[order], following[order], ranks[order], np.searchsorted(positions, offsets)
    ), holders


def _changes(values: np.ndarray) -> np.ndarray:
    """Whether each value differs from the one before it."""
    changes = np.ones(len(values), bool)
    changes[1:] = values[1:] != values[:-1]
    return changes
