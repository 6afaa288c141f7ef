"""The measures of similarity between documents. A new one is a function and a line in MEASURES."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from muncoda.layers import Floats

if TYPE_CHECKING:
    from muncoda.scores.documents import DocumentScores


def _network(scores: DocumentScores) -> Floats:
    from muncoda.analytics.network_similarity import network_similarity

    return network_similarity(scores.likeness)


def _ls(scores: DocumentScores) -> Floats:
    return scores.layer_scores[0]


def _overlap(scores: DocumentScores) -> Floats:
    from muncoda.analytics.layer_similarity import edge_overlap

    return edge_overlap(scores.layers.each)


MEASURES: dict[str, Callable[[DocumentScores], Floats]] = {"network": _network, "ls": _ls, "overlap": _overlap}
