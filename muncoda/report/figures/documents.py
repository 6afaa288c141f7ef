"""The tree and the map of the documents: the paper's Figures 3 and 4."""

from __future__ import annotations

from collections.abc import Sequence

from muncoda.data.corpus import Value
from muncoda.data.layers import Integers
from muncoda.data.names import our_clusters
from muncoda.data.tables import ALIKE
from muncoda.report.figures.canvas import Groups, Picture, grouped
from muncoda.report.figures.maps import draw_map
from muncoda.report.figures.trees import draw_tree
from muncoda.scores.bootstrap import bootstrap_support
from muncoda.scores.documents import cluster_labels, map_positions, measure_name, similarity_tree
from muncoda.scores.metadata import column_values
from muncoda.scores.multiplex import Multiplex
from muncoda.scores.theme_rates import cluster_names


def dendrogram(multiplex: Multiplex, measure: str | None = None, color_by: str | None = None) -> Picture:
    tree = similarity_tree(multiplex, measure)
    in_force = measure_name(multiplex, measure) == measure_name(multiplex)
    resampled = bootstrap_support(multiplex) if in_force else None
    support = resampled.merges if resampled else None
    how = f"Documents that join further to the right are more alike. {ALIKE}"
    if support is not None:
        how += " Percentages say how often a branch came back when the sentences were resampled."
    names = [multiplex.labels[document] for document in tree.documents]
    groups = _groups(multiplex, tree.documents, measure, color_by)
    return draw_tree(f"Documents by {_title(multiplex, measure)}", how, tree.linkage, names, groups, support)


def document_map(multiplex: Multiplex, measure: str | None = None, color_by: str | None = None) -> Picture:
    documents = similarity_tree(multiplex, measure).documents
    xy, stress = map_positions(multiplex, measure)
    how = f"Near documents are alike. {ALIKE} Non-metric MDS, with stress {stress:.2f}; 0 is a perfect fit."
    names = [multiplex.labels[document] for document in documents]
    groups = _groups(multiplex, documents, measure, color_by)
    return draw_map(f"Documents by {_title(multiplex, measure)}", how, xy[documents], names, groups)[0]


def _title(multiplex: Multiplex, measure: str | None) -> str:
    name = measure_name(multiplex, measure)
    return "layer similarity, L_s" if name == "ls" else f"{name} similarity"


def _groups(multiplex: Multiplex, documents: Integers, measure: str | None, column: str | None) -> Groups:
    if column is None:
        names = cluster_names(multiplex, None, measure)
        shown = [None, *(f"{label}: {name}" if name else str(label) for label, name in enumerate(names, 1))]
        values: Sequence[Value | None] = [shown[label] for label in cluster_labels(multiplex, None, measure)]
    else:
        values = column_values(multiplex, column)
    return grouped(column or our_clusters(multiplex.columns), [values[document] for document in documents])
