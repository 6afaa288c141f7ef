"""The measures of similarity between documents. A new one is a function and a line in MEASURES.

Each gives a symmetric matrix with 1 on the diagonal, and NaN throughout for a document that it cannot score.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from muncoda.analytics.cosine import cosines
from muncoda.analytics.network_similarity import network_similarity
from muncoda.data.layers import Floats
from muncoda.errors import NotFoundError
from muncoda.scores.vectors import KINDS, document_vectors

if TYPE_CHECKING:
    from muncoda.scores.documents import DocumentScores


class Measure(NamedTuple):
    similarity: Callable[[DocumentScores], Floats]
    linkage: str = "average"  # of its tree


def _network(scores: DocumentScores) -> Floats:
    return network_similarity(scores.word_counts(), scores.counts.matrix)


def _ls(scores: DocumentScores) -> Floats:
    return scores.computed_layer_scores()[0]


def _overlap(scores: DocumentScores) -> Floats:
    from muncoda.analytics.layer_similarity import edge_overlap

    return edge_overlap(scores.layers.each)


def _rank_correlation(scores: DocumentScores, which: int) -> Floats:
    from muncoda.analytics.centrality import all_centralities
    from muncoda.analytics.rank_correlation import rank_correlations

    def both() -> tuple[Floats, Floats]:
        layers = scores.layers.each
        return rank_correlations(layers, [own["degree"] for own in all_centralities(layers, ["degree"])])

    return scores.remembered("rank_correlations", both)[which]


def _cosine(scores: DocumentScores, kind: str) -> Floats:
    similarity, no_pair = cosines(document_vectors(scores, kind).matrix), np.diff(scores.counts.matrix.indptr) == 0
    similarity[no_pair] = similarity[:, no_pair] = np.nan  # as under every other measure
    return similarity


def _jensen_shannon(scores: DocumentScores) -> Floats:
    from muncoda.analytics.entropy import jensen_shannon

    return 1 - jensen_shannon(scores.layers.each)


MEASURES = {
    "network": Measure(_network),
    "ls": Measure(_ls, "complete"),
    "overlap": Measure(_overlap),
    "kendall": Measure(partial(_rank_correlation, which=0)),
    "spearman": Measure(partial(_rank_correlation, which=1)),
    **{kind: Measure(partial(_cosine, kind=kind)) for kind in KINDS},
    "jensen-shannon": Measure(_jensen_shannon),
}


def measure_named(name: str) -> str:
    """The measure that a user means, in whatever case it was typed."""
    if str(name).lower() not in MEASURES:
        raise NotFoundError.among("measure", str(name), MEASURES)
    return name.lower()
