"""The themes to which one document gives more room than others do."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from muncoda.analytics.rates import log_likelihood
from muncoda.data.layers import Integers
from muncoda.scores.multiplex import Multiplex
from muncoda.scores.theme_rates import PER, counted_sentences
from muncoda.scores.themes import themes

FACTOR = 1.5  # by which two rates must differ
_LEAST_SENTENCES = 2
_LEAST_STRENGTH = 3.84  # G² at p = 0.05


class Emphasis(NamedTuple):
    theme: int
    sentences: int
    other_sentences: int
    rate: float  # per PER sentences
    other_rate: float
    strength: float  # the log-likelihood G² of the difference


def stressed_themes(multiplex: Multiplex, document: int, others: Sequence[int] | Integers) -> list[Emphasis]:
    """Against the others taken together; the strongest first, and none that is within chance."""
    counts, sizes = themes(multiplex).counts, counted_sentences(multiplex)
    own, theirs = counts[document], counts[others].sum(axis=0)
    size, their_size = max(int(sizes[document]), 1), max(int(sizes[others].sum()), 1)
    rate, their_rate = PER * own / size, PER * theirs / their_size
    more = np.flatnonzero((own >= _LEAST_SENTENCES) & (rate >= FACTOR * their_rate))
    strength = log_likelihood(own[more], theirs[more], size, their_size)
    found = [
        Emphasis(int(theme), int(own[theme]), int(theirs[theme]), float(rate[theme]), float(their_rate[theme]), g)
        for theme, g in zip(more, strength.tolist(), strict=True)
        if g >= _LEAST_STRENGTH
    ]
    return sorted(found, key=lambda emphasis: -emphasis.strength)
