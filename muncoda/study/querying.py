"""A user's query, from the catalog or in Cypher. It is never answered from a half-written graph."""

from __future__ import annotations

import json
import math
import re
from collections.abc import Iterable, Mapping
from typing import Any

import pandas as pd

from muncoda.cypher import catalog, reads, user_queries
from muncoda.cypher.connection import Connection
from muncoda.cypher.state import ANALYZED, ANALYZING, NO_CORPUS, State, outdate_scores, read_state, unchanged
from muncoda.errors import SettingsError, StateError
from muncoda.study.arguments import resolved

_PARTIAL = "The budget ran out, so there may be better rows than these. Raise it with `budget=N`."


def run_query(connection: Connection, query: str, parameters: Mapping[str, Any], write: bool) -> pd.DataFrame:
    if is_name(query):
        return _from_catalog(connection, catalog.find(query), parameters)
    state = read_state(connection)
    if state is None or write:
        table = user_queries.run(connection, query, parameters, write)
        if state is None:
            table.attrs["notes"] = [*table.attrs.get("notes", []), NO_CORPUS]
        elif table.attrs and _outdates_scores(connection, state):
            outdate_scores(connection)
            table.attrs["notes"].append("A layer has changed. Run `muncoda analyze` to score it.")
        return table
    with unchanged(connection) as state:
        if state.state == ANALYZING:
            state.check_analyzed()
        return user_queries.run(connection, query, parameters)


def query_text(connection: Connection, name: str, parameters: Mapping[str, Any]) -> str:
    """A query of the catalog to paste into Neo4j's own tools, with words and documents as the graph spells them."""
    query = catalog.find(name)
    with unchanged(connection) as state:
        return catalog.pasteable(name, **resolved(connection, state, query, parameters))


def is_name(query: str) -> bool:
    """Whether this is meant as a name in the catalog. No Cypher that returns anything is a single word."""
    return re.fullmatch(r"\s*\w[\w-]*\s*", query) is not None


def parameters_from(query: str, texts: Iterable[str]) -> dict[str, Any]:
    """The values of `--param NAME=VALUE`. The catalog declares its types; for Cypher, what reads as JSON is JSON."""
    parameters = {}
    for text in texts:
        name, equals, value = text.partition("=")
        name = name.strip().removeprefix("$")
        if not (name and equals):
            raise SettingsError(f"--param takes NAME=VALUE, such as word=forest, not {text!r}.")
        if name in parameters:
            raise SettingsError(f"--param {name} is given twice. Give it once.")
        parameters[name] = value if is_name(query) else _from_json(value)
    return parameters


def _from_json(text: str) -> Any:
    """001, NaN, and a number that Neo4j cannot hold stay text."""

    def number(digits: str) -> int | float:
        value = int(digits) if digits.lstrip("-").isdigit() else float(digits)
        if not (-(2**63) <= value < 2**63 if isinstance(value, int) else math.isfinite(value)):
            raise ValueError(digits)
        return value

    try:
        return json.loads(text, parse_int=number, parse_float=number, parse_constant=number)
    except (ValueError, RecursionError):
        return text


def _from_catalog(connection: Connection, query: catalog.Query, parameters: Mapping[str, Any]) -> pd.DataFrame:
    with unchanged(connection) as state:
        if query.needs_scores:
            state.check_analyzed()
        values = resolved(connection, state, query, parameters)
        table = user_queries.run(connection, catalog.written_out(query.cypher, values), values)
    notes = []
    if "complete" in table and not table["complete"].all():
        notes.append(_PARTIAL)
    elif "budget" in values and table.empty:
        notes.append("Nothing was found within the budget. On a large corpus, raise it with `budget=N`.")
    if ".sentences" in query.cypher and state.settings["context"] != "sentence":
        notes.append(f"This counts sentences, while the layers count by {state.settings['context']}.")
    if notes:
        table.attrs["notes"] = notes
    return table


def _outdates_scores(connection: Connection, state: State) -> bool:
    if state.state != ANALYZED or read_state(connection) != state:
        return False
    from muncoda.study.restoring import digest, read_layers

    names, stems = [own["name"] for own in reads.documents(connection)], [row[0] for row in reads.words(connection)]
    try:
        return digest(read_layers(connection, names, stems)) != state.digest
    except StateError:
        return True
