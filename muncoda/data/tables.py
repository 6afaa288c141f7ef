"""The columns and order of the basic tables, which are the same from a network in memory and from the graph."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from muncoda.data.names import CENTRALITIES, DOCUMENT_FACTS, DOCUMENT_SCORES, MATRIX_ROWS, MULTIPLEX_SCORES
from muncoda.errors import NoAnswerError, NotFoundError, SettingsError

ALIKE = "Alike means the same subjects, not agreement."
DOCUMENT_COLUMNS = ("name", *DOCUMENT_FACTS[1:-2], *DOCUMENT_SCORES[:4], *DOCUMENT_FACTS[-2:])
WORD_COLUMNS = ("word", "stem", "count", "documents", "spellings", "cluster", *CENTRALITIES, *MULTIPLEX_SCORES)
USES_COLUMNS = ("word", "stem", "count", *CENTRALITIES)
PAIR_COLUMNS = ("document", "stem1", "stem2", "word1", "word2", "count", "tf", "tfidf")
PAIR_ORDERS = ("count", "tf", "tfidf")


def typed(columns: Mapping[str, Sequence[Any]]) -> pd.DataFrame:
    """Python values as a table in which whole numbers stay whole beside missing ones."""

    def column(values: Sequence[Any]) -> Any:
        kinds = set(map(type, values))
        return (
            pd.array(values, dtype="Int64")
            if kinds == {int, type(None)}
            else pd.Series(values, dtype=None if values else object)
        )

    return pd.DataFrame({name: column(list(values)) for name, values in columns.items()})


def documents_table(documents: Sequence[Mapping[str, Any]], metadata: Sequence[str]) -> pd.DataFrame:
    """From each document's properties."""
    extra = [
        name
        for name in (*DOCUMENT_SCORES[4 : -len(MATRIX_ROWS)], *metadata)
        if any(d.get(name) is not None for d in documents)
    ]
    columns = {name: [document.get(name) for document in documents] for name in (*DOCUMENT_COLUMNS, *extra)}
    return typed(columns | {"warnings": [" ".join(own) or None for own in (d["warnings"] for d in documents)]})


def clusters_table(documents: pd.DataFrame) -> pd.DataFrame:
    """From the table of documents."""
    table = documents[["name", "cluster", *documents.columns.intersection(["cluster_support"])]]
    table = table.rename(columns={"name": "document", "cluster_support": "support"})
    return table.sort_values("cluster", kind="stable", ignore_index=True)


def similarity_table(
    names: Sequence[str], matrix: np.ndarray, among: Sequence[bool], limit: int | None, sums: np.ndarray | None
) -> pd.DataFrame:
    """Every two documents once, the most alike first."""
    first, second = np.nonzero(np.triu(np.outer(among, among), 1))
    if not len(first):
        raise NoAnswerError("Only one document meets `among=`, and a similarity needs two. Widen it.")
    order = np.argsort(-matrix[first, second], kind="stable")[: check_limit(limit)]
    first, second, labels = first[order], second[order], np.array(names, object)
    table = pd.DataFrame({"document1": labels[first], "document2": labels[second], "similarity": matrix[first, second]})
    if sums is not None:
        table["ls_sum"] = sums[first, second]
    table.attrs["notes"] = [ALIKE]
    return table


def check_order(sort: str, known: Sequence[str]) -> str:
    if sort not in known:
        raise NotFoundError.among("order", sort, known)
    return sort


def check_limit(limit: int | None) -> int | None:
    if limit is not None and limit < 1:
        raise SettingsError(f"`limit=` must be 1 or more, not {limit}.")
    return limit


def word_orders(of_document: bool) -> list[str]:
    return [name for name in (USES_COLUMNS if of_document else WORD_COLUMNS)[2:] if name != "spellings"]
