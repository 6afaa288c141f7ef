"""The columns and order of the basic tables, which are the same from a network in memory and from the graph."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from muncoda.data.arguments import check_counts
from muncoda.data.columns import CENTRALITIES, MULTIPLEX_SCORES
from muncoda.errors import NoAnswerError

ALIKE = "Alike means the same subjects, not agreement."
DOCUMENT_COLUMNS = (
    *("name", "files", "pages", "sentences", "words", "pairs", "language"),
    *("coverage", "cluster", "x", "y", "duplicate_of", "warnings"),
)
SUPPORT_COLUMNS = ("cluster_support", "neighbor_support")
WORD_ORDERS = ("count", "documents", "cluster", *CENTRALITIES, *MULTIPLEX_SCORES)
WORD_COLUMNS = ("word", "stem", "count", "documents", "spellings", "cluster", *CENTRALITIES, *MULTIPLEX_SCORES)
LAYER_WORD_COLUMNS = ("count", *CENTRALITIES)  # those that are a document's own when one is named
PAIR_COLUMNS = ("document", "stem1", "stem2", "word1", "word2", "count", "tf", "tfidf")
PAIR_ORDERS = ("count", "tf", "tfidf")


def typed(columns: Mapping[str, Sequence[Any]]) -> pd.DataFrame:
    """Python values as a table in which whole numbers stay whole beside missing ones."""

    def column(values: Sequence[Any]) -> Any:
        if set(map(type, values)) == {int, type(None)}:
            return pd.array(values, dtype="Int64")
        return pd.Series(values, dtype=None if values else object)

    return pd.DataFrame({name: column(list(values)) for name, values in columns.items()})


def documents_table(documents: Sequence[Mapping[str, Any]], metadata: Sequence[str]) -> pd.DataFrame:
    """From each document's properties."""
    support = [name for name in SUPPORT_COLUMNS if any(document.get(name) is not None for document in documents)]
    columns = {name: [own.get(name) for own in documents] for name in (*DOCUMENT_COLUMNS, *support, *metadata)}
    return typed(columns | {"warnings": [" ".join(document["warnings"]) or None for document in documents]})


def clusters_table(documents: pd.DataFrame) -> pd.DataFrame:
    """From the table of documents."""
    table = documents.reindex(columns=["name", "cluster", "cluster_support"])
    table = table.rename(columns={"name": "document", "cluster_support": "support"})
    return table.sort_values("cluster", kind="stable", ignore_index=True)


def similarity_table(
    names: Sequence[str], matrix: np.ndarray, among: Sequence[bool], limit: int | None, sums: np.ndarray | None
) -> pd.DataFrame:
    """Every two documents once, the most alike first."""
    check_counts(limit=limit)
    first, second = np.nonzero(np.triu(np.outer(among, among), 1))
    if not len(first):
        raise NoAnswerError("Only one document meets `among=`, and a similarity needs two. Widen it.")
    order = np.argsort(-matrix[first, second], kind="stable")[:limit]
    first, second, labels = first[order], second[order], np.array(names, object)
    table = pd.DataFrame({"document1": labels[first], "document2": labels[second], "similarity": matrix[first, second]})
    table["ls_sum"] = np.nan if sums is None else sums[first, second]
    table.attrs["notes"] = [ALIKE]
    return table
