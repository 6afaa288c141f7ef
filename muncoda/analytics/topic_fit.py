"""How well each sentence fits a topic, from a pretrained model's vectors for words and for a few sentences.

The fit is the mean of two views, which err in different ways. By words: does each word of a term have a like word in
the sentence? This finds a topic in a long list. As a whole: how near is the sentence's vector to the topic's? This
tells senses apart. The passage round the sentence then has its say.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from scipy import sparse

from muncoda.analytics.themes.meaning import lengths, unit
from muncoda.data.layers import Floats, Integers
from muncoda.data.text import rows_of, spans

LIKELY = 0.5  # the fit from which a sentence is taken to be about the topic

_UNRELATED = 0.15  # the cosine up to which two words count as having nothing in common
_FROM_SENTENCE_BEFORE = 0.8  # the worth of a word in the heading, or other sentence, just before
_PASSAGE_REACH, _PASSAGE_SHARE = 3, 0.3  # sentences on either side; their part in the fit
_CANDIDATES, _LEAST_PROMISE = 3, 0.35  # in each document; the estimated fit below which none is read
_EXAMPLE_FIT, _EXAMPLES, _FEW_EXAMPLES = 0.55, 30, 5
_COMPANY_SHARE = 0.2  # the part in the fit of the corpus's own word pairs
_BEST = 6  # a document's sentences that make its score


class Sentences(NamedTuple):
    """Which words the sentences hold, and which sentences belong together."""

    holds: sparse.csr_array  # sentences by words
    postings: sparse.csc_array  # the same, stored by word
    offsets: Integers  # document d has the sentences offsets[d]:offsets[d + 1]


def direction(vector: Floats) -> Floats:
    return unit(vector[None])[0].astype(np.float32)


def nearest_word(sentences: Sentences, likeness: Floats) -> Floats:
    """By sentence, the greatest likeness of any of its words. `likeness` is by word."""
    postings, words = sentences.postings, np.flatnonzero(likeness > _UNRELATED)
    uses = postings.indptr[words + 1] - postings.indptr[words]
    best = np.full(postings.shape[0], _UNRELATED, np.float32)
    np.maximum.at(best, postings.indices[spans(postings.indptr[words], uses)], np.repeat(likeness[words], uses))
    before = np.concatenate([[0], best], dtype=np.float32)
    before[sentences.offsets] = 0
    return np.maximum(best, _FROM_SENTENCE_BEFORE * before[:-1])


def sum_lengths(sentences: Sentences, vectors: Floats) -> Floats:
    """By sentence, the length of the sum of its words' vectors."""
    holds, step = sentences.holds, 2048
    return np.concatenate([lengths(holds[at : at + step] @ vectors) for at in range(0, holds.shape[0], step)])


def in_passage(sentences: Sentences, fit: Floats) -> Floats:
    """Each sentence's fit, blended with the mean over the sentences round it in its document."""
    at, document = np.arange(len(fit)), rows_of(sentences.offsets)
    first = np.maximum(at - _PASSAGE_REACH, sentences.offsets[document])
    stop = np.minimum(at + _PASSAGE_REACH + 1, sentences.offsets[document + 1])
    sums = np.concatenate([[0], np.cumsum(fit, dtype=np.float64)])
    return (1 - _PASSAGE_SHARE) * fit + _PASSAGE_SHARE * (sums[stop] - sums[first]) / (stop - first)


def candidates(sentences: Sentences, promise: Floats) -> Integers:
    """The few sentences of each document that are worth the model's time, ascending."""
    hopeful = np.flatnonzero(promise >= _LEAST_PROMISE)
    document = np.searchsorted(sentences.offsets, hopeful, side="right") - 1
    order = np.lexsort((-promise[hopeful], document))
    rank = np.arange(len(order)) - np.searchsorted(document, document)
    return np.sort(hopeful[order[rank < _CANDIDATES]])


def nearness(vectors: Floats, by_words: Floats, topic: Floats, strands: Floats, usual: Floats) -> Floats:
    """The cosine of each candidate with the topic, or with the nearest strand of its description.

    What is `usual` in the corpus is taken out of every vector. The topic then moves towards the candidates that
    plainly fit it, and away from the rest (Rocchio's feedback), so that it learns this corpus's wording.
    """
    first_fit = (vectors @ topic + by_words) / 2
    is_example = first_fit >= _EXAMPLE_FIT
    examples = np.argsort(-first_fit, kind="stable")[: min(_EXAMPLES, is_example.sum())]
    topic = direction(topic - usual)
    if len(examples):
        others = (vectors[~is_example].sum(axis=0) + _EXAMPLES * usual) / (np.count_nonzero(~is_example) + _EXAMPLES)
        towards = direction(vectors[examples].mean(axis=0) - (others + usual) / 2)
        topic = topic + len(examples) / (len(examples) + _FEW_EXAMPLES) * towards
    return (unit(vectors - usual) @ unit(np.vstack([topic, strands - usual])).T).max(axis=1, initial=0)


def in_company(sentences: Sentences, fit: Floats, vectors: Floats, summed_lengths: Floats) -> Floats:
    """The fit, blended with each sentence's cosine with the best ones, under word vectors from the corpus's pairs."""
    good = np.flatnonzero(fit >= LIKELY)
    examples = good[np.argsort(-fit[good], kind="stable")[:_EXAMPLES]]
    centre = direction(unit(sentences.holds[examples] @ vectors).sum(axis=0))
    cosines = sentences.holds @ (vectors @ centre) / np.maximum(summed_lengths, 1e-9)
    share = _COMPANY_SHARE * len(examples) / (len(examples) + _FEW_EXAMPLES)
    return np.where(summed_lengths > 0, (1 - share) * fit + share * cosines, fit)


def document_scores(offsets: Integers, fit: Floats) -> Floats:
    """By document, a mean over its best sentences, in which each counts half as much as the one before."""
    scores = np.zeros(len(offsets) - 1)
    weights = 0.5 ** np.arange(_BEST)
    for document, own in enumerate(np.split(fit, offsets[1:-1])):
        best = np.sort(own)[::-1][:_BEST]
        if len(best):
            scores[document] = best @ weights[: len(best)] / weights[: len(best)].sum()
    return scores
