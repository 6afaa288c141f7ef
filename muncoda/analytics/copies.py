"""Passages of pairs of documents to groups: each passage once, with all its copies."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from muncoda.analytics.alignment import Matches
from muncoda.data.layers import Integers
from muncoda.data.text import offsets_of

_MOST = 0.75  # of a passage, that a copy must hold
_PARAGRAPH = 50  # words; up to this length, a longer passage is a better leader
_RELAYS = 10  # the copies whose own matches are searched for more

Span = tuple[int, int]


class Copies(NamedTuple):
    """A row for each document that has a passage. The words start:stop are its copy."""

    passage: Integers
    document: Integers
    start: Integers
    stop: Integers


def group_copies(matches: Matches, partners: Integers) -> Copies:
    """`partners` gives the number of documents that each word is matched with.

    One side of a match leads a group, and what is matched with most of it follows. Joining all that overlaps would
    chain a whole form into one passage. The most widely held lead first, and a side that is half in groups leads none.
    """
    sides = Matches(*np.hstack([matches, matches.facing(matches.document2)]))
    sides = sides.take(np.lexsort((-sides.agreeing, sides.document1)))
    spans = np.unique(np.column_stack([sides.document1, sides.start1, sides.stop1]), axis=0)
    held = offsets_of(partners)
    lengths = spans[:, 2] - spans[:, 1]
    merit = (held[spans[:, 2]] - held[spans[:, 1]]) / lengths * np.sqrt(np.minimum(lengths, _PARAGRAPH))
    bounds = offsets_of(np.bincount(sides.document1))

    def matched(document: int, start: int, stop: int, least: float) -> dict[int, Span]:
        """By other document, the words that are matched with `least` or more of these."""
        own = Matches(*(column[bounds[document] : bounds[document + 1]] for column in sides))
        own = own.take(np.minimum(own.stop1, stop) - np.maximum(own.start1, start) >= least)
        own = own.take(np.unique(own.document2, return_index=True)[1])
        # A longer match is cut in proportion, which is right to within the words that were added or dropped.
        ends = (np.clip([[start], [stop]], own.start1, own.stop1) - own.start1) / (own.stop1 - own.start1)
        starts, stops = np.rint(own.start2 + ends * (own.stop2 - own.start2)).astype(int).tolist()
        return dict(zip(own.document2.tolist(), zip(starts, stops, strict=True), strict=True))

    grouped, rows, number = np.zeros(len(partners), bool), [], 0
    for document, start, stop in spans[np.lexsort((-lengths, -merit))].tolist():
        if 2 * np.count_nonzero(grouped[start:stop]) >= stop - start:
            continue
        least = _MOST * (stop - start)
        group = {document: (start, stop)} | matched(document, start, stop, least)
        for other, (first, last) in list(group.items())[1 : 1 + _RELAYS]:
            group = matched(other, first, last, least) | group
        # Another use or a variant of a passage that has its group makes no second group.
        known = sum(2 * np.count_nonzero(grouped[first:last]) >= last - first for first, last in group.values())
        grouped[start:stop] = True
        if 2 * known > len(group):
            continue
        for other, (first, last) in group.items():
            grouped[first:last] = True
            rows.append((number, other, first, last))
        number += 1
    return Copies(*np.array(rows, int).reshape(-1, 4).T)
