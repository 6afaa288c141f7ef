"""The basic tables straight from the graph, without the cost of restoring a network."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import compress
from typing import Any

import pandas as pd

from muncoda.cypher import rankings, reads, schema
from muncoda.cypher.connection import Connection
from muncoda.cypher.state import ANALYZED, State
from muncoda.data import tables
from muncoda.data.arguments import check_choice, check_counts
from muncoda.data.labels import Labels, find_labels, labelled
from muncoda.data.names import Conditions, document_named, means_our_clusters, meeting_among
from muncoda.study.matrices import stored_matrix

_UNSCORED = "The graph has no current scores, so those columns are empty. Run `muncoda analyze`."


def documents(connection: Connection, state: State, among: Conditions) -> pd.DataFrame:
    stored = _documents(connection, state)
    return _noted(tables.documents_table(list(compress(stored, _among(stored, state, among))), state.columns), state)


def words(connection: Connection, state: State, document: str | None, sort: str, limit: int | None) -> pd.DataFrame:
    check_counts(limit=limit)
    check_choice("order", sort, tables.WORD_ORDERS)
    if sort in schema.WORD.scores:
        state.check_analyzed()
    if document is not None:
        document = _named(document, reads.documents(connection), state)
    names = tables.WORD_COLUMNS
    columns = _columns(names, rankings.words(connection, document, sort, limit))
    columns["spellings"] = list(map(", ".join, columns["spellings"]))
    if state.state != ANALYZED:
        columns |= {name: [None] * len(columns[name]) for name in names if name in schema.WORD.scores}
    return _noted(tables.typed(columns), state)


def pairs(
    connection: Connection, state: State, document: str | None, among: Conditions, sort: str, limit: int | None
) -> pd.DataFrame:
    stored = _documents(connection, state)
    names = [own["name"] for own in stored]
    chosen = list(compress(names, _among(stored, state, among)))
    if document is not None:
        chosen = list({_named(document, stored, state)}.intersection(chosen))
    check_counts(limit=limit)
    check_choice("order", sort, tables.PAIR_ORDERS)
    found = rankings.pairs(connection, chosen, sort, limit)
    return _labelled(tables.typed(_columns(tables.PAIR_COLUMNS, found)), stored, state)


def closest(connection: Connection, state: State, measure: str, among: Conditions, limit: int | None) -> pd.DataFrame:
    stored = _documents(connection, state)
    matrix = stored_matrix(connection, stored, measure)
    sums = stored_matrix(connection, stored, "ls_sum") if measure == "ls" else None
    table = tables.similarity_table([own["name"] for own in stored], matrix, _among(stored, state, among), limit, sums)
    return _labelled(table, stored, state)


def _labels(stored: list[dict[str, Any]], state: State) -> Labels:
    metadata = [{column: own[column] for column in state.columns if column in own} for own in stored]
    return find_labels([own["name"] for own in stored], metadata, state.settings.get("label"))


def _labelled(table: pd.DataFrame, stored: list[dict[str, Any]], state: State) -> pd.DataFrame:
    return labelled(table, [own["name"] for own in stored], _labels(stored, state))


def _named(typed: str, stored: list[dict[str, Any]], state: State) -> str:
    names = [own["name"] for own in stored]
    return document_named(typed, names, aliases=dict(zip(_labels(stored, state).shown, names, strict=True)))


def _documents(connection: Connection, state: State) -> list[dict[str, Any]]:
    stale = () if state.state == ANALYZED else schema.DOCUMENT.scores
    return [{name: value for name, value in own.items() if name not in stale} for own in reads.documents(connection)]


def _among(stored: list[dict[str, Any]], state: State, among: Conditions) -> list[bool]:
    def rows(columns: list[str]) -> list[dict[str, Any]]:
        if any(means_our_clusters(column, state.columns) for column in columns):
            state.check_analyzed()
        return [{name: own[name] for name in (*state.columns, "cluster") if name in own} for own in stored]

    return meeting_among(among, rows)


def _columns(names: Sequence[str], rows: list[list[Any]]) -> dict[str, Sequence[Any]]:
    return dict(zip(names, zip(*rows, strict=True) if rows else [()] * len(names), strict=True))


def _noted(table: pd.DataFrame, state: State) -> pd.DataFrame:
    if state.state != ANALYZED:
        table.attrs["notes"] = [_UNSCORED]
    return table
