from itertools import product

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from muncoda.analytics.layer_similarity import (
    coverage,
    edge_overlap,
    layer_similarity,
    similarity_and_coverage,
    topic_depths,
)
from muncoda.runtime import parallel
from tests.analytics.graphs import (
    EMPTY,
    LAYERS,
    chain,
    floyd,
    layer_of,
    maximum_of,
    random_layer,
    ratios,
    weight_matrix,
)

WORDS = 200
CORPORA = {
    "usual": [EMPTY, *(random_layer(seed, 100 + 20 * seed, 60 + 150 * (seed % 3)) for seed in range(6)), EMPTY],
    "K = 0": [random_layer(seed, WORDS, 250, lowest=1e-4) for seed in range(4)],
    "chains below float32": [chain(WORDS, 0.5), chain(WORDS, 0.501), chain(WORDS, 0.5, seed=1)],
    "chains below float64": [chain(WORDS, 1e-4), chain(WORDS, 1.001e-4), chain(150, 1e-4, seed=1)],
    "every kind": list(LAYERS.values()),
}
each_corpus = pytest.mark.parametrize("layers", CORPORA.values(), ids=CORPORA)


def by_definition(layers, logs):
    means, sums = np.full((2, len(layers), len(layers)), np.nan)
    for a, b in product(range(len(layers)), repeat=2):
        if len(layers[a]) and len(layers[b]):
            found = ratios(logs[a], logs[b])
            means[a, b], sums[a, b] = found.mean(), found.sum()
    return means, sums


def test_an_example_worked_on_paper():
    # S is .8, .5, .4 for the pairs 01, 12, 02 in one layer, and .4 for 01 and 1 for 34 in the other.
    means, sums = layer_similarity([layer_of([(0, 1, 0.8), (1, 2, 0.5)]), layer_of([(0, 1, 0.4), (3, 4, 1.0)])])
    assert_allclose(sums, [[3, 0.5], [0.5, 2]])
    assert_allclose(means, [[1, 0.125], [0.125, 1]])


@each_corpus
def test_equals_the_definition_on_full_matrices(layers):
    expected = by_definition(layers, [floyd(layer, WORDS) for layer in layers])
    assert_allclose(layer_similarity(layers), expected, rtol=1e-5)


@each_corpus
def test_coverage_alone_and_beside_similarity(layers):
    projection = maximum_of(layers)
    whole = floyd(projection, WORDS)
    expected = [ratios(floyd(layer, WORDS), whole).mean() if len(layer) else np.nan for layer in layers]
    *tables, together = similarity_and_coverage(layers, projection)
    assert_allclose(coverage(layers, projection), expected, rtol=1e-5)
    assert_allclose(together, expected, rtol=1e-5)
    assert_allclose(tables, layer_similarity(layers), rtol=1e-5)


@each_corpus
@pytest.mark.parametrize("words", [[3], [7, 3, 3, 150, 9999], list(range(0, WORDS, 2))], ids=["one", "few", "many"])
def test_topic_depth_counts_each_pair_with_a_topic_word_once(layers, words):
    projection = maximum_of(layers)
    whole = floyd(projection, WORDS)
    in_topic = np.isin(np.arange(WORDS), words)
    chosen = in_topic[:, None] | in_topic
    expected = [ratios(floyd(layer, WORDS), whole, chosen).mean() if len(layer) else np.nan for layer in layers]
    assert_allclose(list(topic_depths(layers, projection, [[0], words]))[1], expected, rtol=1e-5)


def test_a_topic_outside_the_projection_has_no_depth():
    layer = LAYERS["one edge"]
    assert np.isnan(next(topic_depths([layer], layer, [[5]]))).all()


@each_corpus
def test_edge_overlap_equals_its_definition(layers):
    with np.errstate(divide="ignore"):
        logs = [np.log(weight_matrix(layer, WORDS)) for layer in layers]
    assert_allclose(edge_overlap(layers), by_definition(layers, logs)[0], rtol=1e-12)


def test_layers_that_are_all_empty():
    assert np.isnan(layer_similarity([EMPTY, EMPTY])).all()
    assert np.isnan(edge_overlap([EMPTY, EMPTY])).all()
    assert np.isnan(coverage([EMPTY], EMPTY)).all()


@pytest.mark.parametrize("name", LAYERS)
def test_duplicates_score_exactly_1(name):
    assert layer_similarity([LAYERS[name], LAYERS[name]])[0][0, 1] == 1


def test_the_same_bits_on_any_number_of_cores():
    layers = [random_layer(seed, 1500, 2000) for seed in range(5)]
    with parallel.using(jobs=1):
        alone = layer_similarity(layers)
    with parallel.using(jobs=3):
        assert_array_equal(layer_similarity(layers), alone)
