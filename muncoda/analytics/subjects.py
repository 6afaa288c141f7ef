"""Subject areas: the groups of words that word similarity reveals, once the hubs no longer rule it."""

from __future__ import annotations

import numpy as np
from scipy import sparse

from muncoda.analytics.communities import by_size, leiden, membership
from muncoda.data.layers import Floats, Integers, Layer
from muncoda.data.text import Text, presence

STRETCH_WORDS = 100  # kept words: about a long paragraph, which mostly stays on one subject
_FEWEST_STRETCHES = 300
_CORE_WORDS = 1_000
_RESOLUTION = 1.6  # at 1, water is not told from weather
_MOST_AREAS = 20
_LEAST_SHARE = 0.015  # of the core; a smaller group is a phrase or a list of names
_WEAKEST = 1e-4
_STEPS = 2**11  # unit vectors rounded to these have exact float32 products, in whatever order BLAS adds them


def stretches(text: Text, size: float) -> Integers:
    """The sentences at which stretches of about this many kept words start, and the end. None spans two files."""
    file = np.repeat(np.arange(len(text.files)), np.diff(text.file_offsets))
    starts, lengths = text.offsets[text.file_offsets[:-1]], np.diff(text.offsets[text.file_offsets])
    pieces = np.maximum(np.round(lengths / size), 1)
    piece = np.minimum(
        (text.offsets[:-1] - starts[file]) * pieces[file] // np.maximum(lengths, 1)[file], pieces[file] - 1
    )
    return np.union1d(np.flatnonzero(np.diff(piece)) + 1, text.file_offsets)


def stretch_presence(text: Text) -> sparse.csr_array:
    """Stretches by words: 1 where the stretch holds the word. A small corpus gets shorter stretches."""
    size = np.clip(len(text.tokens) / _FEWEST_STRETCHES, 1, STRETCH_WORDS)
    return presence(text.tokens, np.unique(text.offsets[stretches(text, size)]), len(text.vocabulary))


def subject_areas(projection: Layer, holds: sparse.csr_array, seed: int) -> Integers:
    """An area for each word of the projection, from 1 with the most used first, and 0 for the other words.

    Under tf, the strongest path between any two words runs through the same few hubs. So S is taken with each edge
    weighted by its words' correlation over the stretches of text, among the 1,000 most widely used words. Words whose
    rows of S are alike form Leiden communities, and each other word joins the area that it goes with most.
    """
    from muncoda.analytics.word_similarity import word_similarity

    labels = np.zeros(holds.shape[1], np.int64)
    if not len(projection):
        return labels
    uses = np.bincount(holds.indices, minlength=holds.shape[1])
    core = _correlated_core(projection, holds, uses)
    groups = by_size(leiden(_nearest_rows(word_similarity(core)), seed, _RESOLUTION))
    sizes = np.bincount(groups)[1:]
    areas = np.clip(np.count_nonzero(sizes >= max(2, _LEAST_SHARE * len(groups))), 1, _MOST_AREAS)
    labels[core.words] = np.where(groups <= areas, groups, 0)
    rest = projection.words[labels[projection.words] == 0]
    labels[rest] = affinity(holds, labels)[rest].argmax(axis=1) + 1
    labels[projection.words] = by_size(labels[projection.words], uses[projection.words])
    return labels


def affinity(holds: sparse.csr_array, labels: Integers) -> Floats:
    """Words by areas: the correlation, over the stretches, of a word's presence with the area's share of the words."""
    shares = (holds @ membership(labels)).toarray()[:, 1:] / np.diff(holds.indptr)[:, None]
    shares -= shares.mean(axis=0)
    uses = np.bincount(holds.indices, minlength=holds.shape[1])
    spread = np.sqrt(np.outer(uses * (1 - uses / len(shares)), (shares**2).sum(axis=0)))
    return np.divide(holds.T @ shares, spread, out=np.zeros(spread.shape), where=spread > 1e-9)


def central_words(holds: sparse.csr_array, labels: Integers) -> list[Integers]:
    """Each area's words, ranked by their correlation with it times the logarithm of their use."""
    words = np.flatnonzero(labels)
    uses = np.bincount(holds.indices, minlength=len(labels))[words]
    merit = affinity(holds, labels)[words, labels[words] - 1] * np.log1p(uses)
    ranked = words[np.lexsort((-uses, -merit.round(9)))]
    return [ranked[labels[ranked] == area] for area in range(1, labels.max() + 1)]


def phi(both: Integers, one: Integers | int, other: Integers, total: int) -> Floats:
    """The correlation of two presences, from the contexts that have both and each; 0 where either is constant."""
    a, b = one / total, other / total
    spread = np.sqrt(a * (1 - a) * b * (1 - b))
    return np.divide(both / total - a * b, spread, out=np.zeros(len(both)), where=spread > 0)


def _correlated_core(projection: Layer, holds: sparse.csr_array, uses: Integers) -> Layer:
    """The projection among its most widely used words, weighted by correlation."""
    # Words enter by their edges, so that the core has some however sparse the projection is.
    rank = np.argsort(np.argsort(-uses, kind="stable"))
    entry = np.maximum(rank[projection.first], rank[projection.second])
    earliest = np.full(len(uses), len(uses))
    for end in (projection.first, projection.second):
        np.minimum.at(earliest, end, entry)
    inside = entry <= np.sort(earliest[projection.words])[:_CORE_WORDS][-1]
    first, second = projection.first[inside], projection.second[inside]

    together = _together(holds, first, second)
    return Layer(first, second, np.clip(phi(together, uses[first], uses[second], holds.shape[0]), _WEAKEST, 1))


def _together(holds: sparse.csr_array, first: Integers, second: Integers) -> Integers:
    """For each pair of words, the stretches that hold both. A word's stretches are bits, 64 to a number."""
    words, ends = np.unique([first, second], return_inverse=True)
    own = holds[:, words].tocoo()
    bits = np.zeros((holds.shape[0] // 64 + 1, len(words)), np.uint64)
    np.add.at(bits, (own.row // 64, own.col), np.uint64(1) << (own.row % 64).astype(np.uint64))
    one, other = ends.reshape(2, -1)
    together = np.zeros(len(one), np.int64)
    for row in bits:
        together += np.bitwise_count(row[one] & row[other])
    return together


def _nearest_rows(similarity: Floats) -> sparse.coo_array:
    """Each word joined to those whose rows of S are most like its own, once each word's general level is taken off."""
    n = len(similarity)
    np.fill_diagonal(similarity, 0)
    np.fill_diagonal(similarity, similarity.max(axis=1))
    rows = np.sqrt(similarity)
    rows -= rows.mean(axis=1, keepdims=True)
    rows -= rows.mean(axis=0)
    lengths = np.maximum(np.sqrt((rows**2).sum(axis=1, keepdims=True)), 1e-9)
    rows = np.round(rows / lengths * _STEPS).astype(np.float32)
    cosines = rows @ rows.T / _STEPS**2
    np.fill_diagonal(cosines, 0)
    k = min(n - 1, max(5, round(np.sqrt(n) / 1.5)))
    words, others = np.nonzero((cosines >= np.partition(cosines, -k)[:, -k, None]) & (cosines > 0))
    return sparse.coo_array((cosines[words, others], (words, others)), shape=(n, n))
