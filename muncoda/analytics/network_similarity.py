"""The measure `network`: the cosine of two documents' whole networks, diffused over the graph of nearest documents.

1. A word or pair that a document has f times, and that n of the M documents have, weighs sqrt(f) log((M + 1) / n).
2. The direct likeness L is the mean of the cosine over words and the cosine over pairs.
3. Each document links to its sqrt(M) nearest under L less both documents' mean levels. A link weighs its margin over
   the next nearest, and a document's links sum to 1. A is that graph, made symmetric and normalised by degree.
4. D = (1 + the centred cosine of the rows of (I - 0.95 A)^-1) / 2, and fades to 0 as L falls below a tenth of its mean.
5. The similarity is s L + (1 - s) max(D, L), with s = 5 / M held between 0.2 and 1. From step 3, duplicates count once.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse

from muncoda.analytics.cosine import cosines_of_products, weighted_cosines
from muncoda.analytics.duplicates import distinct
from muncoda.data.layers import Floats, Integers
from muncoda.data.text import offsets_of, tally
from muncoda.runtime import parallel

REACH = 0.95
FEW = 5  # documents, which have no neighbourhoods to learn from
DIRECT_SHARE = 0.2
FAINT = 0.1

_NO_MARGIN = 1e-5  # margins this small are rounding, and must not be scaled up into links


class Likeness(NamedTuple):
    """The direct likeness of the documents a and b is words[a] . words[b] + pairs[a] . pairs[b]."""

    words: sparse.csr_array  # documents by words
    pairs: sparse.csr_array  # documents by pairs


def network_similarity(words: sparse.sparray, pairs: sparse.sparray) -> Floats:
    """From the counts of words and of pairs by document. It lies in [0, 1], and is NaN for a document with no pair."""
    # A document with no pair is not among the M, and has no weights.
    usable = pairs @ np.ones(pairs.shape[1], pairs.dtype) > 0
    by_word = (sparse.diags_array(usable, dtype=np.float64) @ words).tocsc()
    by_word.eliminate_zeros()
    idf = _idf(usable)

    def weigh(counts: np.ndarray, holders: Integers) -> Floats:
        return np.sqrt(counts, dtype=np.float64) * np.repeat(idf[holders], holders)

    return diffused((weighted_cosines(by_word, weigh) + weighted_cosines(pairs, weigh)) / 2)


def likeness(
    words: sparse.csr_array,
    pairs: sparse.csr_array,
    pair_holders: Integers,
    documents: Sequence[int],
    wanted_pairs: np.ndarray | None = None,
) -> Likeness:
    """The vectors behind step 2, with a row for each of these documents. `pair_holders` is n by pair.

    They are as large as the counts, so pairs that are not wanted can be left out of them.
    """
    usable = np.diff(pairs.indptr) > 0
    word_holders = tally(words.indices[np.repeat(usable, np.diff(words.indptr))], words.shape[1])
    idf = _idf(usable)

    def vectors(counts: sparse.csr_array, holders: Integers, wanted: np.ndarray | None) -> sparse.csr_array:
        columns, values = [], []
        for document in documents:
            entries = slice(*counts.indptr[document : document + 2]) if usable[document] else slice(0)
            own = counts.indices[entries]
            weights = np.sqrt(counts.data[entries], dtype=np.float64) * idf[holders[own]]
            weights /= np.sqrt(2 * np.square(weights).sum())
            kept = slice(None) if wanted is None else wanted[own]
            columns.append(own[kept])
            values.append(weights[kept])
        offsets = offsets_of(list(map(len, columns))).astype(np.int32)
        shape = len(documents), counts.shape[1]
        return sparse.csr_array((np.concatenate(values), np.concatenate(columns), offsets), shape=shape)

    return Likeness(vectors(words, word_holders, None), vectors(pairs, pair_holders, wanted_pairs))


def _idf(usable: np.ndarray) -> Floats:
    """By n, given which documents are among the M."""
    return np.log((usable.sum() + 1) / np.arange(len(usable) + 1).clip(1))


def diffused(direct: Floats) -> Floats:
    """Steps 3 to 5, for any cosines that are not negative. A document with NaN on the diagonal keeps its NaN."""
    scored = np.ix_(*2 * [~np.isnan(direct.diagonal())])
    firsts, places = distinct(1 - direct[scored])
    similarity = direct[scored][np.ix_(firsts, firsts)]
    if len(firsts) > FEW:
        share = max(DIRECT_SHARE, FEW / len(firsts))
        # D only says who is nearer than whom, so alone it would set drafts of one text far apart.
        similarity = share * similarity + (1 - share) * np.maximum(_shared_neighborhood(similarity), similarity)
    np.fill_diagonal(similarity, 1)
    result = np.full(direct.shape, np.nan)
    # Rounded, so that scores which are equal on paper tie, whatever the order of the documents.
    result[scored] = similarity.round(9)[np.ix_(places, places)]
    return result


def centred_cosines(products: Floats) -> Floats:
    """The cosines of vectors that have these dot products, once their mean is taken from each."""
    means = products.mean(axis=0)
    return cosines_of_products(products - np.add.outer(means, means) + means.mean())


def _shared_neighborhood(direct: Floats) -> Floats:
    """D of step 4."""
    size = len(direct)
    others = direct - np.diag(direct.diagonal())
    mean = others.sum() / (size * (size - 1))
    if mean == 0:
        return others
    with parallel.one_blas_thread():
        reached = np.linalg.inv(np.eye(size) - REACH * neighbor_graph(others, mean))
        products = reached @ reached.T
    return (1 + centred_cosines(products)) / 2 * np.minimum(1, others / (FAINT * mean))


def neighbor_graph(others: Floats, mean: float) -> Floats:
    """A of step 3, from L with a diagonal of 0."""
    size = len(others)
    # Long documents are like everything. Taking out the levels (U-centring) stops them from being everyone's
    # neighbour; nothing is added, or two documents that are like nothing would become each other's.
    levels = (others.sum(axis=0) - mean * size / 2) / (size - 2)
    nearness = others - np.maximum(np.add.outer(levels, levels), 0)
    np.fill_diagonal(nearness, -np.inf)
    # Margins keep a small, tight group from melting into its surroundings, and make ties at the cut weigh nothing.
    next_nearest = size - 1 - round(size**0.5)
    links = np.maximum(nearness - np.partition(nearness, next_nearest, axis=1)[:, [next_nearest]], 0) * (others > 0)
    links /= np.maximum(links.sum(axis=1, keepdims=True), _NO_MARGIN)
    links = links + links.T
    scales = np.maximum(links.sum(axis=0), 1) ** -0.5
    return links * np.outer(scales, scales)
