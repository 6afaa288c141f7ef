"""The default measure."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from scipy import sparse

from muncoda.counts import PairCounts
from muncoda.layers import Floats


class Likeness(NamedTuple):
    """The direct likeness of the documents a and b is words[a] . words[b] + pairs[a] . pairs[b]."""

    words: sparse.csr_array  # documents by words
    pairs: sparse.csr_array  # documents by pairs


def likeness(counts: PairCounts, words: int) -> Likeness:
    matrix = counts.matrix
    degrees = np.zeros((matrix.shape[0], words), np.int32)
    for document in range(len(degrees)):
        pairs = counts.of(document)[0]
        for ends in (counts.first, counts.second):
            degrees[document] += np.bincount(ends[pairs], minlength=words)
    return Likeness(_weighted(sparse.csr_array(degrees), counts.usable), _weighted(matrix, counts.usable))


def _weighted(counts: sparse.csr_array, documents: int) -> sparse.csr_array:
    idf = np.log1p(documents / np.maximum(np.bincount(counts.indices), 1)).astype(np.float32)
    data = np.log1p(counts.data, dtype=np.float32) * idf[counts.indices]
    for start, stop in zip(counts.indptr[:-1], counts.indptr[1:], strict=True):
        data[start:stop] /= np.sqrt(2 * np.square(data[start:stop], dtype=np.float64).sum())
    return sparse.csr_array((data, counts.indices, counts.indptr), shape=counts.shape)


def network_similarity(vectors: Likeness) -> Floats:
    used = np.diff(vectors.pairs.indptr) > 0
    direct = sum((part @ part.T).toarray().astype(np.float64) for part in vectors)[np.ix_(used, used)]
    size = len(direct)
    if size > 5:
        near = _centred(direct) - 3 * np.eye(size)
        links = np.maximum(near, 0) * (near >= np.sort(near, axis=1)[:, [-round(size**0.5)]])
        links = links + links.T + 1e-9 * np.eye(size)
        scale = links.sum(axis=1) ** -0.5
        rows = np.linalg.inv(np.eye(size) - 0.8 * links * np.outer(scale, scale))
        direct = _centred(rows @ rows.T)
    np.fill_diagonal(direct, 1)
    result = np.full((len(used), len(used)), np.nan)
    result[np.ix_(used, used)] = np.clip((direct + direct.T) / 2, -1, 1)
    return result


def _centred(products: Floats) -> Floats:
    means = products.mean(axis=0)
    products = products - np.add.outer(means, means) + means.mean()
    lengths = np.sqrt(np.maximum(products.diagonal(), 1e-12))
    return products / np.outer(lengths, lengths)
