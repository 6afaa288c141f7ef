import numpy as np
import pytest
from scipy import stats

from muncoda.analytics.centrality import centralities
from muncoda.analytics.rank_correlation import rank_correlations
from muncoda.data.layers import Layer


def layer(pairs):
    first, second = np.array(sorted({(min(p), max(p)) for p in pairs if p[0] != p[1]}), np.int32).reshape(-1, 2).T
    return Layer(first, second, np.ones(len(first)))


def correlations(layers, measure="degree"):
    return rank_correlations(layers, [centralities(own, [measure])[measure] for own in layers])


@pytest.mark.parametrize("measure", ["degree", "betweenness"])
def test_they_equal_scipy_over_the_words_of_either_layer(measure):
    random = np.random.default_rng(0)
    spans = [(0, 30, 40), (10, 50, 200), (0, 50, 30), (60, 80, 25), (0, 30, 90), (5, 12, 9)]
    layers = [layer(random.integers(low, high, (edges, 2)).tolist()) for low, high, edges in spans]
    values = np.zeros((len(layers), 80))
    for row, own in zip(values, layers, strict=True):
        row[own.words] = centralities(own, [measure])[measure]
    for found, reference in zip(correlations(layers, measure), (stats.kendalltau, stats.spearmanr), strict=True):
        for a, b in np.ndindex(found.shape):
            words = np.union1d(layers[a].words, layers[b].words)
            assert found[a, b] == pytest.approx(reference(values[a, words], values[b, words]).statistic, abs=1e-12)


def test_empty_layers_and_rankings_that_are_all_ties():
    triangle = layer([(0, 1), (1, 2), (0, 2)])
    for found in correlations([triangle, triangle, layer([(0, 1), (1, 2)]), layer([])]):
        assert found[0, 1] == found[2, 2] == 1
        assert np.isnan(found[0, 2]) and np.isnan(found[3]).all() and np.isnan(found[:, 3]).all()
