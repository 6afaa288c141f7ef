"""Passages of pairs of documents to groups: each passage once, with all its copies."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from muncoda.analytics.alignment import Matches
from muncoda.data.layers import Integers
from muncoda.data.text import sums_before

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
    held, lengths = sums_before(partners, spans[:, 1:]), spans[:, 2] - spans[:, 1]
    merit = (held[:, 1] - held[:, 0]) / lengths * np.sqrt(np.minimum(lengths, _PARAGRAPH))
    in_text = np.argsort(sides.start1, kind="stable")
    starts, stops = sides.start1[in_text].astype(np.int64), sides.stop1[in_text].astype(np.int64)
    reached = np.maximum.accumulate(stops)
    table = np.column_stack([sides.document2, sides.start1, sides.stop1, sides.start2, sides.stop2])

    def matched(start: int, stop: int, least: float) -> dict[int, Span]:
        """By other document, the words that its best match has for `least` or more of these."""
        near = slice(reached.searchsorted(start), starts.searchsorted(stop))
        own = in_text[near][np.minimum(stops[near], stop) - np.maximum(starts[near], start) >= least]
        found: dict[int, Span] = {}
        for other, start1, stop1, start2, stop2 in table[np.sort(own)].tolist():
            if other not in found:
                # A longer match is cut in proportion, which is right to within the words that were added or dropped.
                first, last = ((end - start1) / (stop1 - start1) for end in (max(start, start1), min(stop, stop1)))
                found[other] = round(start2 + first * (stop2 - start2)), round(start2 + last * (stop2 - start2))
        return dict(sorted(found.items()))

    grouped, rows, number = np.zeros(len(partners), bool), [], 0
    for document, start, stop in spans[np.lexsort((-lengths, -merit))].tolist():
        if 2 * np.count_nonzero(grouped[start:stop]) >= stop - start:
            continue
        least = _MOST * (stop - start)
        group = {document: (start, stop)} | matched(start, stop, least)
        for first, last in list(group.values())[1 : 1 + _RELAYS]:
            group = matched(first, last, least) | group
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
