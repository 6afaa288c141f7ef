"""Scores of words, by word number."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from muncoda.analytics import communities, multilayer, subjects
from muncoda.analytics.document_tree import document_tree
from muncoda.data.layers import Floats, Integers
from muncoda.errors import LimitError, NoAnswerError, SettingsError
from muncoda.runtime import limits, parallel
from muncoda.runtime.progress import track
from muncoda.scores.multiplex import Multiplex, own_names_by_file
from muncoda.scores.once import once

SHOWN_WORDS = 100
_NAME_WORDS = 3


class SubjectAreas(NamedTuple):
    """The subject areas. Word w is in the area labels[w], whose name is names[labels[w] - 1]; 0 is none."""

    labels: Integers
    names: list[str]


@once
def layer_centralities(multiplex: Multiplex) -> list[dict[str, Floats]]:
    """Each layer's centralities, over its words."""
    from muncoda.analytics.centrality import all_centralities

    return list(track(all_centralities(multiplex.layers.each), "Scoring words", len(multiplex.layers)))


@once
def word_centralities(multiplex: Multiplex) -> dict[str, Floats]:
    """The centralities of the maximum projection, over its words."""
    from muncoda.analytics.centrality import centralities

    return centralities(multiplex.projection.maximum)


@once
def subject_areas(multiplex: Multiplex) -> SubjectAreas:
    """The subject areas of the projection's words, each named by its central words."""
    stretches, spelled = subjects.stretch_presence(multiplex.text), multiplex.text.vocabulary.words
    labels = subjects.subject_areas(multiplex.projection.maximum, stretches, multiplex.settings.seed)
    central = subjects.central_words(stretches, labels)
    area_words.remember(central, multiplex)
    return SubjectAreas(labels, [", ".join(spelled[word] for word in own[:_NAME_WORDS]) for own in central])


@once
def area_words(multiplex: Multiplex) -> list[Integers]:
    """The words of each subject area, the most central first."""
    return subjects.central_words(subjects.stretch_presence(multiplex.text), subject_areas(multiplex).labels)


@once
def participation(multiplex: Multiplex) -> Floats:
    """How evenly each word's edges are spread over the layers; NaN for a word in none."""
    return _across_layers(multiplex, np.nan, multilayer.participation)


@once
def multiplex_pagerank(multiplex: Multiplex) -> Floats:
    """Each word's PageRank over all layers at once; NaN for a word in none."""
    return _across_layers(multiplex, np.nan, multilayer.multiplex_pagerank)


@once
def word_communities(multiplex: Multiplex) -> Integers:
    """Each word's community across the layers, from 1 with the largest first; 0 for a word in none."""
    seed = multiplex.settings.seed
    return _across_layers(multiplex, 0, lambda replicas, _: communities.multiplex_communities(replicas, seed))


def compute_word_scores(multiplex: Multiplex) -> None:
    """Have the scores of all words ready. They are mostly computed in kernels, and so suit a thread of their own."""
    for score in (word_centralities, participation, multiplex_pagerank, subject_areas, word_communities):
        parallel.check_wanted()
        score(multiplex)


@once
def own_names(multiplex: Multiplex) -> np.ndarray:
    """By word: whether it is some document's own name."""
    from muncoda.loader.words.own_names import own_name_words

    return own_name_words(multiplex.text, own_names_by_file(multiplex))


@once
def closest_words(multiplex: Multiplex, count: int) -> tuple[Integers, Floats]:
    """For each word of the maximum projection: the positions there of its closest words, and their S."""
    from muncoda.analytics import word_similarity

    return word_similarity.closest_words(multiplex.projection.maximum, count)


def _across_layers(multiplex: Multiplex, absent: float, measure: Callable[..., np.ndarray]) -> np.ndarray:
    values, words = np.full(len(multiplex.text.vocabulary), absent), multiplex.projection.maximum.words
    if len(words):
        values[words] = measure(multilayer.replicas(multiplex.layers.each), multiplex.usable)
    return values


def word_positions(
    multiplex: Multiplex, layer: str | None = None, limit: int | None = SHOWN_WORDS
) -> tuple[Integers, Floats]:
    """The words of a layer with the greatest strength, in that order, and their classical MDS on 1 - S."""
    from muncoda.analytics.document_map import classical_positions

    words, similarity = strongest_words(multiplex, layer, limit)
    with parallel.one_blas_thread():
        return words, classical_positions(1 - similarity)


def word_tree(
    multiplex: Multiplex, layer: str | None = None, limit: int | None = SHOWN_WORDS
) -> tuple[Integers, Floats]:
    """The words of a layer with the greatest strength, in that order, and their average linkage on 1 - S."""
    words, similarity = strongest_words(multiplex, layer, limit)
    return words, document_tree(similarity, "average").linkage


def strongest_words(multiplex: Multiplex, layer: str | None, limit: int | None) -> tuple[Integers, Floats]:
    """The words and S among them. Paths may run through any word of the layer, shown or not."""
    from muncoda.analytics.centrality import centralities
    from muncoda.analytics.word_similarity import word_similarity

    if limit is not None and limit < 2:
        raise SettingsError(f"It takes two words, so `limit=` must be 2 or more, not {limit}.")
    graph = multiplex.layer(layer)
    if not len(graph):
        raise NoAnswerError("The filter kept no pair of any document. Loosen the filter.")
    chosen = np.argsort(-centralities(graph, ["strength"])["strength"], kind="stable")[:limit]
    if len(chosen) * len(graph.words) > limits.LAYER_WORDS**2:
        raise LimitError(f"{len(chosen):,} words are too many to set against each other. Give a smaller `limit=`.")
    similarity = word_similarity(graph, chosen)[:, chosen]
    return graph.words[chosen], np.maximum(similarity, similarity.T)
