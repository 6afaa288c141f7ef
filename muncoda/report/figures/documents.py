"""The tree and the map of the documents: the paper's Figures 3 and 4."""

from __future__ import annotations

from muncoda.data.layers import Integers
from muncoda.data.tables import ALIKE
from muncoda.report.figures.canvas import Groups, Picture, grouped
from muncoda.report.figures.maps import draw_map
from muncoda.report.figures.trees import draw_tree
from muncoda.scores import Scores


def dendrogram(network: Scores, measure: str | None = None, color_by: str | None = None) -> Picture:
    tree = network.tree(measure)
    in_force = network.measure_name(measure) == network.measure_name()
    support = network.support.merges if in_force and network.support else None
    how = f"Documents that join further to the right are more alike. {ALIKE}"
    if support is not None:
        how += " Percentages say how often a branch came back when the sentences were resampled."
    names = [network.names[document] for document in tree.documents]
    groups = _groups(network, tree.documents, measure, color_by)
    return draw_tree(f"Documents by {_title(network, measure)}", how, tree.linkage, names, groups, support)


def document_map(network: Scores, measure: str | None = None, color_by: str | None = None) -> Picture:
    documents = network.tree(measure).documents
    xy, stress = network.positions(measure)
    how = f"Near documents are alike. {ALIKE} Non-metric MDS, with stress {stress:.2f}; 0 is a perfect fit."
    names = [network.names[document] for document in documents]
    groups = _groups(network, documents, measure, color_by)
    return draw_map(f"Documents by {_title(network, measure)}", how, xy[documents], names, groups)[0]


def _title(network: Scores, measure: str | None) -> str:
    name = network.measure_name(measure)
    return "layer similarity, L_s" if name == "ls" else f"{name} similarity"


def _groups(network: Scores, documents: Integers, measure: str | None, column: str | None) -> Groups:
    values = network.cluster_labels(None, measure).tolist() if column is None else network.column(column)
    return grouped(column or "cluster", [values[document] for document in documents])
