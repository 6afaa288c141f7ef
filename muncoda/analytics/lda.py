"""Latent Dirichlet allocation, as a check on the subject areas."""

from __future__ import annotations

import numpy as np
from scipy import sparse

from muncoda.data.layers import Floats, Integers

_WORDS = 2_000
_PASSES = 15


def lda_topics(counts: sparse.csr_array, topics: int, seed: int) -> tuple[Integers, Floats]:
    """The 2,000 most widely used words of these texts, and each topic's uses of them, the largest topic first."""
    from sklearn.decomposition import LatentDirichletAllocation
    from threadpoolctl import threadpool_limits

    spread = np.bincount(counts.indices, minlength=counts.shape[1])
    words = np.sort(np.argsort(-spread, kind="stable")[: min(_WORDS, np.count_nonzero(spread))])
    model = LatentDirichletAllocation(topics, max_iter=_PASSES, max_doc_update_iter=30, random_state=seed)
    with threadpool_limits(1):
        uses = model.fit(counts[:, words]).components_
    return words, uses[np.argsort(-uses.sum(axis=1), kind="stable")]
