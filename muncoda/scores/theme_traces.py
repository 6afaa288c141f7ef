"""Every sign that a document speaks of a theme, in any wording and in any stored sentence."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, reduce
from itertools import compress
from typing import NamedTuple

import numpy as np
from scipy import sparse

from muncoda.analytics.themes.meaning import unit
from muncoda.analytics.themes.runs import marks
from muncoda.data.layers import Floats, Integers
from muncoda.data.text import rows_of
from muncoda.scores.matching import concordance
from muncoda.scores.meaning import formula_sentences, word_vectors
from muncoda.scores.multiplex import Multiplex
from muncoda.scores.once import once
from muncoda.scores.themes import FULL_SENTENCE, nearest_sentences, sentence_nearness, themes

_ROOT_LETTERS = 5  # the fewest that two words of one family share
_ENDING_LETTERS = 4  # by which a word is longer than its root
_LONGEST_ROOT = 7  # so that "vulnerability" has "vulnerable"
_KINDRED = 0.3  # the least cosine of two words of one family
_WITHIN = 0.5  # the same, for a word that stands within the other: "forest" in "afforestation"
_TELLING = 0.25  # of a word's sentences: if so many are on a theme, it stands for the name, as "renewable" does
_HINTING = 0.4, 1.1  # of the typical nearness: where a sentence with a term begins to count, and where it counts fully
_CLEARLY = 0.9  # of the typical nearness: such a sentence with a stand-in for the name is on the theme
_SYNONYM = 0.75  # the cosine with the name from which a term stands in for it
_RELATED = 0.45  # the cosine with the name from which a word begins to count as related


class Traces(NamedTuple):
    """Documents by themes."""

    named: np.ndarray  # whether a sentence has the theme's name, in any order and derivation, or a stand-in for it
    hints: Floats  # about how many sentences are on it, by any of its terms
    related: Floats  # how much it uses the words that are used as the name is: "military" for "defense"
    nearest: Integers  # the best sentence with a term, or else the nearest in meaning; -1 for a document with nothing
    sharpness: Floats  # by theme only: the share of the sentences near to it in meaning that have a term


@once
def theme_traces(multiplex: Multiplex) -> Traces:
    text, found, vectors = multiplex.text, themes(multiplex), unit(word_vectors(multiplex))
    nearness = sentence_nearness(multiplex)
    nearness /= np.maximum(nearest_sentences(multiplex).typical, 1e-6)
    # A form's wording, or a sentence that is set aside, has no nearness. If it has a term, it counts half.
    unjudged = formula_sentences(multiplex) | (np.diff(text.offsets) == 0)
    brevity = np.clip(np.diff(text.incidence.indptr), 1, FULL_SENTENCE).astype(np.float32) / FULL_SENTENCE
    with_word, owner = _family_finder(multiplex, vectors), text.sentence_document
    is_telling = (found.sentences.T @ text.incidence).toarray() > _TELLING * np.diff(text.postings.indptr)
    holds, uses = text.incidence.astype(np.float32), text.sentence_counts.astype(np.float32).log1p()

    shape = found.counts.shape
    hints, related = np.zeros((2, *shape), np.float32)
    traces = Traces(np.zeros(shape, bool), hints, related, np.full(shape, -1), np.zeros(shape[1]))
    for theme, terms in enumerate(found.words):
        near = np.ascontiguousarray(nearness[:, theme])
        plainly = near / brevity  # the heading "Biodiversity" is on its theme, although it says little
        meanings = unit(np.array([vectors[list(words)].sum(axis=0) for words in terms]))
        with_term = [reduce(np.intersect1d, map(with_word, words)) for words in terms]
        telling = [with_word(word) for word in terms[0] if is_telling[theme, word]]
        stand_ins = np.concatenate([*telling, *compress(with_term, meanings @ meanings[0] >= _SYNONYM), with_term[0]])
        naming = np.concatenate([with_term[0], stand_ins[plainly[stand_ins] >= _CLEARLY]])
        traces.named[owner[naming], theme] = True

        hinting = np.unique(np.concatenate([*with_term, *telling]))
        weights = np.where(unjudged[hinting], 0.5, np.interp(plainly[hinting], _HINTING, [0, 1]))
        traces.hints[:, theme] = np.bincount(owner[hinting], weights, shape[0])
        traces.sharpness[theme] = np.count_nonzero(near[hinting] >= 1) / max(int((near >= 1).sum()), 1)

        relatedness = np.maximum(np.einsum("wd,d->w", vectors, meanings[0]) - _RELATED, 0)
        traces.related[:, theme] = uses @ relatedness
        closeness = near + np.minimum(holds @ relatedness, 0.5) * np.where(unjudged, 0, 1)
        closeness[hinting] += weights
        traces.nearest[:, theme] = _largest_of_each(closeness, text.document_offsets)
    return traces


def _largest_of_each(values: Floats, offsets: Integers) -> Integers:
    """For each run of values, the place of its largest; -1 if none is above 0."""
    run, places = rows_of(offsets), np.full(len(offsets) - 1, -1)
    filled = np.flatnonzero(np.diff(offsets))
    largest = np.zeros(len(places), values.dtype)
    largest[filled] = np.maximum.reduceat(values, offsets[filled])
    best = np.flatnonzero((values == largest[run]) & (values > 0))
    runs, first = np.unique(run[best], return_index=True)
    places[runs] = best[first]
    return places


def _stored_postings(multiplex: Multiplex) -> sparse.csc_array:
    """Sentences by words, with the sentences and the names that the layers set aside."""
    text, wording = multiplex.text, concordance(multiplex).wording
    numbers = {stem: word for word, stem in enumerate(text.vocabulary.stems)}
    words = np.array([numbers.get(stem, -1) for stem in wording.stems], np.int32)[wording.tokens]
    kept = words >= 0
    return (marks(rows_of(wording.offsets)[kept], words[kept], text.incidence.shape) + text.incidence).tocsc()


def _family_finder(multiplex: Multiplex, vectors: Floats) -> Callable[[int], Integers]:
    """The sentences with a word or its kin: "forest" has "deforestation", but "generation" has not "general"."""
    stems = np.array(multiplex.text.vocabulary.stems, np.dtypes.StringDType())
    postings, unknown = _stored_postings(multiplex), np.count_nonzero(vectors, axis=1) == 0

    @cache
    def sentences(word: int) -> Integers:
        stem = str(stems[word])
        root = stem[: np.clip(len(stem) - _ENDING_LETTERS, _ROOT_LETTERS, _LONGEST_ROOT)]
        others = np.flatnonzero(np.strings.find(stems, root) >= 0)
        # A word that is too rare to have a vector must have more of the letters.
        by_letters = np.strings.find(stems[others], stem[: len(root) + 1]) >= 0 if len(stem) >= _ROOT_LETTERS else False
        is_kin = np.where(unknown[others], by_letters, vectors[others] @ vectors[word] >= _KINDRED)
        alike = np.flatnonzero(np.einsum("wd,d->w", vectors, vectors[word]) >= _WITHIN)
        within = [other for other in alike.tolist() if len(stems[other]) > _ROOT_LETTERS and stems[other] in stem]
        return np.unique(postings[:, [word, multiplex.lookup.respelled(word), *others[is_kin], *within]].indices)

    return sentences
