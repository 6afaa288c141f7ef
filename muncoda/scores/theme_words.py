"""The words that go with each theme. A document that leaves a subject out lacks its whole vocabulary."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from scipy import sparse

from muncoda.analytics.themes.contexts import burstiness
from muncoda.data.layers import Floats, Integers
from muncoda.data.text import tally
from muncoda.scores.multiplex import Multiplex
from muncoda.scores.theme_search import search_themes
from muncoda.scores.themes import themes

_FEWEST_SENTENCES = 8
_PRESUPPOSED = 0.6  # of a theme's documents, beyond chance
_BROADER = 1.15  # times the theme's documents: a word in fewer is its own, and is lacking whenever the theme is
_WIDESPREAD = 0.85  # of the documents: to lack a commoner word tells of a text's length, and of no circumstance
# The mean nearness of a word's sentences to a theme, as a share of the theme's own: where the word begins to count,
# and where it counts fully.
_IN_NAME, _IN_TERM, _ELSEWHERE = (0.4, 0.6), (0.4, 0.65), (0.6, 0.85)


class ThemeWords(NamedTuple):
    """The matrices are themes by words, each entry from 0 to 1. They have only the words that go with some theme."""

    uses: sparse.csr_array  # documents by words
    share: Floats  # by word: of the documents, that have it
    burstiness: Floats  # by word: high for a subject, on which a writer stays
    theme_burstiness: Floats  # the same by theme
    presupposed: np.ndarray  # nearly every document with the theme has these: "coastal" for "mangroves"
    naming: Floats  # the name's words, as far as they mean the theme alone: "waste" of "solid waste"
    vocabulary: Floats  # all the words that mean it: "landfill", "recycling"


def telling_words(multiplex: Multiplex) -> Integers:
    """The words that may go with a theme."""
    holding = np.diff(multiplex.text.postings.indptr)
    return np.flatnonzero(search_themes(multiplex).telling & (holding >= _FEWEST_SENTENCES))


def theme_words(multiplex: Multiplex, nearness: Floats) -> ThemeWords:
    """`nearness` is themes by `telling_words`: the sum over the word's sentences, of which a typical one adds 1."""
    text, found, words = multiplex.text, themes(multiplex), telling_words(multiplex)
    mean = nearness / np.diff(text.postings.indptr)[words]
    in_name = np.array([np.isin(words, terms[0]) for terms in found.words])
    in_term = np.array([np.isin(words, np.concatenate(terms)) for terms in found.words])

    naming = in_name * np.interp(mean, _IN_NAME, [0, 1])
    vocabulary = np.where(in_term, np.interp(mean, _IN_TERM, [0, 1]), np.interp(mean, _ELSEWHERE, [0, 1]))

    uses = text.word_counts[:, words]
    having = tally(uses.indices, len(words)) / uses.shape[0]
    together = beyond_chance(sparse.csr_array(found.counts > 0, dtype=np.int32), uses)
    broader = (having > _BROADER * (found.counts > 0).mean(axis=0)[:, None]) & (having <= _WIDESPREAD)
    presupposed = (together >= _PRESUPPOSED) & (mean >= _IN_NAME[0]) & ~in_name & broader
    used = np.flatnonzero((naming + vocabulary + presupposed).any(axis=0))
    return ThemeWords(
        uses[:, used],
        having[used],
        burstiness(text, text.postings[:, words[used]]),
        burstiness(text, found.sentences),
        presupposed[:, used],
        naming[:, used].astype(np.float32),
        vocabulary[:, used].astype(np.float32),
    )


def beyond_chance(on: sparse.sparray, reached: sparse.sparray) -> Floats:
    """Themes by columns of `reached`: the share of a theme's sentences that one marks, from 0 at chance to 1."""
    reached = (reached > 0).astype(np.int32)
    chance = reached.sum(axis=0) / reached.shape[0]
    share = (on.T @ reached).toarray() / on.sum(axis=0)[:, None]
    return np.maximum(share - chance, 0) / np.maximum(1 - chance, 1e-9)
