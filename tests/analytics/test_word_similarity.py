from itertools import pairwise, product

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from muncoda.analytics.word_similarity import closest_words, strongest_path, word_similarity
from muncoda.errors import InputError, LimitError
from muncoda.runtime import limits, parallel
from tests.analytics.graphs import EMPTY, LAYERS, chain, floyd, layer_of, random_layer, weight_matrix

each_layer = pytest.mark.parametrize("layer", LAYERS.values(), ids=LAYERS)
SUBNORMAL = 1e-308


def expected(layer):
    return np.exp(floyd(layer, layer.words[-1] + 1))[np.ix_(layer.words, layer.words)]


@pytest.mark.parametrize("seed", range(6))
def test_equals_the_triple_loop(seed):
    layer = random_layer(seed, 30, 15 + 12 * seed, lowest=0.5 if seed % 2 else 1e-4)
    table = weight_matrix(layer, 30) + np.eye(30)
    for via, i, j in product(range(30), repeat=3):
        table[i, j] = max(table[i, j], table[i, via] * table[via, j])
    assert_allclose(word_similarity(layer), table[np.ix_(layer.words, layer.words)], rtol=1e-6)


@each_layer
def test_equals_floyd_and_is_symmetric(layer):
    similarity = word_similarity(layer)
    assert_allclose(similarity, expected(layer), rtol=1e-5, atol=SUBNORMAL)
    assert_array_equal(similarity, similarity.T)


@each_layer
def test_rows_of_chosen_sources(layer):
    sources = np.random.default_rng(0).integers(len(layer.words), size=70)
    assert_allclose(word_similarity(layer, sources), expected(layer)[sources], rtol=1e-5, atol=SUBNORMAL)


def test_rounding_does_not_build_up_along_many_strong_steps():
    assert word_similarity(chain(4000, 0.9999)).min() == pytest.approx(0.9999**3999, rel=1e-6)


def test_nothing_in_gives_nothing_out():
    assert word_similarity(EMPTY).shape == (0, 0)
    assert word_similarity(LAYERS["one edge"], []).shape == (0, 2)
    assert closest_words(EMPTY, 3)[0].shape == (0, 3)
    assert closest_words(LAYERS["one edge"], 0)[0].shape == (2, 0)


def test_only_the_whole_matrix_is_limited(monkeypatch):
    monkeypatch.setattr(limits, "LAYER_WORDS", 3)
    layer = LAYERS["triangle with a tail"]
    with pytest.raises(LimitError, match="`top_pairs="):
        word_similarity(layer)
    assert word_similarity(layer, [0]).shape == (1, 4)


@pytest.mark.parametrize("weight", [1.5, -0.1, np.nan])
def test_a_weight_outside_0_and_1_is_refused(weight):
    with pytest.raises(InputError, match="between 0 and 1"):
        word_similarity(layer_of([(0, 1, weight), (1, 2, 0.5)]))


@each_layer
def test_closest_words_are_the_largest_of_each_row(layer):
    table = np.pad(expected(layer) - np.eye(len(layer.words)), ((0, 0), (0, 5)))
    positions, similarities = closest_words(layer, 5)
    assert_allclose(similarities, -np.sort(-table)[:, :5], rtol=1e-5)
    assert_allclose(np.take_along_axis(table, positions, 1), similarities, rtol=1e-5)
    assert_array_equal(positions == -1, similarities == 0)
    assert all(len(set(row[row >= 0])) == (row >= 0).sum() for row in positions)


def test_ties_go_to_the_stronger_word():
    layer = layer_of([(0, 1, 0.5), (0, 2, 0.5), (0, 3, 0.5), (3, 4, 0.5)])
    assert closest_words(layer, 3)[0][0].tolist() == [3, 1, 2]


@each_layer
def test_the_strongest_path_has_the_product_s(layer):
    words = layer.words
    logs, weights = floyd(layer, words[-1] + 1), weight_matrix(layer, words[-1] + 1)
    for source, target in np.random.default_rng(0).integers(len(words), size=(20, 2)):
        path = strongest_path(layer, source, target)
        if logs[words[source], words[target]] == -np.inf:
            assert path == []
        else:
            assert (path[0], path[-1]) == (source, target)
            found = sum(np.log(weights[a, b]) for a, b in pairwise(words[path]))
            assert found == pytest.approx(logs[words[source], words[target]])


def test_the_same_bits_on_any_number_of_cores():
    layer = random_layer(0, 900, 20_000)
    results = []
    for jobs in (1, 3):
        with parallel.using(jobs=jobs):
            results.append([word_similarity(layer), *closest_words(layer, 10)])
    for alone, together in zip(*results, strict=True):
        assert_array_equal(alone, together)
