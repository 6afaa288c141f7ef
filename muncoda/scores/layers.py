"""The paper's scores of whole layers."""

from __future__ import annotations

from typing import NamedTuple

from muncoda.data.layers import Floats
from muncoda.scores.multiplex import Multiplex
from muncoda.scores.once import once


class LayerScores(NamedTuple):
    ls: Floats  # documents by documents
    ls_sum: Floats  # the plain sum of which L_s is the mean
    coverage: Floats  # by document


@once
def layer_scores(multiplex: Multiplex) -> LayerScores:
    from muncoda.analytics.layer_similarity import similarity_and_coverage

    return LayerScores(*similarity_and_coverage(multiplex.layers.each, multiplex.projection.maximum))
