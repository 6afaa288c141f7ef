"""Documents as vectors of their words' counts, centralities and ties (Lee, 2019)."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from scipy import sparse

from muncoda.data.counts import PairCounts
from muncoda.data.layers import Floats, Integers, Layer
from muncoda.data.text import offsets_of
from muncoda.runtime.progress import track

CENTRALITIES = ("degree", "betweenness", "closeness", "eigenvector")
TIE_WEIGHT = "tie-weight"
KINDS = ("tf", "tfidf", *CENTRALITIES, TIE_WEIGHT)


def sizes_of(word_counts: sparse.csr_array) -> Integers:
    """Each document's number of distinct words; 1 for an empty one, whose vector is 0 anyway."""
    return np.maximum(np.diff(word_counts.indptr), 1)


def inverse_document_frequency(word_counts: sparse.csr_array) -> Floats:
    """log10(M / the documents with the word), over the M documents that have a word."""
    documents = np.count_nonzero(np.diff(word_counts.indptr))
    return np.log10(documents / np.bincount(word_counts.indices, minlength=word_counts.shape[1]))


def tfidf_vectors(word_counts: sparse.csr_array, idf: Floats) -> sparse.csr_array:
    """Counts times idf."""
    return _matrix(word_counts.data * idf[word_counts.indices], word_counts.indices, word_counts.indptr, len(idf))


def centrality_vectors(
    counts: PairCounts, word_counts: sparse.csr_array, measures: Sequence[str]
) -> dict[str, sparse.csr_array]:
    """Centralities in each document's whole network. All but eigenvector are scaled by corpus words / its own words."""
    from muncoda.analytics.centrality import all_centralities

    documents, width = word_counts.shape
    words: list[Integers] = []

    def layers() -> Iterator[Layer]:
        # Whole networks are large, so only the few in work are held.
        for document in range(documents):
            layer = counts.layer(document)
            words.append(layer.words)
            yield layer

    scores = list(track(all_centralities(layers(), measures), "Scoring whole networks", documents))
    columns, sizes = np.concatenate(words), [len(own) for own in words]
    scale = np.repeat(width / sizes_of(word_counts), sizes)

    def vectors(measure: str) -> sparse.csr_array:
        values = np.concatenate([own[measure] for own in scores])
        return _matrix(values if measure == "eigenvector" else values * scale, columns, offsets_of(sizes), width)

    return {measure: vectors(measure) for measure in measures}


def frequent_words(word_counts: sparse.csr_array) -> Integers:
    """The corpus's most frequent tenth of words, ascending; at least two. A tie goes to the word in more documents."""
    words = word_counts.shape[1]
    spread = np.bincount(word_counts.indices, minlength=words)
    return np.sort(np.lexsort((-spread, -word_counts.sum(axis=0)))[: max(2, -(-words // 10))])


def pairs_among(counts: PairCounts, words: Iterable[int] | Integers) -> Integers:
    """The numbers of the pairs whose two words are both among these."""
    chosen = np.fromiter(words, np.int32)
    return np.flatnonzero(np.isin(counts.first, chosen) & np.isin(counts.second, chosen))


def tie_weight_vectors(pair_counts: sparse.csr_array, word_counts: sparse.csr_array) -> sparse.csr_array:
    """f(t, d) over the document's number of words."""
    sizes = np.repeat(sizes_of(word_counts), np.diff(pair_counts.indptr))
    return _matrix(pair_counts.data / sizes, pair_counts.indices, pair_counts.indptr, pair_counts.shape[1])


def _matrix(values: Floats, columns: Integers, offsets: Integers, width: int) -> sparse.csr_array:
    # scikit-learn's estimators take 32-bit indices only.
    matrix = sparse.csr_array((values, columns.astype(np.int32), offsets.astype(np.int32)), (len(offsets) - 1, width))
    matrix.eliminate_zeros()
    return matrix
