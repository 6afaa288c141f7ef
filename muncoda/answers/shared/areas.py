"""The subject area of a word or pair."""

from __future__ import annotations

import numpy as np

from muncoda.data.layers import Integers
from muncoda.scores.multiplex import Multiplex
from muncoda.scores.words import subject_areas

NO_AREA = "other"


def areas_of(multiplex: Multiplex, terms: Integers) -> Integers:
    """Each term's subject area, or 0. A pair that joins two areas has that of its rarer word, which says more."""
    labels = subject_areas(multiplex).labels
    # A word outside every area counts as the commoner one.
    uses = np.where(labels > 0, np.diff(multiplex.text.postings.indptr), np.iinfo(np.int32).max)
    words = np.array(terms)
    is_pair = words >= len(labels)
    pairs = words[is_pair] - len(labels)
    first, second = multiplex.counts.first[pairs], multiplex.counts.second[pairs]
    words[is_pair] = np.where(uses[first] <= uses[second], first, second)
    return labels[words]


def area_name(multiplex: Multiplex, area: int) -> str:
    return subject_areas(multiplex).names[area - 1] if area else NO_AREA
