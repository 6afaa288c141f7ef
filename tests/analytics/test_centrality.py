import networkx as nx
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from muncoda.analytics.centrality import MEASURES, all_centralities, centralities, edge_betweenness
from muncoda.errors import NotFoundError
from muncoda.runtime import parallel
from tests.analytics.graphs import EMPTY, LAYERS, chain, from_networkx, random_layer, to_networkx


def side_by_side(*graphs):
    return from_networkx(nx.disjoint_union_all(graphs))


def diamonds(number):
    """A row of diamonds, with 2 ** number shortest paths from end to end."""
    steps = [(0, 1), (0, 2), (1, 3), (2, 3)]
    return from_networkx(nx.Graph((3 * i + a, 3 * i + b) for i in range(number) for a, b in steps))


SHAPES = {
    **LAYERS,
    "grid": from_networkx(nx.grid_2d_graph(13, 14)),
    "more paths than float32 holds": diamonds(130),
    "star": from_networkx(nx.star_graph(70)),
    "clique": from_networkx(nx.complete_graph(40)),
    "hubs": from_networkx(nx.barabasi_albert_graph(200, 3, seed=0)),
    "tree": from_networkx(nx.random_labeled_tree(90, seed=0)),
    "trees on cycles, in many parts": side_by_side(*(nx.gnm_random_graph(60, 70, seed=seed) for seed in range(3))),
    "equal parts": side_by_side(nx.path_graph(5), nx.path_graph(2), nx.path_graph(5)),
    "unlike parts with one eigenvalue": side_by_side(nx.cycle_graph(9), nx.star_graph(4), nx.cycle_graph(3)),
    "nearly tied parts": side_by_side(nx.path_graph(150), nx.path_graph(151)),
    "equal long chains": side_by_side(nx.path_graph(150), nx.path_graph(150)),
    "equal cliques on a long chain": from_networkx(nx.barbell_graph(8, 60)),
    "clique with a long tail": from_networkx(nx.lollipop_graph(12, 150)),
}
each_layer = pytest.mark.parametrize("layer", SHAPES.values(), ids=SHAPES)


def by_eigh(layer):
    values, vectors = np.linalg.eigh(nx.to_numpy_array(to_networkx(layer), layer.words.tolist(), weight=None))
    leading = vectors[:, values > values[-1] - 1e-10]
    limit = leading @ leading.sum(axis=0)
    return limit / np.linalg.norm(limit)


@each_layer
def test_equals_networkx(layer):
    graph = to_networkx(layer)
    expected = {
        "degree": nx.degree_centrality(graph),
        "betweenness": nx.betweenness_centrality(graph),
        "closeness": nx.closeness_centrality(graph),
        "strength": graph.degree(weight="weight"),
        "pagerank": nx.pagerank(graph, tol=1e-15, max_iter=1000),
    }
    found = centralities(layer)
    for measure, scores in expected.items():
        assert_allclose(found[measure], [scores[word] for word in layer.words], rtol=1e-9, err_msg=measure)


@each_layer
def test_edge_betweenness_equals_networkx(layer):
    scores = {frozenset(edge): score for edge, score in nx.edge_betweenness_centrality(to_networkx(layer)).items()}
    expected = [scores[frozenset(edge)] for edge in zip(layer.first, layer.second, strict=True)]
    assert_allclose(edge_betweenness(layer), expected, rtol=1e-10)


@each_layer
def test_eigenvector_is_all_ones_projected_on_the_leading_eigenspace(layer):
    found = centralities(layer, ["eigenvector"])["eigenvector"]
    assert_allclose(found, by_eigh(layer), atol=1e-8)
    assert (found >= 0).all()


@pytest.mark.parametrize("bridge", [2, 4, 6])
def test_eigenvector_of_two_clusters_that_are_nearly_equal(bridge):
    graph = nx.barbell_graph(8, bridge)
    graph.add_edge(10, "leaf")
    layer = from_networkx(graph)
    assert_allclose(centralities(layer, ["eigenvector"])["eigenvector"], by_eigh(layer), atol=1e-6)


def test_eigenvector_of_a_very_long_chain_is_a_sine():
    sine = np.sin(np.arange(1, 5001) * np.pi / 5001)
    found = centralities(chain(5000, 0.5), ["eigenvector"])["eigenvector"]
    assert_allclose(np.sort(found), np.sort(sine) / np.linalg.norm(sine), rtol=1e-6)


def test_an_empty_layer_has_no_scores():
    assert {measure: len(scores) for measure, scores in centralities(EMPTY).items()} == dict.fromkeys(MEASURES, 0)
    assert len(edge_betweenness(EMPTY)) == 0


def test_an_unknown_measure_gets_the_nearest():
    with pytest.raises(NotFoundError, match="betweenness"):
        centralities(EMPTY, ["betweeness"])


def test_the_same_bits_alone_together_and_on_any_number_of_cores():
    layers = [random_layer(0, 700, 15_000), EMPTY, *LAYERS.values()]
    with parallel.using(jobs=1):
        alone = [{measure: centralities(layer, [measure])[measure] for measure in MEASURES} for layer in layers]
        edges = edge_betweenness(layers[0])
    with parallel.using(jobs=3):
        np.testing.assert_equal(list(all_centralities(iter(layers))), alone)
        np.testing.assert_equal(centralities(layers[0]), alone[0])
        assert_array_equal(edge_betweenness(layers[0]), edges)
