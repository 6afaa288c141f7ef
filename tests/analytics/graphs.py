"""Small layers, and the definitions written out literally, for the kernels to be checked against."""

import networkx as nx
import numpy as np

from muncoda.data.layers import Layer


def layer_of(edges):
    """A layer from (word, word, weight) triples."""
    weights = {(min(a, b), max(a, b)): weight for a, b, weight in edges}
    pairs = np.array(sorted(weights), np.int32).reshape(-1, 2)
    return Layer(pairs[:, 0], pairs[:, 1], np.array([weights[a, b] for a, b in pairs], float))


def from_networkx(graph):
    return layer_of((a, b, 1.0) for a, b in nx.convert_node_labels_to_integers(graph).edges)


def to_networkx(layer):
    graph = nx.Graph()
    graph.add_weighted_edges_from(zip(layer.first.tolist(), layer.second.tolist(), layer.weight.tolist(), strict=True))
    return graph


def random_layer(seed, words, edges, lowest=0.5):
    random = np.random.default_rng(seed)
    ends = random.integers(words, size=(edges, 2))
    return layer_of((a, b, lowest ** random.random()) for a, b in ends if a != b)


def chain(words, weight, seed=0):
    """A path through the words in a shuffled order."""
    order = np.random.default_rng(seed).permutation(words)
    return layer_of(zip(order[:-1], order[1:], np.broadcast_to(weight, words - 1), strict=True))


def maximum_of(layers):
    edges = [edge for layer in layers for edge in zip(layer.first, layer.second, layer.weight, strict=True)]
    return layer_of(sorted(edges, key=lambda edge: edge[2]))


def weight_matrix(layer, words):
    matrix = np.zeros((words, words))
    matrix[layer.first, layer.second] = matrix[layer.second, layer.first] = layer.weight
    return matrix


def floyd(layer, words):
    """log S over all word numbers. Logarithms hold the products that float64 cannot."""
    with np.errstate(divide="ignore"):
        logs = np.log(weight_matrix(layer, words))
    np.fill_diagonal(logs, 0)
    for via in range(words):
        np.maximum(logs, logs[:, via, None] + logs[via], out=logs)
    return logs


def ratios(logs_a, logs_b, chosen=True):
    """min / max for each chosen pair i < j where either is above 0."""
    counted = np.triu((np.maximum(logs_a, logs_b) > -np.inf) & chosen, 1)
    return np.exp(-np.abs(logs_a[counted] - logs_b[counted]))


EMPTY = layer_of([])
LAYERS = {
    "one edge": layer_of([(3, 7, 0.6)]),
    "triangle with a tail": layer_of([(0, 1, 1.0), (1, 2, 0.9), (0, 2, 0.5), (2, 5, 0.7)]),
    "many parts": random_layer(1, 200, 110),
    "sparse": random_layer(2, 200, 260),
    "dense": random_layer(3, 130, 2500),
    "full tiles": random_layer(4, 128, 900),
    "K = 0": random_layer(5, 200, 300, lowest=1e-4),
    "weights of 0": layer_of([(0, 1, 0.5), (1, 2, 0.0), (2, 3, 0.8), (3, 4, 0.0), (0, 5, 0.25)]),
    "chain below float32": chain(200, 0.5),
    "chain below float64": chain(200, 1e-4),
    "chain of ones": chain(200, 1.0),
}
