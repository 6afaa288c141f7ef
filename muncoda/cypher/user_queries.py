"""The user's own Cypher, and its result as a table."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import pandas as pd
from neo4j import graph

from muncoda.cypher.connection import Connection
from muncoda.cypher.elements import native
from muncoda.data import tables
from muncoda.errors import QueryError


def run(connection: Connection, query: str, parameters: Mapping[str, Any], write: bool = False) -> pd.DataFrame:
    """The server refuses a write unless `write`. What a write changed is said in the table's notes."""
    if not query.strip():
        raise QueryError("The query is empty. Give Cypher, or the name of a query that `muncoda query` lists.")
    with connection.translated(), connection.session(write) as session:
        result = session.run(query, dict(parameters))
        keys, rows = result.keys(), result.values()
        counters = result.consume().counters
    table = tables.typed({key: [_plain(row[column]) for row in rows] for column, key in enumerate(keys)})
    changes = {name: n for name, n in vars(counters).items() if n and not name.startswith(("_", "contains"))}
    if changes:
        table.attrs["notes"] = ["; ".join(f"{name.replace('_', ' ')}: {n:,}" for name, n in changes.items()) + "."]
    return table


def _plain(value: Any) -> Any:
    """A node or relationship becomes its properties, and a path its nodes and relationships in turn."""
    if isinstance(value, str | int | float | None):
        return value
    if isinstance(value, graph.Path):
        steps = [part for step in zip(value.relationships, value.nodes[1:], strict=True) for part in step]
        return _plain([value.start_node, *steps])
    if isinstance(value, Mapping):
        return {key: _plain(item) for key, item in value.items()}
    return list(map(_plain, value)) if isinstance(value, list) else native(value)
