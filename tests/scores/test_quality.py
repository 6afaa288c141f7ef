"""The headline claims, on the real corpora."""

from functools import cache

import numpy as np
import pytest

from benchmarks import quality
from muncoda.analytics.network_similarity import centred_cosines
from muncoda.network import multiplex_of
from muncoda.scores.documents import cluster_labels, similarity_matrix
from tests.shared import CORPORA, needs_shared

pytestmark = needs_shared


@cache
def measured(name):
    network, column = quality.load(CORPORA, name), quality.TUNED[name]
    peers = [centred_cosines(peer(network)) for peer in (quality.text_tfidf, quality.stem_tfidf)]
    return {
        "ours": quality.precision(network, similarity_matrix(multiplex_of(network)), column),
        "peer": max(quality.precision(network, peer, column) for peer in peers),
        "agreement": quality.cluster_agreement(network, column, "network"),
        "sizes": np.bincount(cluster_labels(multiplex_of(network)))[1:],
    }


@pytest.mark.parametrize("name", quality.TUNED)
def test_the_default_measure_beats_centred_tfidf(name):
    assert measured(name)["ours"] > measured(name)["peer"]


def test_its_mean_precision_is_as_published():
    assert np.mean([measured(name)["ours"] for name in quality.TUNED]) > 0.785


def test_five_clusters_of_bbcsport_beat_the_published_agreement():
    assert measured("bbcsport")["agreement"] > 0.894


@pytest.mark.parametrize("name", quality.TUNED)
def test_the_chosen_clusters_are_few_and_none_swallows_the_rest(name):
    sizes = measured(name)["sizes"]
    assert 3 <= len(sizes) <= 12 and sizes[0] < sizes.sum() / 2
