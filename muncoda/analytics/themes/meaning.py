"""Vectors for words and sentences, learnt from the corpus's own word pairs.

Words that pair with the same words get like vectors: the leading eigenvectors of the pairs' positive pointwise mutual
information (Levy and Goldberg, 2014). A sentence is the sum of its words.
"""

from __future__ import annotations

import numpy as np
from scipy import sparse

from muncoda.data.counts import PairCounts
from muncoda.data.layers import Floats, Integers
from muncoda.data.text import Text, slices

BLOCK = 2_048  # sentences whose vectors are held at once
MOST_WORDS = 4_000  # the most widely used; the others have too few pairs to learn from
_DIMENSIONS = 24, 128  # the least and the most
_SPARE_DIMENSIONS = 20
_POWER_STEPS = 3


def learn_vectors(text: Text, counts: PairCounts) -> Floats:
    """Words by dimensions. A vector's length is the word's idf over sentences, and 0 for a word that is too rare."""
    holding = np.diff(text.postings.indptr)
    words = _learnable(text, holding)
    # More text can tell more meanings apart. With this, cosines mean about the same in small and large corpora.
    dimensions = int(np.clip(np.sqrt(len(text.tokens)) / 5, *_DIMENSIONS))
    vectors = np.zeros((len(holding), dimensions), np.float32)
    if len(words) > 1:
        found = unit(_leading_eigenvectors(_mutual_information(counts, words, len(holding)), dimensions))
        found = unit(found - np.average(found, axis=0, weights=holding[words]))
        rarity = np.log1p(np.count_nonzero(np.diff(text.offsets)) / holding[words])
        vectors[words, : found.shape[1]] = found * rarity[:, None]
    return vectors


def summed(holds: sparse.csr_array, vectors: Floats) -> Floats:
    """For each row of `holds`, the sum of the vectors that it holds."""
    return holds.astype(np.float32) @ vectors


def unit(vectors: Floats) -> Floats:
    """Each row at length 1. A row of zeros stays."""
    return vectors / np.maximum(lengths(vectors), 1e-9)[:, None]


def lengths(vectors: Floats) -> Floats:
    return np.sqrt(np.einsum("ij,ij->i", vectors, vectors))


def _learnable(text: Text, holding: Integers) -> Integers:
    documents = np.bincount(text.word_counts.indices, minlength=len(holding))
    words = np.flatnonzero((documents >= 2) & (holding >= 3))
    return np.sort(words[np.argsort(-(documents * np.sqrt(holding))[words], kind="stable")[:MOST_WORDS]])


def _mutual_information(counts: PairCounts, words: Integers, vocabulary: int) -> Floats:
    """Among these words. A document adds the square root of its count, so that one long table does not rule."""
    place = np.full(vocabulary, -1, np.int32)
    place[words] = np.arange(len(words))
    is_learnt = place >= 0
    among = is_learnt[counts.first] & is_learnt[counts.second] & (counts.documents > 0)
    weight = counts.summed(range(counts.matrix.shape[0]), np.sqrt)[among]
    first, second = place[counts.first[among]], place[counts.second[among]]
    strength = np.bincount(first, weight, len(words)) + np.bincount(second, weight, len(words))
    matrix, total = np.zeros((len(words), len(words)), np.float32), strength.sum()
    for block in slices(len(weight)):
        one, other, own = first[block], second[block], weight[block]
        information = np.log(own * total / (strength[one] * strength[other]))
        # A pair that is seen once may be chance, and counts half.
        matrix[one, other] = matrix[other, one] = np.maximum(information, 0) * own / (own + 1)
    return matrix


def _leading_eigenvectors(matrix: Floats, count: int) -> Floats:
    """Scaled by the square roots of their eigenvalues, by subspace iteration from a fixed start."""
    basis = np.random.default_rng(0).standard_normal((len(matrix), count + _SPARE_DIMENSIONS), np.float32)
    for _ in range(_POWER_STEPS):
        basis = np.linalg.qr(matrix @ basis)[0]
    image = matrix @ basis
    values, rotation = np.linalg.eigh(basis.T @ image)
    leading = np.flatnonzero(values > 1e-4)[::-1][:count]
    return image @ rotation[:, leading] / np.sqrt(values[leading])
