"""The steps from a text to its themes."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from scipy import sparse

from muncoda.data.layers import Floats, Integers
from muncoda.data.text import rows_of
from muncoda.data.themes import Themes
from muncoda.runtime import memory, parallel
from muncoda.scores.matching import stored_wording
from muncoda.scores.meaning import formula_sentences, word_vectors
from muncoda.scores.multiplex import Multiplex
from muncoda.scores.once import once
from muncoda.scores.words import own_names


class Groups(NamedTuple):
    """All the groups of terms, on which the measure rests, whether or not they have a name that is worth showing."""

    centres: Floats  # groups by dimensions
    sentences: sparse.csc_array  # sentences by groups
    of_theme: Integers  # by theme: its group


class Search(NamedTuple):
    """The themes, their groups, and all the terms that may be subjects, whether or not a theme has them."""

    themes: Themes
    groups: Groups
    holds: sparse.csr_array  # sentences by terms
    telling: np.ndarray  # by word: whether it can stand for a subject alone


@once
def search_themes(multiplex: Multiplex) -> Search:
    from muncoda.analytics.themes.contexts import contexts_of
    from muncoda.analytics.themes.grouping import group_terms
    from muncoda.analytics.themes.merit import merit_of
    from muncoda.analytics.themes.naming import name_groups
    from muncoda.analytics.themes.sentences import sentences_by_groups, sentences_by_themes
    from muncoda.analytics.themes.terms import find_terms, prose_sentences
    from muncoda.loader.words.general import word_kinds
    from muncoda.loader.words.writing import as_written, writing_of

    text, stemming, own_name = multiplex.text, multiplex.lookup.stemming, own_names(multiplex)
    writing = writing_of(text, stemming, stored_wording(multiplex))
    memory.give_back()
    terms = find_terms(text, writing, formula_sentences(multiplex))
    memory.give_back()
    vectors = word_vectors(multiplex)
    contexts = contexts_of(text, terms, vectors)
    kinds = word_kinds(text.vocabulary, writing, stemming.language)
    merit = merit_of(terms, contexts, writing, kinds, own_name)
    with parallel.one_blas_thread():
        grouping = group_terms(text, terms, contexts, merit)
        named = name_groups(grouping, text.vocabulary.stems, writing, kinds)

    usage, words, _ = grouping.candidates.terms
    starts, stops = usage.start.to_numpy(), usage.stop.to_numpy()
    written = [[as_written(text, writing, starts[term], stops[term]) for term in theme.terms] for theme in named]
    sentences = sentences_by_themes(text, grouping, named, vectors, prose_sentences(writing))
    counts = np.zeros((len(text.documents), len(named)), np.int32)
    np.add.at(counts, (text.sentence_document[sentences.indices], rows_of(sentences.indptr)), 1)
    found = Themes(
        names=[own[0] for own in written],
        terms=written,
        words=[[tuple(own[own >= 0].tolist()) for own in words[theme.terms]] for theme in named],
        sentences=sentences,
        counts=counts,
        centres=np.array([theme.centre for theme in named], np.float32).reshape(len(named), vectors.shape[1]),
        clarity=np.array([theme.clarity for theme in named]),
    )
    groups = Groups(
        np.array([group.centre for group in grouping.groups], np.float32).reshape(-1, vectors.shape[1]),
        sentences_by_groups(text, grouping, vectors),
        np.array([theme.group for theme in named], np.int64),
    )
    telling = ~(kinds.general | kinds.vague | kinds.unclear | kinds.no_noun)
    return Search(found, groups, terms.holds[:, np.flatnonzero(merit.subject)], telling)
