"""Each multiplex measure against its published definition, written out on dense matrices."""

import logging
from concurrent.futures import ThreadPoolExecutor

import networkx as nx
import numpy as np
import pytest

from muncoda.analytics import entropy
from muncoda.analytics.communities import multiplex_communities
from muncoda.analytics.entropy import jensen_shannon
from muncoda.analytics.multilayer import multiplex_pagerank, participation, replicas
from muncoda.errors import LimitError
from muncoda.runtime import parallel
from tests.analytics.graphs import EMPTY, LAYERS, from_networkx, layer_of, random_layer, weight_matrix

STACKS = {
    "two": [random_layer(1, 12, 20), random_layer(2, 12, 9)],
    "with an empty layer": [random_layer(3, 40, 90), EMPTY, random_layer(4, 30, 25), random_layer(5, 50, 30, 1e-3)],
    "apart": [layer_of([(0, 1, 1.0)]), layer_of([(5, 9, 0.5), (9, 11, 1.0)])],
}
each_stack = pytest.mark.parametrize("layers", STACKS.values(), ids=STACKS)


def matrices(layers):
    words = np.unique(np.concatenate([layer.words for layer in layers]))
    return np.array([weight_matrix(layer, words[-1] + 1)[np.ix_(words, words)] for layer in layers])


@each_stack
def test_participation_is_battistons(layers):
    degrees, m = (matrices(layers) > 0).sum(axis=2), len(layers)
    expected = m / (m - 1) * (1 - ((degrees / degrees.sum(axis=0)) ** 2).sum(axis=0))
    assert participation(replicas(layers), m) == pytest.approx(expected)


def test_participation_runs_from_one_layer_to_all_alike():
    layers = [layer_of([(0, other, 1.0)]) for other in (1, 2, 3)]
    assert participation(replicas(layers), 3).tolist() == [1, 0, 0, 0]


@each_stack
@pytest.mark.parametrize("coupling", [1, 0.05])
def test_pagerank_is_that_of_the_supra_adjacency_matrix(layers, coupling):
    from scipy.linalg import block_diag

    blocks = matrices(layers)
    m, n = blocks.shape[:2]
    supra = block_diag(*blocks) + coupling * np.kron(1 - np.eye(m), np.eye(n))
    ranks = nx.pagerank(nx.from_numpy_array(supra), alpha=0.85, tol=1e-15, max_iter=1000)
    expected = np.reshape(list(ranks.values()), (m, n)).sum(axis=0)
    assert multiplex_pagerank(replicas(layers), m, coupling) == pytest.approx(expected, rel=1e-9)


def spectral_distance(a, b):
    def h(density):
        values = np.linalg.eigvalsh(density)
        return -(values[values > 0] * np.log2(values[values > 0])).sum()

    p, q = ((np.diag(matrix.sum(axis=0)) - matrix) / matrix.sum() for matrix in matrices([a, b]))
    return np.sqrt(h((p + q) / 2) - (h(p) + h(q)) / 2)


def test_jensen_shannon_is_that_of_the_spectra():
    layers = [*LAYERS.values(), from_networkx(nx.star_graph(150)), from_networkx(nx.complete_graph(70))]
    distance = jensen_shannon(layers)
    for a in range(len(layers)):
        for b in range(a):
            assert distance[a, b] == distance[b, a] == pytest.approx(spectral_distance(layers[a], layers[b]), abs=1e-7)


def test_jensen_shannon_is_0_for_duplicates_1_for_strangers_and_null_for_an_empty_layer():
    layer = random_layer(1, 50, 200)
    distance = jensen_shannon([layer, EMPTY, layer, layer_of([(60, 61, 1.0)])])
    assert distance[0, [0, 2]].tolist() == [0, 0]
    assert distance[0, 3] == pytest.approx(1)
    assert np.isnan(distance[1]).all()
    assert np.isnan(jensen_shannon([EMPTY, EMPTY])).all()


def test_jensen_shannon_is_the_same_on_any_number_of_threads():
    layers = [random_layer(seed, 60, 150) for seed in range(9)]
    with parallel.using(jobs=1):
        alone = jensen_shannon(layers)
    with parallel.using(jobs=3):
        assert (jensen_shannon(layers) == alone).all()


def test_jensen_shannon_warns_of_a_long_wait_and_refuses_what_would_not_fit(monkeypatch, caplog):
    monkeypatch.setattr(entropy, "_LONG_SECONDS", -1)
    with caplog.at_level(logging.WARNING, "muncoda"):
        jensen_shannon(STACKS["two"])
    assert "2 layers will take about" in caplog.text
    monkeypatch.setattr(entropy, "_TILE_BYTES", 1000)
    with pytest.raises(LimitError, match="`top_pairs="):
        jensen_shannon(STACKS["two"])


def modularity(blocks, labels):
    """Mucha et al. (2010), with every copy of a word in one community, which makes the coupling term a constant."""
    same = labels[:, None] == labels
    return sum(((a - np.outer(a.sum(0), a.sum(0)) / a.sum()) * same).sum() for a in blocks if a.any())


@each_stack
def test_no_move_to_a_neighbouring_community_raises_multiplex_modularity(layers):
    blocks, labels = matrices(layers), multiplex_communities(replicas(layers), seed=0)
    reached = modularity(blocks, labels)
    for word, neighbor in zip(*np.nonzero(blocks.sum(axis=0)), strict=True):
        moved = labels.copy()
        moved[word] = labels[neighbor]
        assert modularity(blocks, moved) <= reached + 1e-9


def test_communities_that_no_single_layer_shows_whole_are_found():
    graphs = [nx.planted_partition_graph(3, 20, 0.12, 0.005, seed=seed) for seed in range(8)]
    labels = multiplex_communities(replicas([from_networkx(graph) for graph in graphs]), seed=0)
    assert (labels.reshape(3, 20) == labels[::20, None]).all()
    assert set(labels) == {1, 2, 3}


def test_communities_repeat_when_several_threads_seek_them_at_once():
    network = replicas([random_layer(seed, 300, 500) for seed in range(3)])
    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(lambda _: multiplex_communities(network, seed=7).tolist(), range(8)))
    assert found == [found[0]] * 8
