"""Which vectors and measures tell the documents' groups apart best."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from muncoda.analytics import evaluation
from muncoda.analytics.document_tree import cut
from muncoda.answers.shared.frames import Row, frame
from muncoda.data.arguments import check_counts
from muncoda.data.layers import Integers
from muncoda.errors import NoAnswerError, SettingsError, listing
from muncoda.runtime.progress import track
from muncoda.scores.documents import cluster_labels, measure_name, similarity_matrix
from muncoda.scores.evaluation import average_tree, originals, products
from muncoda.scores.measures import MEASURES
from muncoda.scores.metadata import column_values
from muncoda.scores.multiplex import Multiplex
from muncoda.scores.vectors import KINDS

_SCORES = "kmeans_nmi linkage_nmi a b a_over_b linkage_a_over_b map kmeans_score silhouette"


def evaluate(
    multiplex: Multiplex,
    labels: str | Mapping[str, Any] | None = None,
    k: int | None = None,
    measures: str | Sequence[str] | None = None,
) -> pd.DataFrame:
    """`Network.evaluate`."""
    check_counts(k=k)
    given = [measures] if isinstance(measures, str) else measures or list(MEASURES)
    names = dict.fromkeys(measure_name(multiplex, part.strip()) for one in given for part in str(one).split(","))
    wanted, notes = originals(multiplex), []
    if not wanted.all():
        notes.append(f"Exact duplicates are left out: {_named(multiplex, ~wanted)}.")
    known = None if labels is None else _labels(multiplex, labels)
    if known is not None:
        if (known < 0).any():
            notes.append(f"Documents without a label are left out: {_named(multiplex, known < 0)}.")
        wanted &= known >= 0
        groups = _checked_groups(known[wanted])
        k = k or groups
    k = k or min(int(cluster_labels(multiplex).max()), int(wanted.sum()))
    if k > wanted.sum():
        raise NoAnswerError(f"{wanted.sum():,} different documents cannot make {k:,} clusters. Give a smaller `k=`.")

    rows = [_trial(multiplex, name, wanted, known, k) for name in track(names, "Evaluating", len(names))]
    if short := [row["measure"] for row in rows if row["documents"] < wanted.sum()]:
        notes.append(f"Some documents have no score under {listing(short, 20)}, so those rows rest on fewer.")
    notes.append(f"Each method was asked for {k:,} {'cluster' if k == 1 else 'clusters'}.")
    if known is None:
        notes.append(
            "Without labels, this shows how distinct the clusters are, not whether they are right: see `labels=`."
        )
    return frame(rows, f"measure documents {_SCORES}", notes).astype(dict.fromkeys(_SCORES.split(), "Float64"))


def _named(multiplex: Multiplex, chosen: np.ndarray) -> str:
    return listing([multiplex.labels[document] for document in np.flatnonzero(chosen)])


def _labels(multiplex: Multiplex, labels: Any) -> Integers:
    if isinstance(labels, str):
        return evaluation.numbered(column_values(multiplex, labels))
    if not hasattr(labels, "items"):
        raise SettingsError("`labels=` must name a metadata column, or map documents' names to their labels.")
    by_document = {multiplex.document(name): None if pd.isna(label) else label for name, label in labels.items()}
    return evaluation.numbered([by_document.get(document) for document in range(len(multiplex.names))])


def _checked_groups(labels: Integers) -> int:
    groups = len(set(labels))
    if not 1 < groups < len(labels):
        cause = "The documents have fewer than two different labels" if groups < 2 else "No two documents share a label"
        raise NoAnswerError(f"{cause}, so there are no groups to find. Give another column as `labels=`, or none.")
    return groups


def _trial(multiplex: Multiplex, measure: str, wanted: np.ndarray, known: Integers | None, k: int) -> Row:
    tree = average_tree(multiplex, measure, wanted)
    documents = tree.documents
    row: dict[str, Any] = {"measure": measure, "documents": len(documents)}
    if len(documents) < max(k, 2):
        return row
    similarity, dots = (
        similarity_matrix(multiplex, measure)[np.ix_(documents, documents)],
        products(multiplex, measure, documents),
    )
    linked = cut(tree, k, len(multiplex.names))[documents]
    found = evaluation.separation(dots, linked)
    means, score = evaluation.k_means(dots, [k], multiplex.settings.seed)[0] if measure in KINDS else (None, None)
    row |= {
        "kmeans_score": score,
        "silhouette": evaluation.silhouette(similarity, linked),
        "linkage_a_over_b": found.a_over_b,
    }
    if known is None:
        return row | found._asdict()
    truth = known[documents]
    return row | {
        **evaluation.separation(dots, truth)._asdict(),
        "kmeans_nmi": None if means is None else evaluation.normalized_mutual_information(truth, means),
        "linkage_nmi": evaluation.normalized_mutual_information(truth, linked),
        "map": evaluation.mean_average_precision(similarity, truth),
    }
