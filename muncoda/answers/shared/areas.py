"""The subject area of a word or pair."""

from __future__ import annotations

import numpy as np

from muncoda.data.layers import Integers
from muncoda.scores import Scores

NO_THEME = "other"


def themes_of(self: Scores, terms: Integers) -> Integers:
    """Each term's word cluster, or 0. A pair that joins two clusters has that of its rarer word, which says more."""
    labels = self.word_clusters.labels
    # A word outside every cluster counts as the commoner one.
    uses = np.where(labels > 0, np.diff(self.text.postings.indptr), np.iinfo(np.int32).max)
    words = np.array(terms)
    is_pair = words >= len(labels)
    pairs = words[is_pair] - len(labels)
    first, second = self.counts.first[pairs], self.counts.second[pairs]
    words[is_pair] = np.where(uses[first] <= uses[second], first, second)
    return labels[words]


def theme_name(self: Scores, theme: int) -> str:
    return self.word_clusters.names[theme - 1] if theme else NO_THEME
