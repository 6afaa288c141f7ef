"""The Corpus node, which says what in the graph is current."""

from __future__ import annotations

import dataclasses
import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from muncoda.cypher.connection import Connection, Statement
from muncoda.cypher.schema import FORMAT, NODES, OWN
from muncoda.errors import ConflictError, StateError

LOADING, LOADED, ANALYZING, ANALYZED = "loading", "loaded", "analyzing", "analyzed"
COPY_ARRIVING = ["a copied graph"]  # in the place of the files that a load is bringing
NO_CORPUS = "There is no corpus here yet. Run `muncoda run FOLDER`, or name another `folder=` or `uri=`."
OUTDATE_SCORES: Statement = (
    "MATCH (c:Corpus {state: $analyzed}) SET c.state = $loaded",
    {"analyzed": ANALYZED, "loaded": LOADED},
)
_AS_JSON = ("settings", "chosen", "skipped", "tables")
_PROPERTIES = {
    "tables": "muncoda_tables",
    "scored_text": "muncoda_scored_text",
}  # where a field's property has another name
# An unchanged state is no update, and so is never counted as a commit of ours.
_SAVE = """
MERGE (c:Corpus {format: $format})
WITH c WHERE any(key IN keys($values) WHERE NOT coalesce(c[key] = $values[key], coalesce(c[key], $values[key]) IS NULL))
SET c += $values
"""
_LABELS = ("Corpus", *(kind.name for kind in NODES if kind.marker != OWN))


@dataclass(frozen=True)
class State:
    state: str
    settings: dict[str, Any]  # in use, resolved
    chosen: dict[str, Any]  # as the user gave them, so that the others follow the documents when these change
    columns: list[str]  # the metadata properties of Files and Documents
    documents: int  # M
    warnings: list[str]
    skipped: list[list[str]]
    digest: str  # of the layers
    # The metadata's tables in the order given, by path from the workspace: their SHA-256, and how rows find files.
    tables: dict[str, dict[str, Any]] = field(default_factory=dict)
    # While loading: what finishes the work, the files that have yet to arrive, and those that are to go.
    resume: str | None = None
    arriving: list[str] = field(default_factory=list)
    leaving: list[str] = field(default_factory=list)
    # Once analyzed.
    stress: float | None = None
    tree_support: list[float] | None = None
    scored_text: str | None = None  # the digest of the sentences; the first release kept none
    format: int = FORMAT  # as stored

    def statement(self) -> Statement:
        """The query that stores this state, in the current format."""
        values = dataclasses.asdict(self)
        values |= {name: json.dumps(values[name], ensure_ascii=False) for name in _AS_JSON}
        values |= {name: values[name] or None for name in ("arriving", "leaving")}
        values = {_PROPERTIES.get(name, name): value for name, value in values.items() if name != "format"}
        return _SAVE, {"format": FORMAT, "values": values}

    def check_whole(self) -> None:
        if self.state == LOADING:
            raise StateError(
                "The graph is half written: a command is loading it now, or was interrupted."
                f" If none is running, run `{self.resume}` to finish the work."
            )

    def check_analyzed(self) -> None:
        self.check_whole()
        if self.state != ANALYZED:
            raise StateError("The graph has no current scores. Run `muncoda analyze`.")


# By field.
STATE_PROPERTIES = {field.name: _PROPERTIES.get(field.name, field.name) for field in dataclasses.fields(State)}


def read_state(connection: Connection) -> State | None:
    """None when the database holds no corpus."""
    nodes = [record[0] for record in connection.read("MATCH (c:Corpus) RETURN properties(c) LIMIT 2")]
    if not nodes:
        return None
    stored = nodes[0]
    if len(nodes) == 1 and isinstance(stored.get("format"), int) and stored["format"] > FORMAT:
        raise StateError(
            f"The graph is in format {stored['format']}, and this MUNCoDA reads format {FORMAT}. Upgrade MUNCoDA."
        )
    if len(nodes) > 1 or stored.get("format") not in (1, FORMAT) or "chosen" not in stored:
        raise _taken(connection, ["Corpus"])
    ours = {name: stored[own] for name, own in STATE_PROPERTIES.items() if own in stored}
    ours |= {name: json.loads(ours[name]) for name in _AS_JSON if name in ours}
    if stored["format"] == 1:
        kept = first_release_settings(ours["settings"])
        ours |= {name: ours[name] | kept for name in ("settings", "chosen")}
    return State(**ours)


def first_release_settings(resolved: dict[str, Any]) -> dict[str, Any]:
    """What a study of format 1 must now ask for, to stay as it was under the defaults of later releases."""
    return {name: resolved[name] for name in ("stemmer", "measure") if name in resolved} | {"set_aside": False}


def check_free(connection: Connection) -> None:
    """Refuse a database in which other people's data has our labels."""
    tests = ", ".join(f"EXISTS {{ (:{label}) }} AS {label}" for label in _LABELS)
    used = [label for label, present in connection.read(f"RETURN {tests}")[0].items() if present]
    if used and read_state(connection) is None:
        raise _taken(connection, used)


def _taken(connection: Connection, labels: list[str]) -> ConflictError:
    return ConflictError(
        f"The database at {connection.login.uri} holds other data with the label {', '.join(labels)}, which MUNCoDA"
        " needs for itself. Nothing was changed. Use another database (NEO4J_DATABASE), or leave out `uri=`."
    )


def whole_state(connection: Connection) -> State:
    state = read_state(connection)
    if state is None:
        raise StateError(NO_CORPUS)
    state.check_whole()
    return state


@contextmanager
def unchanged(connection: Connection) -> Iterator[State]:
    """A read of several queries, which is void if a writer came between them."""
    state = whole_state(connection)
    try:
        yield state
    finally:
        if whole_state(connection) != state:
            raise StateError("Another command changed the graph while this one read it. Run this one again.")
