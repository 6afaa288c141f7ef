"""One graph of a network, as tables of nodes and edges, and as networkx and SciPy objects."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse

from muncoda.answers import basics
from muncoda.cypher import schema
from muncoda.data.text import named

if TYPE_CHECKING:
    import networkx as nx

    from muncoda.scores import Scores

DOCUMENTS = "documents"


class Graph(NamedTuple):
    """Nodes are indexed by stem or name, and have a `label`. `source` and `target` are their positions."""

    nodes: pd.DataFrame
    edges: pd.DataFrame  # source, target, weight and more


def graph_of(network: Scores, layer: str | None) -> Graph:
    if layer == DOCUMENTS and layer not in network.names:
        return _of_documents(network)
    graph = network.layer(layer)
    projection = network.projection
    if graph is projection.maximum or graph is projection.mean:
        words = basics.words(network)[["stem", "word", "count", "documents"]].set_index("stem")
        more = {"mean": projection.mean.weight, "max": projection.maximum.weight, "documents": projection.documents}
    else:
        number = network.document(str(layer))
        words = basics.words(network, layer)[["stem", "word", "count"]].set_index("stem")
        own = slice(*network.layers.offsets[number : number + 2])
        more = {"count": network.layers.count[own], "tfidf": network.layers.tfidf[own]}
    scores, clusters = basics.centralities(network, layer), network.word_clusters
    labels = [label or None for label in clusters.labels[graph.words].tolist()]
    nodes = words.reindex(scores.index).assign(
        word=named(network.text.vocabulary.words, graph.words),
        cluster=pd.array(labels, dtype="Int64"),
        subject=np.array([None, *clusters.names], object)[clusters.labels[graph.words]],
    )
    source, target = np.searchsorted(graph.words, [graph.first, graph.second])
    edges = pd.DataFrame({"source": source, "target": target, "weight": graph.weight, **more})
    return Graph(nodes.rename(columns={"word": "label"}).join(scores), edges)


def _of_documents(network: Scores) -> Graph:
    table = basics.documents(network).set_index("name")
    nodes = table.rename(columns=lambda name: free_name(name, ("label",), table.columns))
    nodes.insert(0, "label", network.names)
    matrix = network.similarity_matrix()
    source, target = document_links(matrix)
    edges = pd.DataFrame({"source": source, "target": target, "weight": matrix[source, target]})
    return Graph(nodes, edges.dropna(ignore_index=True))


def document_links(similarity: np.ndarray) -> tuple[np.ndarray, ...]:
    """Every two documents once; among very many, each with its nearest."""
    linked = ~np.eye(len(similarity), dtype=bool)
    if len(similarity) > schema.FULL_MATRIX:
        linked &= ~np.isnan(similarity)
        order = np.argsort(np.where(linked, -similarity, np.inf), axis=1, kind="stable")
        np.put_along_axis(linked, order[:, schema.NEAREST_DOCUMENTS :], False, axis=1)
    return np.nonzero(np.triu(linked | linked.T))


def free_name(column: str, reserved: tuple[str, ...], columns: pd.Index) -> str:
    """A metadata column whose name means something else in a format gets the prefix meta_."""
    name = column
    while name in reserved or (name != column and name in columns):
        name = "meta_" + name
    return name


def records(table: pd.DataFrame) -> list[dict[str, Any]]:
    """Each row's values as Python's own, without the missing ones."""
    rows = table.astype(object).where(table.notna(), None).to_numpy().tolist()
    return [{name: value for name, value in zip(table.columns, row, strict=True) if value is not None} for row in rows]


def as_networkx(graph: Graph) -> nx.Graph:
    import networkx as nx

    keys, edges = graph.nodes.index.tolist(), graph.edges
    made = nx.Graph()
    made.add_nodes_from(zip(keys, records(graph.nodes), strict=True))
    ends = (named(keys, edges[end].to_numpy()) for end in ("source", "target"))
    made.add_edges_from(zip(*ends, records(edges.drop(columns=["source", "target"])), strict=True))
    return made


def to_networkx(self: Scores, layer: str | None = None) -> nx.Graph:
    """A document's layer, the projection "max" (the default) or "mean", or "documents" for their similarities.

    A node is a stem or a document's name, and has its `label` and scores. An edge has a `weight`.
    """
    return as_networkx(graph_of(self, layer))


def to_scipy(self: Scores, layer: str | None = None) -> tuple[sparse.csr_array, list[str]]:
    """The same graph as `to_networkx`: its symmetric matrix of weights, and the stem or name of each row."""
    nodes, edges = graph_of(self, layer)
    upper = sparse.csr_array((edges["weight"], (edges["source"], edges["target"])), shape=(len(nodes), len(nodes)))
    return upper + upper.T, nodes.index.tolist()
