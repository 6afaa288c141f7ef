"""A user's query, never answered from a half-written graph."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import pandas as pd

from muncoda.cypher import free, reads
from muncoda.cypher.connection import Connection
from muncoda.cypher.state import ANALYZED, ANALYZING, LOADED, State, read_state, unchanged
from muncoda.errors import StateError


def run_query(connection: Connection, query: str, parameters: Mapping[str, Any], write: bool) -> pd.DataFrame:
    state = read_state(connection)
    if state is None or write:
        table = free.run(connection, query, parameters, write)
        if state is not None and table.attrs and _outdates_scores(connection, state):
            connection.write(replace(state, state=LOADED).statement())
            table.attrs["notes"].append("A layer has changed. Run `muncoda analyze` to score it.")
        return table
    with unchanged(connection) as state:
        if state.state == ANALYZING:
            state.check_analyzed()
        return free.run(connection, query, parameters)


def _outdates_scores(connection: Connection, state: State) -> bool:
    if state.state != ANALYZED or read_state(connection) != state:
        return False
    from muncoda.store.restoring import digest, read_layers

    names, stems = [own["name"] for own in reads.documents(connection)], [row[0] for row in reads.words(connection)]
    try:
        return digest(read_layers(connection, names, stems)) != state.digest
    except StateError:
        return True
