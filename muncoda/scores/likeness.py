"""The words and pairs that the measure `network` weighs."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from muncoda.analytics.network_similarity import Likeness, likeness
from muncoda.data.layers import Integers
from muncoda.loader.layers.contexts import contexts
from muncoda.scores.multiplex import Multiplex
from muncoda.scores.resampling import repeated


def paired_word_counts(multiplex: Multiplex, times: Integers | None = None) -> sparse.csr_array:
    """Documents by words, over the text that pairs are taken from. `times` says how often each sentence counts."""
    text = multiplex.text
    if multiplex.settings.context == "title":
        titles = np.bincount(contexts(text, multiplex.settings)[1], minlength=len(text.offsets) - 1)
        times = titles if times is None else titles * times
    return (text if times is None else repeated(text, times)).word_counts


def direct_likeness(
    multiplex: Multiplex, documents: Sequence[int] | None = None, wanted_pairs: np.ndarray | None = None
) -> Likeness:
    """The direct part of the measure `network`, by word and by pair, with a row for each of these documents."""
    counts, rows = multiplex.counts, range(len(multiplex.names)) if documents is None else documents
    return likeness(paired_word_counts(multiplex), counts.matrix, counts.documents, rows, wanted_pairs)
