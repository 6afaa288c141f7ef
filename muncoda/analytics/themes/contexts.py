"""What the sentences around a term say of it: a subject keeps like company, and a writer stays on it for a while."""

from __future__ import annotations

from itertools import pairwise
from typing import NamedTuple

import numpy as np
from scipy import sparse

from muncoda.analytics.themes.meaning import BLOCK, lengths, summed
from muncoda.analytics.themes.runs import marks
from muncoda.analytics.themes.terms import Terms
from muncoda.data.layers import Floats, Integers
from muncoda.data.text import Text, run_sums, slices

NEARBY = 5  # sentences
_CONTEXT_WORDS = 3  # the fewest other words of a sentence that say anything
_DOUBT = 10  # pairs of unlike sentences that every term is given, so that a rare one cannot look good by chance


class Contexts(NamedTuple):
    """By term."""

    mean: Floats  # of its sentences' unit vectors
    coherence: Floats  # the mean cosine of its sentences in different documents, less what its own words add
    burstiness: Floats  # how often it comes again within a few sentences, beyond chance
    dominance: Floats  # the largest share of its sentences that one document has

    def taking(self, terms: Integers) -> Contexts:
        return Contexts(*(own[terms] for own in self))


def contexts_of(text: Text, terms: Terms, vectors: Floats) -> Contexts:
    """A document with n sentences on a term weighs sqrt(n), so that none speaks for all."""
    rows, places = np.nonzero(terms.words >= 0)
    own = summed(marks(rows, terms.words[rows, places], (len(terms.words), len(vectors))), vectors)
    total, around = np.zeros_like(own), np.zeros_like(own)
    weight, weight_within, within, most = np.zeros((4, len(own)))
    # Whole documents, a few thousand sentences at a time.
    borders = text.document_offsets
    starts = borders[np.unique(borders // BLOCK, return_index=True)[1]]
    for start, stop in pairwise(np.union1d(starts, borders[-1]).tolist()):
        term, uses, whole, scale = _sums_by_document(text, terms, vectors, start, stop)
        rest = whole - scale[:, None] * own[term]
        present, place = np.unique(term, return_inverse=True)
        adding = marks(place, np.arange(len(term)), (len(present), len(term)))
        total[present] += adding @ whole
        around[present] += adding @ rest
        within[present] += adding @ lengths(rest) ** 2
        weight[present] += adding @ np.sqrt(uses)
        weight_within[present] += adding @ uses
        np.maximum.at(most, term, uses.astype(float))
    coherence = (lengths(around) ** 2 - within) / (weight**2 - weight_within + _DOUBT)
    mean = total / np.maximum(weight, 1, dtype=np.float32)[:, None]
    return Contexts(
        mean, np.maximum(coherence, 0), burstiness(text, terms.holds.tocsc()), most / np.maximum(weight_within, 1)
    )


def _sums_by_document(
    text: Text, terms: Terms, vectors: Floats, start: int, stop: int
) -> tuple[Integers, Integers, Floats, Floats]:
    """For each term of each document among these sentences: the term, its sentences' number, the weighted sum of
    their unit vectors, and how many times that sum holds the term's own words."""
    holds, sentences = terms.holds[start:stop].tocoo(), summed(text.incidence[start:stop], vectors)
    others = np.diff(text.offsets[start : stop + 1])[holds.row] - terms.usage["size"].to_numpy()[holds.col]
    sentence, term = holds.row[others >= _CONTEXT_WORDS], holds.col[others >= _CONTEXT_WORDS]
    keys = term.astype(np.int64) * len(text.documents) + text.sentence_document[start + sentence]
    keys, row, uses = np.unique(keys, return_inverse=True, return_counts=True)
    weights = 1 / (np.maximum(lengths(sentences), 1)[sentence] * np.sqrt(uses[row], dtype=np.float32))
    weighted = sparse.csr_array((weights, (row, sentence)), shape=(len(keys), stop - start))
    return keys // len(text.documents), uses, weighted @ sentences, weighted.sum(axis=1)


def burstiness(text: Text, holds: sparse.csc_array) -> Floats:
    """By column: how often a sentence that it marks is followed by another within a few, beyond chance."""
    uses, again = np.diff(holds.indptr), np.zeros(holds.nnz + 1, bool)
    for block in slices(holds.nnz - 1):
        earlier, later = holds.indices[:-1][block], holds.indices[1:][block]
        together = text.sentence_document[earlier] == text.sentence_document[later]
        again[1:-1][block] = together & (later - earlier <= NEARBY)
    again[holds.indptr] = False  # a column's first sentence follows none
    chance = 1 - (1 - uses / np.count_nonzero(np.diff(text.offsets))) ** NEARBY
    beyond = run_sums(again, holds.indptr) - chance * uses
    return np.maximum(beyond, 0) / (uses * (1 - chance) + NEARBY)
