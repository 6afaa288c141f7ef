"""The steps from a text to its themes."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from scipy import sparse

from muncoda.data.text import rows_of
from muncoda.data.themes import Themes
from muncoda.runtime import parallel
from muncoda.scores.meaning import formula_sentences, word_vectors
from muncoda.scores.multiplex import Multiplex
from muncoda.scores.once import once
from muncoda.scores.words import own_names


class Search(NamedTuple):
    """The themes, and all the terms that may be subjects, whether or not a theme has them."""

    themes: Themes
    holds: sparse.csr_array  # sentences by terms


@once
def search_themes(multiplex: Multiplex) -> Search:
    from muncoda.analytics.themes.contexts import contexts_of
    from muncoda.analytics.themes.grouping import group_terms
    from muncoda.analytics.themes.merit import merit_of
    from muncoda.analytics.themes.sentences import sentences_by_themes
    from muncoda.analytics.themes.terms import find_terms
    from muncoda.loader.words.general import joined, word_kinds
    from muncoda.loader.words.writing import as_written, writing_of

    text, stemming, vectors = multiplex.text, multiplex.lookup.stemming, word_vectors(multiplex)
    writing = writing_of(text, stemming)
    terms = find_terms(text, writing, formula_sentences(multiplex))
    contexts = contexts_of(text, terms, vectors)
    owners = own_names(multiplex)
    merit = merit_of(terms, contexts, writing, word_kinds(text.vocabulary, writing, stemming.language), owners)
    with parallel.one_blas_thread():
        groups = group_terms(text, terms, contexts, merit)

    starts, stops = terms.usage.start.to_numpy(), terms.usage.stop.to_numpy()
    written = [[as_written(text, writing, starts[term], stops[term]) for term in group.terms] for group in groups]
    sentences = sentences_by_themes(text, terms, groups, vectors)
    counts = np.zeros((len(text.documents), len(groups)), np.int32)
    np.add.at(counts, (text.sentence_document[sentences.indices], rows_of(sentences.indptr)), 1)
    found = Themes(
        names=[joined(own[: group.named], stemming.language) for own, group in zip(written, groups, strict=True)],
        terms=written,
        words=[[tuple(own[own >= 0].tolist()) for own in terms.words[group.terms]] for group in groups],
        sentences=sentences,
        counts=counts,
        centres=np.array([group.centre for group in groups], np.float32).reshape(len(groups), vectors.shape[1]),
        clarity=np.array([group.clarity for group in groups]),
    )
    return Search(found, terms.holds[:, np.flatnonzero(merit.subject)])
