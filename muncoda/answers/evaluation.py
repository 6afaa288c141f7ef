"""Which vectors and measures tell the documents' groups apart best."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from muncoda.analytics import evaluation
from muncoda.analytics.document_tree import cut
from muncoda.answers.shared.frames import Row, check_counts, frame
from muncoda.data.layers import Integers
from muncoda.errors import NoAnswerError, SettingsError, listing
from muncoda.runtime.progress import track
from muncoda.scores.evaluation import average_tree, originals, products
from muncoda.scores.measures import MEASURES
from muncoda.scores.vectors import KINDS

if TYPE_CHECKING:
    from muncoda.scores import Scores

_WITH_LABELS = "measure documents kmeans_nmi linkage_nmi a b a_over_b linkage_a_over_b map"
_WITHOUT_LABELS = "measure documents kmeans_score a b a_over_b silhouette"


def evaluate(
    self: Scores,
    labels: str | Mapping[str, Any] | None = None,
    k: int | None = None,
    measures: str | Sequence[str] | None = None,
) -> pd.DataFrame:
    """How well each kind of vector and each measure parts the documents into `k` groups, as in Lee's Tables 4 and 5.

    `labels` is a metadata column with the known groups, and k is by default their number.

    measure: a kind of vector, compared by cosine, or another measure
    documents: those that took part: not the exact duplicates, the unlabelled, or those without a score
    kmeans_nmi: NMI of the labels with k-means on the vectors; null for a measure without vectors
    linkage_nmi: NMI of the labels with average linkage
    a: the mean similarity within a group; without labels, the groups are the clusters of average linkage
    b: the mean cosine between the groups' average vectors
    a_over_b: A / B; null unless B is above 0
    linkage_a_over_b: the same for the clusters of average linkage
    map: the mean average precision with which a document's neighbours share its label
    kmeans_score: (without labels) minus the sum of squared distances to the centres, in the vector's own units
    silhouette: (without labels) how much nearer documents are to their own cluster than to the next, from -1 to 1
    """
    check_counts(k=k)
    given = [measures] if isinstance(measures, str) else measures or list(MEASURES)
    names = dict.fromkeys(self.measure_name(part.strip()) for one in given for part in str(one).split(","))
    wanted, notes = originals(self), []
    if not wanted.all():
        notes.append(f"Exact duplicates are left out: {_named(self, ~wanted)}.")
    known = None if labels is None else _labels(self, labels)
    if known is not None:
        if (known < 0).any():
            notes.append(f"Documents without a label are left out: {_named(self, known < 0)}.")
        wanted &= known >= 0
        groups = _checked_groups(known[wanted])
        k = k or groups
    k = k or min(int(self.cluster_labels().max()), int(wanted.sum()))
    if k > wanted.sum():
        raise NoAnswerError(f"{wanted.sum():,} different documents cannot make {k:,} clusters. Give a smaller `k=`.")

    rows = [_trial(self, name, wanted, known, k) for name in track(names, "Evaluating", len(names))]
    if short := [row["measure"] for row in rows if row["documents"] < wanted.sum()]:
        notes.append(f"Some documents have no score under {listing(short, 20)}, so those rows rest on fewer.")
    notes.append(f"Each method was asked for {k:,} cluster{'s' * (k > 1)}.")
    if known is None:
        notes.append(
            "Without labels, this shows how distinct the clusters are, not whether they are right: see `labels=`."
        )
    columns = _WITHOUT_LABELS if known is None else _WITH_LABELS
    return frame(rows, columns, notes).astype(dict.fromkeys(columns.split()[2:], "Float64"))


def _named(self: Scores, chosen: np.ndarray) -> str:
    return listing([self.names[document] for document in np.flatnonzero(chosen)])


def _labels(self: Scores, labels: Any) -> Integers:
    if isinstance(labels, str):
        return evaluation.numbered(self.column(labels))
    if not hasattr(labels, "items"):
        raise SettingsError("`labels=` must name a metadata column, or map documents' names to their labels.")
    by_document = {self.document(name): None if pd.isna(label) else label for name, label in labels.items()}
    return evaluation.numbered([by_document.get(document) for document in range(len(self.names))])


def _checked_groups(labels: Integers) -> int:
    groups = len(set(labels))
    if not 1 < groups < len(labels):
        cause = "The documents have fewer than two different labels" if groups < 2 else "No two documents share a label"
        raise NoAnswerError(f"{cause}, so there are no groups to find. Give another column as `labels=`, or none.")
    return groups


def _trial(self: Scores, measure: str, wanted: np.ndarray, known: Integers | None, k: int) -> Row:
    tree = average_tree(self, measure, wanted)
    documents = tree.documents
    row: dict[str, Any] = {"measure": measure, "documents": len(documents)}
    if len(documents) < max(k, 2):
        return row
    similarity, dots = self.similarity_matrix(measure)[np.ix_(documents, documents)], products(self, measure, documents)
    linked = cut(tree, k, len(self.names))[documents]
    found = evaluation.separation(dots, linked)
    means, score = evaluation.k_means(dots, [k], self.settings.seed)[0] if measure in KINDS else (None, None)
    if known is None:
        return row | found._asdict() | {"kmeans_score": score, "silhouette": evaluation.silhouette(similarity, linked)}
    truth = known[documents]
    return row | {
        **evaluation.separation(dots, truth)._asdict(),
        "kmeans_nmi": None if means is None else evaluation.normalized_mutual_information(truth, means),
        "linkage_nmi": evaluation.normalized_mutual_information(truth, linked),
        "linkage_a_over_b": found.a_over_b,
        "map": evaluation.mean_average_precision(similarity, truth),
    }
