"""Which sentence of a later document is a revision of which in an earlier one."""

from __future__ import annotations

from collections import Counter
from typing import NamedTuple

import numpy as np

from muncoda.analytics.alignment import twins
from muncoda.analytics.overlap import near_matches
from muncoda.data.layers import Integers
from muncoda.scores.multiplex import Multiplex

_SAME_WORDS = 0.6
_LEAST_WORDS = 3


class SentenceMatch(NamedTuple):
    old: int
    new: int
    alike: float  # the share of their words that both have
    aligned: bool  # whether they face each other in a shared passage


def sentence_matches(multiplex: Multiplex, old: int, new: int, olds: Integers, news: Integers) -> list[SentenceMatch]:
    """The likely matches among these sentences of two documents. A sentence may be in several.

    Inside shared passages the alignment tells them. A sentence that stands alone, or whose clauses moved, is in no
    passage, and is matched by its kept words in any order.
    """
    wanted = set(olds.tolist()), set(news.tolist())
    aligned = {
        pair: alike
        for pair, alike in _aligned(multiplex, old, new).items()
        if pair[0] in wanted[0] and pair[1] in wanted[1]
    }
    found, incidence = dict(aligned), multiplex.text.incidence
    olds, news = (own[np.diff(incidence.indptr)[own] >= _LEAST_WORDS] for own in (olds, news))
    if len(olds) and len(news):
        rows, columns, index = near_matches(incidence[olds], incidence[news], _SAME_WORDS)
        for first, second, alike in zip(olds[rows].tolist(), news[columns].tolist(), index.tolist(), strict=True):
            found[first, second] = max(alike, found.get((first, second), 0))
    return [SentenceMatch(*pair, alike, pair in aligned) for pair, alike in found.items()]


def _aligned(multiplex: Multiplex, old: int, new: int) -> dict[tuple[int, int], float]:
    """The sentences that face each other with most words of the shorter, and the share of both that agrees."""
    shared, starts = multiplex.passages.shared_text, multiplex.text.document_offsets
    offsets, lengths = shared.words.sentence_offsets, np.diff(shared.words.sentence_offsets)
    shift_old, shift_new = (int(starts[own] - starts[shared.original[own]]) for own in (old, new))
    agreeing: Counter[tuple[int, ...]] = Counter()
    for words in twins(shared.words, shared.matches_of(old, np.array([new]))):
        sentences = np.searchsorted(offsets, words, side="right") - 1
        for pair, count in Counter(zip(*sentences.tolist(), strict=True)).items():
            agreeing[pair] = max(agreeing[pair], count)
    return {
        (first + shift_old, second + shift_new): count / (lengths[first] + lengths[second] - count)
        for (first, second), count in agreeing.items()
        if count >= max(_LEAST_WORDS, _SAME_WORDS * min(lengths[first], lengths[second]))
    }
