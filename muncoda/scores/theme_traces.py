"""Every sign that a document speaks of a theme, in any wording and in any stored sentence."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, partial, reduce
from itertools import combinations, compress
from typing import NamedTuple

import numpy as np
from scipy import sparse

from muncoda.analytics.themes.meaning import unit
from muncoda.data.layers import Floats, Integers
from muncoda.data.text import blocks, offsets_of, presence, rows_of, run_sums, union
from muncoda.loader.words.usage import positions
from muncoda.scores.matching import stored_wording
from muncoda.scores.meaning import formula_sentences, word_vectors
from muncoda.scores.multiplex import Multiplex
from muncoda.scores.once import once
from muncoda.scores.terms_of_art import naming_sentences, set_phrases, terms_of_art
from muncoda.scores.theme_search import search_themes
from muncoda.scores.theme_words import ThemeWords, telling_words, theme_words
from muncoda.scores.themes import FULL_SENTENCE, nearest_sentences, nearness_by_theme, themes

_ROOT_LETTERS = 5  # the fewest that two words of one family share
_ENDING_LETTERS = 4  # by which a word is longer than its root
_LONGEST_ROOT = 7  # so that "vulnerability" has "vulnerable"
_KINDRED = 0.3  # the least cosine of two words of one family
_WITHIN = 0.5  # the same, for a word that stands within the other: "forest" in "afforestation"
_MARKING = 0.25  # of a word's sentences: if so many are on a theme, it stands for the name, as "renewable" does
_HINTING = 0.4, 1.1  # of the typical nearness: where a sentence with a term begins to count, and where it counts fully
_CLEARLY = 0.9  # of the typical nearness: such a sentence with a stand-in for the name is on the theme
_SYNONYM = 0.75  # the cosine with the name from which a term stands in for it
_RELATED = 0.45  # the cosine with the name from which a word begins to count as related


class Traces(NamedTuple):
    """The first four are documents by themes, and the next three are by theme."""

    named: np.ndarray  # whether a sentence has the theme's name, in any order and derivation, or a stand-in for it
    hints: Floats  # about how many sentences are on it, by any of its terms
    passage: Floats  # the mean nearness of its nearest three sentences in a row; 1 for the theme's typical sentence
    nearest: Integers  # the best sentence with a term, or else the nearest in meaning; -1 for a document with nothing
    share: Floats  # of the documents, that treat it or name it
    treating: Floats  # of the documents, that treat it
    sharpness: Floats  # the share of the sentences near to it in meaning that have a term
    words: ThemeWords


@once
def theme_traces(multiplex: Multiplex) -> Traces:
    text, found, vectors = multiplex.text, themes(multiplex), unit(word_vectors(multiplex))
    with_word, typical = _family_finder(multiplex, vectors), nearest_sentences(multiplex).typical
    # A form's wording, or a sentence that is set aside, has no nearness. If it has a term, it counts half.
    unjudged = formula_sentences(multiplex) | (np.diff(text.offsets) == 0)
    brevity = np.clip(np.diff(text.incidence.indptr), 1, FULL_SENTENCE).astype(np.float32) / FULL_SENTENCE
    owner = text.sentence_document
    is_marker = (found.sentences.T @ text.incidence).toarray() > _MARKING * np.diff(text.postings.indptr)
    holds, sums = text.postings[:, telling_words(multiplex)].astype(np.float32).T, []
    telling, is_phrase, of_art = search_themes(multiplex).telling, set_phrases(multiplex), terms_of_art(multiplex)

    shape = found.counts.shape
    named, hints, nearest = np.zeros(shape, bool), np.zeros(shape, np.float32), np.full(shape, -1)
    passage, sharpness = np.zeros(shape, np.float32), np.zeros(shape[1])
    for theme, (terms, near) in enumerate(zip(found.words, nearness_by_theme(multiplex), strict=True)):
        near /= np.maximum(typical[theme], 1e-6)
        sums.append(holds @ near)
        plainly = near / brevity  # the heading "Biodiversity" is on its theme, although it says little
        meanings = unit(np.array([vectors[list(words)].sum(axis=0) for words in terms]))
        with_term = [reduce(partial(np.intersect1d, assume_unique=True), map(with_word, words)) for words in terms]
        marked = [with_word(word) for word in terms[0] if is_marker[theme, word]]
        stand_ins = np.concatenate([*marked, *compress(with_term, meanings @ meanings[0] >= _SYNONYM), with_term[0]])
        naming = np.concatenate([with_term[0], stand_ins[plainly[stand_ins] >= _CLEARLY]])
        hinting = union(*with_term, *marked)
        sharpness[theme] = np.count_nonzero(near[hinting] >= 1) / max(int((near >= 1).sum()), 1)
        weights = np.where(unjudged[hinting], 0.5, np.interp(plainly[hinting], _HINTING, [0, 1]))
        hints[:, theme] = np.bincount(owner[hinting], weights, shape[0])
        if of_art[theme]:
            naming = naming_sentences(multiplex, theme)
        elif is_phrase[theme]:  # half of "women and girls" is enough
            naming = np.concatenate([naming, *(with_word(word) for word in terms[0] if telling[word])])
        named[owner[naming], theme] = True

        in_a_row = np.convolve(near, np.full(3, 1 / 3, np.float32))[1:-1]
        passage[:, theme] = _maxima(in_a_row, text.document_offsets)
        relatedness = np.maximum(np.einsum("wd,d->w", vectors, meanings[0]) - _RELATED, 0)
        related = np.flatnonzero(relatedness)
        by_words = text.postings[:, related].astype(np.float32) @ relatedness[related]
        closeness = near + np.minimum(by_words, 0.5) * np.where(unjudged, 0, 1)
        closeness[hinting] += weights
        nearest[:, theme] = _largest_of_each(closeness, text.document_offsets)
    del holds, with_word  # large, and the words need the room
    share, treating = (named | (found.counts > 0)).mean(axis=0), (found.counts > 0).mean(axis=0)
    return Traces(named, hints, passage, nearest, share, treating, sharpness, theme_words(multiplex, np.array(sums)))


def _maxima(values: Floats, offsets: Integers) -> Floats:
    """For each run of values, its largest; 0 for an empty one."""
    filled, largest = np.flatnonzero(np.diff(offsets)), np.zeros(len(offsets) - 1, values.dtype)
    largest[filled] = np.maximum.reduceat(values, offsets[filled])
    return largest


def _largest_of_each(values: Floats, offsets: Integers) -> Integers:
    """For each run of values, the place of its largest; -1 if none is above 0."""
    run, places, largest = rows_of(offsets), np.full(len(offsets) - 1, -1), _maxima(values, offsets)
    best = np.flatnonzero((values == largest[run]) & (values > 0))
    runs, first = np.unique(run[best], return_index=True)
    places[runs] = best[first]
    return places


def _stored_postings(multiplex: Multiplex) -> sparse.csc_array:
    """Sentences by words, with the sentences and the names that the layers set aside."""
    text, wording = multiplex.text, stored_wording(multiplex)
    numbers = {stem: word for word, stem in enumerate(text.vocabulary.stems)}
    words = np.array([numbers.get(stem, -1) for stem in wording.stems], np.int32)
    parts = []
    for first, last in blocks(wording.offsets):
        offsets = wording.offsets[first : last + 1]
        own = words[wording.tokens[offsets[0] : offsets[-1]]]
        stored = presence(own[own >= 0], offsets_of(run_sums(own >= 0, offsets - offsets[0])), len(numbers))
        parts.append((stored + text.incidence[first:last]).astype(bool))
    return sparse.vstack(parts, format="csr").tocsc()


def _family_finder(multiplex: Multiplex, vectors: Floats) -> Callable[[int], Integers]:
    """The sentences with a word or its kin: "forest" has "deforestation", but "generation" has not "general"."""
    stems = multiplex.text.vocabulary.stems
    numbers = {stem: word for word, stem in enumerate(stems)}
    listed, starts = "\n".join(stems), offsets_of([len(stem) + 1 for stem in stems])
    postings, unknown = _stored_postings(multiplex), np.count_nonzero(vectors, axis=1) == 0

    @cache
    def sentences(word: int) -> Integers:
        stem = stems[word]
        root = stem[: np.clip(len(stem) - _ENDING_LETTERS, _ROOT_LETTERS, _LONGEST_ROOT)]
        others = union(starts.searchsorted(list(positions(root, listed)), "right") - 1)
        # A word that is too rare to have a vector must have more of the letters.
        by_letters = [len(stem) >= _ROOT_LETTERS and stem[: len(root) + 1] in stems[other] for other in others]
        is_kin = np.where(unknown[others], by_letters, vectors[others] @ vectors[word] >= _KINDRED)
        parts = {stem[start:stop] for start, stop in combinations(range(len(stem) + 1), 2)} & numbers.keys()
        inner = np.array([numbers[part] for part in parts if len(part) > _ROOT_LETTERS], int)
        within = inner[np.einsum("wd,d->w", vectors[inner], vectors[word]) >= _WITHIN]
        family = (word, multiplex.lookup.respelled(word), *others[is_kin], *within)
        return union(*(postings.indices[postings.indptr[own] : postings.indptr[own + 1]] for own in family))

    return sentences
