"""The kernels as compiled, on a cluster, on real layers, and on Lee's worked example."""

import platform
import re
from collections import Counter
from itertools import combinations

import networkx as nx
import numba
import numpy as np
import pytest
from numpy.testing import assert_allclose

import muncoda
from muncoda.analytics import geodesics
from muncoda.analytics.centrality import all_centralities, centralities
from muncoda.analytics.kernels import products, ratios, shortest_paths
from muncoda.analytics.layer_similarity import layer_similarity
from muncoda.analytics.word_similarity import word_similarity
from muncoda.data.layers import Layer
from muncoda.network import multiplex_of
from muncoda.runtime import parallel
from tests.analytics import graphs
from tests.runtime.dask_cluster import cluster
from tests.shared import CORPORA, needs_shared

# Lee, "Document vectorization method using network information of words", PLOS ONE, 2019: DocA and Table 2.
DOC_A = (
    "banana apple carrot. banana grape apple watermelon orange. grape eggplant spinach orange. "
    "banana eggplant apple. cherry melon pear eggplant"
)
TABLE_2 = {
    "degree": [0.60, 0.60, 0.20, 0.30, 0.80, 0.60, 0.30, 0.60, 0.30, 0.30, 0.40],
    "betweenness": [0.11, 0.11, 0.00, 0.00, 0.49, 0.06, 0.00, 0.06, 0.00, 0.00, 0.00],
    "closeness": [0.71, 0.71, 0.45, 0.53, 0.83, 0.71, 0.53, 0.71, 0.53, 0.56, 0.53],
    "eigenvector": [0.39, 0.39, 0.15, 0.13, 0.41, 0.40, 0.13, 0.40, 0.13, 0.23, 0.30],
}


def test_lees_table_2():
    words = sorted(set(DOC_A.replace(".", "").split()))
    sentences = [sorted(map(words.index, sentence.split())) for sentence in DOC_A.split(".")]
    counts = Counter(pair for sentence in sentences for pair in combinations(sentence, 2))
    found = centralities(graphs.layer_of((*pair, count / 3) for pair, count in counts.items()), list(TABLE_2))
    assert {measure: scores.round(2).tolist() for measure, scores in found.items()} == TABLE_2


@pytest.mark.skipif(platform.machine() not in ("x86_64", "AMD64"), reason="reads x86 assembly")
@pytest.mark.parametrize(
    ("kernel", "operation"),
    [(products.strongest_products, "mul"), (ratios.add_row_ratios, "div"), (shortest_paths.accumulate, "div")],
    ids=["word similarity", "layer similarity", "betweenness"],
)
def test_inner_loops_are_vectorised(kernel, operation, monkeypatch):
    # A caller that comes from the cache has its kernels built in, and would leave them without a signature.
    monkeypatch.setattr(geodesics, "from_sources", shortest_paths.from_sources.py_func)
    layer = graphs.LAYERS["dense"]
    word_similarity(layer), layer_similarity([layer, layer]), centralities(layer)
    signature = kernel.signatures[0]
    assembly = numba.njit(signature)(kernel.py_func).inspect_asm(signature)  # cached code cannot be inspected
    assert re.search(rf"\bv?{operation}p[sd]\b", assembly)
    assert not re.search(rf"\bv?{operation}s[sd]\b", assembly)


def test_a_cluster_gives_the_same_bits():
    layers = [graphs.EMPTY, *(graphs.random_layer(seed, 900, 6000) for seed in range(5))]
    local = layer_similarity(layers), list(all_centralities(layers))
    with cluster() as running, parallel.using(scheduler=running.address):
        np.testing.assert_equal((layer_similarity(layers), list(all_centralities(layers))), local)


@pytest.fixture(scope="module")
def speeches():
    return muncoda.read(sorted((CORPORA / "sotu40").iterdir())[-4:])


@needs_shared
@pytest.mark.parametrize("k", [0.5, 0])
def test_real_layers(speeches, k):
    layers = multiplex_of(muncoda.build_network(speeches, top_pairs=300, tf_k=k)).layers.each
    words = np.unique(np.concatenate([layer.words for layer in layers]))
    dense = [Layer(words.searchsorted(each.first), words.searchsorted(each.second), each.weight) for each in layers]
    logs = [graphs.floyd(layer, len(words)) for layer in dense]
    assert_allclose(layer_similarity(layers)[0], [[graphs.ratios(a, b).mean() for a in logs] for b in logs], rtol=1e-5)
    assert_allclose(word_similarity(layers[0]), np.exp(logs[0][np.ix_(dense[0].words, dense[0].words)]), rtol=1e-5)
    betweenness = nx.betweenness_centrality(graphs.to_networkx(layers[0]))
    assert_allclose(centralities(layers[0])["betweenness"], [betweenness[word] for word in layers[0].words], rtol=1e-9)
