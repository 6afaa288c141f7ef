"""What the sentences around a term say of it: a subject keeps like company, and a writer stays on it for a while."""

from __future__ import annotations

from itertools import pairwise
from typing import NamedTuple

import numpy as np
from scipy import sparse

from muncoda.analytics.themes.meaning import lengths, summed
from muncoda.analytics.themes.runs import marks
from muncoda.analytics.themes.terms import Terms
from muncoda.data.layers import Floats
from muncoda.data.text import Text, rows_of

NEARBY = 5  # sentences
_CONTEXT_WORDS = 3  # the fewest other words of a sentence that say anything
_DOUBT = 10  # pairs of unlike sentences that every term is given, so that a rare one cannot look good by chance


class Contexts(NamedTuple):
    """By term."""

    mean: Floats  # of its sentences' unit vectors
    coherence: Floats  # the mean cosine of its sentences in different documents, without its own words
    burstiness: Floats  # how often it comes again within a few sentences, beyond chance
    dominance: Floats  # the largest share of its sentences that one document has


def contexts_of(text: Text, terms: Terms, vectors: Floats) -> Contexts:
    """A document with n sentences on a term weighs sqrt(n), so that none speaks for all."""
    rows, places = np.nonzero(terms.words >= 0)
    own = summed(marks(rows, terms.words[rows, places], (len(terms.words), len(vectors))), vectors)
    sizes, term_sizes = np.diff(text.offsets), terms.usage["size"].to_numpy()
    total, around = np.zeros_like(own), np.zeros_like(own)
    weight, weight_within, within, most = np.zeros((4, len(own)))
    for start, stop in pairwise(text.document_offsets.tolist()):
        holds, sentences = terms.holds[start:stop].tocoo(), summed(text.incidence[start:stop], vectors)
        telling = sizes[start + holds.row] >= term_sizes[holds.col] + _CONTEXT_WORDS
        sentence = holds.row[telling]
        present, term, uses = np.unique(holds.col[telling], return_inverse=True, return_counts=True)
        whole, rest = lengths(sentences)[sentence], lengths(sentences[sentence] - own[present[term]])
        by_whole, by_rest = (
            sparse.csr_array(
                (1 / (np.maximum(length, 1) * np.sqrt(uses[term], dtype=np.float32)), (term, sentence)),
                shape=(len(present), stop - start),
            )
            for length in (whole, rest)
        )
        here = by_rest @ sentences - by_rest.sum(axis=1)[:, None] * own[present]
        total[present] += by_whole @ sentences
        around[present] += here
        within[present] += lengths(here) ** 2
        weight[present] += np.sqrt(uses)
        weight_within[present] += uses
        most[present] = np.maximum(most[present], uses)
    coherence = (lengths(around) ** 2 - within) / (weight**2 - weight_within + _DOUBT)
    mean = total / np.maximum(weight, 1, dtype=np.float32)[:, None]
    return Contexts(
        mean, np.maximum(coherence, 0), _burstiness(text, terms.holds.tocsc()), most / np.maximum(weight_within, 1)
    )


def _burstiness(text: Text, holds: sparse.csc_array) -> Floats:
    term, uses = rows_of(holds.indptr), np.diff(holds.indptr)
    document = text.sentence_document[holds.indices]
    again = (np.diff(term) == 0) & (np.diff(document) == 0) & (np.diff(holds.indices) <= NEARBY)
    chance = 1 - (1 - uses / np.count_nonzero(np.diff(text.offsets))) ** NEARBY
    beyond = np.bincount(term[1:], again, len(uses)) - chance * uses
    return np.maximum(beyond, 0) / (uses * (1 - chance) + NEARBY)
