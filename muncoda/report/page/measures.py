"""The map, the tree and the matrix of the documents, under the measure in force and under L_s."""

from __future__ import annotations

import numpy as np

from muncoda.answers.neighbors import nearest
from muncoda.data.layers import Floats, Integers
from muncoda.errors import NoAnswerError, listing
from muncoda.report.page.values import DECIMALS, Part, rounded
from muncoda.scores.bootstrap import bootstrap_support
from muncoda.scores.documents import map_positions, measure_name, similarity_matrix, similarity_tree
from muncoda.scores.multiplex import Multiplex

NEAREST = 10
MATRIX_DOCUMENTS = 2_000  # the matrix grows with the square, and no screen has more rows

_LABELS = {"themes": "Theme similarity", "network": "Network similarity", "ls": "Layer similarity (L_s)"}
_MEANINGS = {
    "themes": "Theme similarity weighs the themes that two documents treat and leave out. 1 is the same text, and"
    " about 0.5 is a usual pair of this corpus.",
    "network": "Network similarity weighs the words and word pairs that two documents share, and the neighbours they"
    " have in common. 1 is the same text.",
    "ls": "L_s asks how closely two documents tie the same words together, directly or through other words. It runs"
    " from 0 to 1, and small values are usual.",
}


def shown_measures(multiplex: Multiplex) -> dict[str, str]:
    """Their labels by name, the one in force first."""
    own = measure_name(multiplex)
    return {name: _LABELS.get(name, name) for name in (own, "network" if own == "ls" else "ls")}


def nearest_documents(multiplex: Multiplex, document: int, count: int, measure: str | None = None) -> Integers:
    """As `nearest`, with none for a document that has no score."""
    try:
        return nearest(multiplex, document, similarity_matrix(multiplex, measure)[document])[:count]
    except NoAnswerError:
        return np.empty(0, int)


def measure_part(multiplex: Multiplex, name: str) -> Part:
    """The tree, the map and each document's nearest. Where there can be none, it has `why`."""
    from scipy.cluster.hierarchy import leaves_list

    matrix = similarity_matrix(multiplex, name)
    notes = [_MEANINGS[name]] if name in _MEANINGS else []
    about = {"name": name, "label": _LABELS.get(name, name), "notes": notes}
    unscored = np.flatnonzero(np.isnan(matrix.diagonal()))
    if len(matrix) - len(unscored) < 2:
        return about | {"why": "Fewer than two documents have a score by this measure: the other layers are empty."}
    if len(unscored):
        notes.append(f"Left out, with no score by this measure: {listing([multiplex.labels[d] for d in unscored])}.")
    tree = similarity_tree(multiplex, name)
    if len(tree.documents) == 2:
        notes.append("With two documents the pictures can show only one number. Compare says what is behind it.")
    if len(tree.documents) > MATRIX_DOCUMENTS:
        notes.append(f"The heat map shows {MATRIX_DOCUMENTS:,} documents, evenly spaced along the tree.")
    leaves = leaves_list(tree.linkage)
    support = bootstrap_support(multiplex) if name == measure_name(multiplex) else None
    positions, stress = map_positions(multiplex, name)
    neighbors = [nearest_documents(multiplex, document, NEAREST, name) for document in range(len(matrix))]
    return about | {
        "order": tree.documents[leaves].tolist(),
        **_forks(tree.linkage, leaves, None if support is None else support.merges),
        "x": rounded(positions[:, 0], 4),
        "y": rounded(positions[:, 1], 4),
        "stress": rounded(stress),
        "nearest": [list(zip(own.tolist(), rounded(matrix[d, own]), strict=True)) for d, own in enumerate(neighbors)],
    }


def _forks(linkage: Floats, leaves: Integers, support: Floats | None) -> Part:
    """`forks` are the linkage's with leaves numbered by row; `merges` are their places in the drawing."""
    rows = np.argsort(leaves)
    nodes = np.concatenate([rows, len(leaves) + np.arange(len(linkage))])
    places = [(float(row), 0.0) for row in rows]
    merges = []
    for first, second, height in linkage[:, :3].tolist():
        one, other = places[int(first)], places[int(second)]
        places.append(((one[0] + other[0]) / 2, height))
        merges.append((*one, *other, height))
    supports = np.full(len(linkage), np.nan) if support is None else support
    return {"forks": nodes[linkage[:, :2].astype(int)].tolist(), "merges": rounded(np.column_stack([merges, supports]))}


def matrix_part(multiplex: Multiplex, name: str) -> Part | None:
    """The lower triangle in the tree's order, as whole numbers. `rows` gives each document's row, or -1."""
    from scipy.cluster.hierarchy import leaves_list

    if np.count_nonzero(~np.isnan(similarity_matrix(multiplex, name).diagonal())) < 2:
        return None
    tree = similarity_tree(multiplex, name)
    order = tree.documents[leaves_list(tree.linkage)]
    order = order[np.linspace(0, len(order) - 1, min(len(order), MATRIX_DOCUMENTS)).round().astype(int)]
    matrix = similarity_matrix(multiplex, name)[np.ix_(order, order)]
    rows = np.full(len(multiplex.names), -1)
    rows[order] = np.arange(len(order))
    whole = np.rint(np.nan_to_num(matrix) * 10**DECIMALS).astype(int)
    # The diagonal and a few duplicates would leave all the rest pale.
    low, high = np.nanquantile(matrix[np.tril_indices(len(order), -1)], [0.01, 0.99])
    return {
        "order": order.tolist(),
        "rows": rows.tolist(),
        "scale": 10**DECIMALS,
        "range": rounded([low, high] if len(order) > 5 and low < high else [min(low, 0), 1]),
        "triangle": [whole[row, : row + 1].tolist() for row in range(len(order))],
    }
