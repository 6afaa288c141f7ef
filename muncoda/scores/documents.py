"""Similarities, the tree, clusters and the map, by document number. A measure of None is the one in the settings."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

from muncoda.analytics.document_tree import Tree, cut, document_tree, natural_count
from muncoda.data.arguments import check_counts
from muncoda.data.layers import Floats, Integers
from muncoda.errors import NoAnswerError
from muncoda.scores.measures import MEASURES, measure_named
from muncoda.scores.multiplex import Multiplex
from muncoda.scores.once import once


class Positions(NamedTuple):
    points: Floats  # by document; NaN without a score
    stress: float


def measure_name(multiplex: Multiplex, measure: str | None = None) -> str:
    return measure_named(measure or str(multiplex.settings.measure))


def similarity_matrix(multiplex: Multiplex, measure: str | None = None) -> Floats:
    """NaN where there is no score."""
    return similarity_under(multiplex, measure_name(multiplex, measure))


@once
def similarity_under(multiplex: Multiplex, measure: str) -> Floats:
    return MEASURES[measure].similarity(multiplex)


def similarity_tree(multiplex: Multiplex, measure: str | None = None) -> Tree:
    """Linkage on 1 - similarity, over the documents that have a score: complete for L_s, and average otherwise."""
    return _tree_under(multiplex, measure_name(multiplex, measure))


@once
def _tree_under(multiplex: Multiplex, measure: str) -> Tree:
    tree = document_tree(similarity_under(multiplex, measure), MEASURES[measure].linkage)
    if not len(tree.documents):
        raise NoAnswerError(f"No document has a score under the measure {measure}. Choose another with `measure=`.")
    return tree


def cluster_labels(multiplex: Multiplex, k: int | None = None, measure: str | None = None) -> Integers:
    """A cut of the tree: from 1, the largest first; 0 for none. k comes from the settings, or else the data."""
    return clusters_under(multiplex, measure_name(multiplex, measure), multiplex.settings.clusters if k is None else k)


@once
def clusters_under(multiplex: Multiplex, measure: str, k: int | None) -> Integers:
    tree = _tree_under(multiplex, measure)
    count = natural_count(tree, similarity_under(multiplex, measure)) if k is None else k
    return cut(tree, count, len(multiplex.names))


def map_positions(multiplex: Multiplex, measure: str | None = None) -> Positions:
    """Each document's point on the map, and the map's stress."""
    return positions_under(multiplex, measure_name(multiplex, measure))


@once
def positions_under(multiplex: Multiplex, measure: str) -> Positions:
    from muncoda.analytics.document_map import document_map

    return Positions(*document_map(similarity_under(multiplex, measure)))


def with_clusters(multiplex: Multiplex, k: int) -> Multiplex:
    """The same network and scores, with its tree cut into this many clusters."""
    check_counts(k=k)
    cluster_labels(multiplex, k)  # refuses more than there are documents
    settings = replace(multiplex.settings, clusters=k)
    return Multiplex(
        settings, multiplex.text, multiplex.layers, multiplex.cautions, multiplex.usable, multiplex.results
    )


def check_analysis(multiplex: Multiplex) -> None:
    """Refuse analysis settings that cannot be met, before anything is written."""
    measure_name(multiplex)
    _ = multiplex.labelling  # refuses an unknown column
    if (multiplex.settings.clusters or 0) > multiplex.usable:
        raise NoAnswerError(
            f"{multiplex.usable} documents cannot make {multiplex.settings.clusters} clusters."
            " Ask for fewer, or let the documents decide with `clusters=None`."
        )
