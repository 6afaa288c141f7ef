"""Documents by their metadata, in which the cluster counts as one more column."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

import numpy as np

from muncoda.data.corpus import Value
from muncoda.data.names import Conditions, column_named, means_our_clusters, meeting_among
from muncoda.scores.documents import cluster_labels
from muncoda.scores.multiplex import Multiplex


def column_values(multiplex: Multiplex, name: str) -> list[Value | None]:
    """Each document's value in a column."""
    rows = _rows(multiplex, [name])
    column = column_named(name, rows)
    return [row.get(column) for row in rows]


def documents_among(multiplex: Multiplex, among: Conditions) -> np.ndarray:
    """By document, whether it meets COLUMN=VALUE, a list of such, or a mapping. None is met by all."""
    return np.array(meeting_among(among, partial(_rows, multiplex)))


def _rows(multiplex: Multiplex, columns: Sequence[str]) -> list[dict[str, Value]]:
    """The metadata, with each document's cluster when that column is asked for."""
    if not any(means_our_clusters(column, multiplex.columns) for column in columns):
        return multiplex.metadata
    labels = cluster_labels(multiplex).tolist()
    return [{**row, "cluster": label} if label else row for row, label in zip(multiplex.metadata, labels, strict=True)]
