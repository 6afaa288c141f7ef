"""The measures of similarity between documents. A new one is a function and a line in MEASURES.

Each gives a symmetric matrix with 1 on the diagonal, and NaN throughout for a document that it cannot score.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from muncoda.analytics.cosine import cosines
from muncoda.analytics.network_similarity import network_similarity
from muncoda.data.layers import Floats
from muncoda.errors import NotFoundError
from muncoda.scores.layers import layer_scores
from muncoda.scores.likeness import paired_word_counts
from muncoda.scores.multiplex import Multiplex
from muncoda.scores.once import once
from muncoda.scores.vectors import KINDS, document_vectors


class Measure(NamedTuple):
    similarity: Callable[[Multiplex], Floats]
    linkage: str = "average"  # of its tree


def _network(multiplex: Multiplex) -> Floats:
    return network_similarity(paired_word_counts(multiplex), multiplex.counts.matrix)


def _themes(multiplex: Multiplex) -> Floats:
    from muncoda.scores.theme_likeness import similarity_by_themes, why_not_by_themes

    return _network(multiplex) if why_not_by_themes(multiplex) else similarity_by_themes(multiplex)


def _ls(multiplex: Multiplex) -> Floats:
    return layer_scores(multiplex).ls


def _overlap(multiplex: Multiplex) -> Floats:
    from muncoda.analytics.layer_similarity import edge_overlap

    return edge_overlap(multiplex.layers.each)


@once
def _rank_correlations(multiplex: Multiplex) -> tuple[Floats, Floats]:
    """Kendall's and Spearman's, which share their ranks."""
    from muncoda.analytics.centrality import all_centralities
    from muncoda.analytics.rank_correlation import rank_correlations

    layers = multiplex.layers.each
    return rank_correlations(layers, [own["degree"] for own in all_centralities(layers, ["degree"])])


def _cosine(multiplex: Multiplex, kind: str) -> Floats:
    similarity, no_pair = (
        cosines(document_vectors(multiplex, kind).matrix),
        np.diff(multiplex.counts.matrix.indptr) == 0,
    )
    similarity[no_pair] = similarity[:, no_pair] = np.nan  # as under every other measure
    return similarity


def _jensen_shannon(multiplex: Multiplex) -> Floats:
    from muncoda.analytics.entropy import jensen_shannon

    return 1 - jensen_shannon(multiplex.layers.each)


MEASURES = {
    "themes": Measure(_themes),
    "network": Measure(_network),
    "ls": Measure(_ls, "complete"),
    "overlap": Measure(_overlap),
    "kendall": Measure(lambda multiplex: _rank_correlations(multiplex)[0]),
    "spearman": Measure(lambda multiplex: _rank_correlations(multiplex)[1]),
    **{kind: Measure(partial(_cosine, kind=kind)) for kind in KINDS},
    "jensen-shannon": Measure(_jensen_shannon),
}


def measure_named(name: str) -> str:
    """The measure that a user means, in whatever case it was typed."""
    if str(name).lower() not in MEASURES:
        raise NotFoundError.among("measure", str(name), MEASURES)
    return name.lower()
