"""One graph of a network, as tables of nodes and edges, and as networkx and SciPy objects."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse

from muncoda.answers import basics
from muncoda.cypher import schema
from muncoda.data.text import named
from muncoda.scores.documents import similarity_matrix
from muncoda.scores.matching import spelled
from muncoda.scores.multiplex import Multiplex
from muncoda.scores.words import subject_areas

if TYPE_CHECKING:
    import networkx as nx


DOCUMENTS = "documents"


class Graph(NamedTuple):
    """Nodes are indexed by stem or name, and have a `label`. `source` and `target` are their positions."""

    nodes: pd.DataFrame
    edges: pd.DataFrame  # source, target, weight and more


def graph_of(multiplex: Multiplex, layer: str | None) -> Graph:
    if layer == DOCUMENTS and layer not in multiplex.names:
        return _of_documents(multiplex)
    graph = multiplex.layer(layer)
    projection = multiplex.projection
    if graph is projection.maximum or graph is projection.mean:
        documents = None
        words = basics.words(multiplex)[["stem", "word", "count", "documents"]].set_index("stem")
        more = {"mean": projection.mean.weight, "max": projection.maximum.weight, "documents": projection.documents}
    else:
        number = multiplex.document(str(layer))
        documents = [number]
        words = basics.words(multiplex, layer)[["stem", "word", "count"]].set_index("stem")
        own = slice(*multiplex.layers.offsets[number : number + 2])
        more = {"count": multiplex.layers.count[own], "tfidf": multiplex.layers.tfidf[own]}
    scores, clusters = basics.centralities(multiplex, layer), subject_areas(multiplex)
    labels = [label or None for label in clusters.labels[graph.words].tolist()]
    nodes = words.reindex(scores.index).assign(
        word=spelled(multiplex, graph.words, documents),
        cluster=pd.array(labels, dtype="Int64"),
        subject=np.array([None, *clusters.names], object)[clusters.labels[graph.words]],
    )
    source, target = np.searchsorted(graph.words, [graph.first, graph.second])
    edges = pd.DataFrame({"source": source, "target": target, "weight": graph.weight, **more})
    return Graph(nodes.rename(columns={"word": "label"}).join(scores), edges)


def _of_documents(multiplex: Multiplex) -> Graph:
    table = basics.documents(multiplex).set_index("name")
    nodes = table.rename(columns=lambda name: free_name(name, ("label",), table.columns))
    nodes.insert(0, "label", multiplex.names)
    matrix = similarity_matrix(multiplex)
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


def to_networkx(multiplex: Multiplex, layer: str | None = None) -> nx.Graph:
    """`Network.to_networkx`."""
    return as_networkx(graph_of(multiplex, layer))


def to_scipy(multiplex: Multiplex, layer: str | None = None) -> tuple[sparse.csr_array, list[str]]:
    """`Network.to_scipy`."""
    nodes, edges = graph_of(multiplex, layer)
    upper = sparse.csr_array((edges["weight"], (edges["source"], edges["target"])), shape=(len(nodes), len(nodes)))
    return upper + upper.T, nodes.index.tolist()
