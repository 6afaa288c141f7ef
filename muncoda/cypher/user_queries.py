"""The user's own Cypher, and its result as a table."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Any, NamedTuple

import pandas as pd
from neo4j import Query, graph

from muncoda.cypher.connection import Connection
from muncoda.cypher.elements import native
from muncoda.data import tables
from muncoda.errors import QueryError

# Any query that reaches beyond the database spells one of these words, or hides it in a Unicode escape.
_SUSPECT = re.compile(r"csv|apoc|ai\b|\\u", re.IGNORECASE)
_PLUGIN_CALL = re.compile(r"\b(apoc\.(?!meta\.|path\.)|genai\.|ai\.)[\w.]+(?=\()", re.IGNORECASE)
_PLUGIN_FUNCTION = re.compile(r"\b(apoc\.cypher|genai|ai)\.[\w.]+(?=\()", re.IGNORECASE)


class Reading(NamedTuple):
    """How much of a result is taken, and in what form."""

    rows: int | None = None
    seconds: float | None = None  # after which the server ends the query
    with_elements: bool = False  # nodes, relationships and paths stay the driver's objects


WHOLE = Reading()


def run(
    connection: Connection, query: str, parameters: Mapping[str, Any], write: bool = False, reading: Reading = WHOLE
) -> pd.DataFrame:
    """The server refuses a write unless `write`. What a write changed is said in the table's notes."""
    if not query.strip():
        raise QueryError("The query is empty. Give Cypher, or the name of a query that `muncoda query` lists.")
    if not write:
        _check_stays_inside(connection, query, parameters)
    with connection.translated(), connection.session(write) as session:
        result = session.run(Query(query, timeout=reading.seconds), dict(parameters))
        keys, rows = result.keys(), list(islice(result, reading.rows))
        counters = result.consume().counters
    value_of = native if reading.with_elements else _plain
    table = tables.typed({key: [value_of(row[column]) for row in rows] for column, key in enumerate(keys)})
    changes = {name: n for name, n in vars(counters).items() if n and not name.startswith(("_", "contains"))}
    if changes:
        table.attrs["notes"] = ["; ".join(f"{name.replace('_', ' ')}: {n:,}" for name, n in changes.items()) + "."]
    return table


def _check_stays_inside(connection: Connection, query: str, parameters: Mapping[str, Any]) -> None:
    """To a server, LOAD CSV is a read, although its URL can carry stored text away. So its plan is read first."""
    if not _SUSPECT.search(query):
        return
    with connection.translated(), connection.session() as session:
        explained = "EXPLAIN " + re.sub(r"^\s*(EXPLAIN|PROFILE)\b", "", query, flags=re.IGNORECASE)
        plan = session.run(explained, dict(parameters)).consume().plan
    if outside := next(ways_out(plan or {}), None):
        raise QueryError(
            f"This query uses {outside}, which can send stored text to another machine, and so it is not read-only."
            " Add `write=True` if you trust it."
        )


def ways_out(plan: Mapping[str, Any]) -> Iterator[str]:
    """The steps of a plan that can reach another machine, or run Cypher that the plan does not show."""
    operator, details = plan.get("operatorType", ""), plan.get("args", {}).get("Details", "")
    if operator.startswith("LoadCSV"):
        yield "LOAD CSV"
    elif found := (_PLUGIN_CALL if operator.startswith("ProcedureCall") else _PLUGIN_FUNCTION).search(details):
        yield found[0]
    for child in plan.get("children", []):
        yield from ways_out(child)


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
