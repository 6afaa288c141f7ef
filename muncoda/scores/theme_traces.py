"""Every sign that a document speaks of a theme, in any wording and in any stored sentence."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, reduce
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
from muncoda.scores.themes import nearest_sentences, sentence_nearness, themes

_ROOT_LETTERS = 5  # the fewest that two words of one family share
_ENDING_LETTERS = 4  # the most by which a word is longer than its root
_KINDRED = 0.3  # the least cosine of two words of one family
_TELLING = 0.4  # of a word's sentences: if so many are on a theme, the word stands for it, as "renewable" does
_DOUBT = 2  # sentences on no theme that every word is given, so that a rare one is not telling by chance
_HINTING = 0.4, 1.1  # of the typical nearness: where a sentence with a term begins to count, and where it counts fully


class Traces(NamedTuple):
    """Documents by themes."""

    named: np.ndarray  # whether a sentence has the words of the theme's name, in any order and derivation
    hints: Floats  # about how many sentences are on it, by any of its terms or a telling word of its name
    nearest: Integers  # the best such sentence, or else the nearest in meaning; -1 for a document with nothing
    sharpness: Floats  # by theme only: the share of the sentences near to it in meaning that have such a word


@once
def theme_traces(multiplex: Multiplex) -> Traces:
    text, found, by_meaning = multiplex.text, themes(multiplex), nearest_sentences(multiplex)
    nearness = sentence_nearness(multiplex)
    nearness /= np.maximum(by_meaning.typical, 1e-6)
    with_word, owner = _family_finder(multiplex), text.sentence_document
    on_theme = (text.incidence.T @ found.sentences).toarray() / (np.diff(text.postings.indptr)[:, None] + _DOUBT)
    named, hints = np.zeros(found.counts.shape, bool), np.zeros(found.counts.shape, np.float32)
    nearest, sharpness = by_meaning.sentence.copy(), np.zeros(len(found.names))
    for theme, terms in enumerate(found.words):
        with_term = [reduce(np.intersect1d, map(with_word, words)) for words in terms]
        in_name = 1 if found.names[theme] == found.terms[theme][0] else 2
        named[owner[np.concatenate(with_term[:in_name])], theme] = True

        telling = [word for words in terms[:in_name] for word in words if on_theme[word, theme] > _TELLING]
        hinting = np.unique(np.concatenate([*with_term, *map(with_word, telling)]))
        hinting = hinting[np.argsort(-nearness[hinting, theme], kind="stable")]
        # A form's wording, or a sentence that is set aside, has no nearness, and is taken at its word.
        weights = np.interp(nearness[hinting, theme], _HINTING, [0, 1])
        weights[formula_sentences(multiplex)[hinting] | (np.diff(text.offsets)[hinting] == 0)] = 1
        hints[:, theme] = np.bincount(owner[hinting], weights, len(named))
        documents, first = np.unique(owner[hinting[weights > 0]], return_index=True)
        nearest[documents, theme] = hinting[weights > 0][first]

        near = nearness[:, theme] >= 1
        sharpness[theme] = np.count_nonzero(near[hinting]) / max(np.count_nonzero(near), 1)
    return Traces(named, hints, nearest, sharpness)


def _stored_postings(multiplex: Multiplex) -> sparse.csc_array:
    """Sentences by words, with the sentences and the names that the layers set aside."""
    text, wording = multiplex.text, concordance(multiplex).wording
    numbers = {stem: word for word, stem in enumerate(text.vocabulary.stems)}
    words = np.array([numbers.get(stem, -1) for stem in wording.stems], np.int32)[wording.tokens]
    kept = words >= 0
    return (marks(rows_of(wording.offsets)[kept], words[kept], text.incidence.shape) + text.incidence).tocsc()


def _family_finder(multiplex: Multiplex) -> Callable[[int], Integers]:
    """The sentences with a word or its kin: "forest" has "deforestation", but "generation" has not "general"."""
    stems, vectors = np.array(multiplex.text.vocabulary.stems, np.dtypes.StringDType()), unit(word_vectors(multiplex))
    postings, unknown = _stored_postings(multiplex), ~vectors.any(axis=1)

    @cache
    def sentences(word: int) -> Integers:
        stem = str(stems[word])
        root = stem[: max(_ROOT_LETTERS, len(stem) - _ENDING_LETTERS)]
        others = np.flatnonzero(np.strings.find(stems, root) >= 0)
        # A word that is too rare to have a vector must have more of the letters.
        by_letters = np.strings.find(stems[others], stem[: len(root) + 1]) >= 0 if len(stem) >= _ROOT_LETTERS else False
        is_kin = np.where(unknown[others], by_letters, vectors[others] @ vectors[word] >= _KINDRED)
        return np.unique(postings[:, [word, multiplex.lookup.respelled(word), *others[is_kin]]].indices)

    return sentences
