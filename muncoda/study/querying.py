"""A user's query, by name or in Cypher. It is never answered from a half-written graph."""

from __future__ import annotations

import json
import math
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import pandas as pd

from muncoda.cypher import catalog, user_queries
from muncoda.cypher.connection import Connection
from muncoda.cypher.state import ANALYZED, ANALYZING, NO_CORPUS, OUTDATE_SCORES, State, read_state, unchanged
from muncoda.cypher.user_queries import WHOLE, Reading
from muncoda.errors import SettingsError, StateError
from muncoda.study import saved_queries
from muncoda.study.arguments import resolved
from muncoda.study.local_copy.keeper import LocalCopy

_PARTIAL = "The budget ran out, so there may be better rows than these. Raise it with `budget=N`."


def run_query(
    copy: LocalCopy, query: str, parameters: Mapping[str, Any], write: bool, reading: Reading = WHOLE
) -> pd.DataFrame:
    """The copy leads to the database, and tells whether its scores are current."""
    connection, workspace = copy.database.connect(), copy.database.folder
    if not is_name(query):
        return _from_cypher(connection, copy, query, parameters, write, reading)
    found, is_saved = saved_queries.find(workspace, query)
    if found.needs_scores:
        _check_scored(copy)
    if not is_saved:
        return _from_catalog(connection, found, parameters, reading)
    with unchanged(connection) as state:
        values = _values(connection, state, found, parameters)
    return _from_cypher(connection, copy, catalog.written_out(found.cypher, values), values, write, reading)


def _from_cypher(
    connection: Connection, copy: LocalCopy, query: str, parameters: Mapping[str, Any], write: bool, reading: Reading
) -> pd.DataFrame:
    state = read_state(connection)
    if state is None or write:
        table = user_queries.run(connection, query, parameters, write, reading)
        if state is None:
            table.attrs["notes"] = [*table.attrs.get("notes", []), NO_CORPUS]
        elif table.attrs and _outdates_scores(connection, copy, state):
            connection.write(OUTDATE_SCORES)
            table.attrs["notes"].append("A layer or a sentence has changed. Run `muncoda analyze` to score it.")
        return table
    with unchanged(connection) as state:
        if state.state == ANALYZING:
            state.check_analyzed()
        return user_queries.run(connection, query, parameters, reading=reading)


def query_text(
    connection: Connection, workspace: Path, name: str, parameters: Mapping[str, Any], as_scene: bool = False
) -> str:
    """A named query to paste into Neo4j's own tools, with words and documents as the graph spells them."""
    query, _ = saved_queries.find(workspace, name)
    cypher = query.scene_cypher if as_scene else query.cypher
    with unchanged(connection) as state:
        return catalog.with_values(cypher, _values(connection, state, query, parameters, to_run=False))


def _values(
    connection: Connection, state: State, query: catalog.Query, given: Mapping[str, Any], to_run: bool = True
) -> dict[str, Any]:
    """The declared parameters as the graph spells them, and a saved query's other ones as they were given."""
    if query.needs_scores and to_run:
        state.check_analyzed()
    free = {name: given[name] for name in saved_queries.undeclared(query) if name in given}
    return resolved(connection, state, query, {name: given[name] for name in given if name not in free}) | free


def is_name(query: str) -> bool:
    """Whether this is meant as a query's name. No Cypher that returns anything is a single word."""
    return re.fullmatch(r"\s*\w[\w-]*\s*", query) is not None


def parameters_from(query: str, texts: Iterable[str], workspace: Path) -> dict[str, Any]:
    """The values of `--param NAME=VALUE`. Where no type is declared, what reads as JSON is JSON."""
    declared = [own.name for own in saved_queries.find(workspace, query)[0].parameters] if is_name(query) else []
    parameters = {}
    for text in texts:
        name, equals, value = text.partition("=")
        name = name.strip().removeprefix("$")
        if not (name and equals):
            raise SettingsError(f"--param takes NAME=VALUE, such as word=forest, not {text!r}.")
        if name in parameters:
            raise SettingsError(f"--param {name} is given twice. Give it once.")
        parameters[name] = value if name in declared else _from_json(value)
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


def _from_catalog(
    connection: Connection, query: catalog.Query, parameters: Mapping[str, Any], reading: Reading
) -> pd.DataFrame:
    with unchanged(connection) as state:
        values = _values(connection, state, query, parameters)
        table = user_queries.run(connection, catalog.written_out(query.cypher, values), values, reading=reading)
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


def _check_scored(copy: LocalCopy) -> None:
    snapshot = copy.snapshot()
    snapshot.state.check_analyzed()
    if not snapshot.is_scored:
        raise StateError("A layer or a sentence was edited, so the graph has no current scores. Run `muncoda analyze`.")


def _outdates_scores(connection: Connection, copy: LocalCopy, state: State) -> bool:
    if state.state != ANALYZED or read_state(connection) != state:
        return False
    try:
        return not copy.snapshot().is_scored
    except StateError:
        return True
