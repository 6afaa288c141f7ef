"""A study's whole graph, with what analysts added, from one database to another.

Each new node carries a mark with its number until the relationships are written. By these marks and our own labels, a
copy that was cut short is told from the other data in the target, and is cleared when it is run again.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from muncoda.cypher.connection import Connection, MemoryShortage
from muncoda.cypher.schema import FILE, FORMAT, NODES, OWN
from muncoda.cypher.state import COPY_ARRIVING, LOADING, State, check_free, read_state, unchanged, whole_state
from muncoda.cypher.upgrading import upgrade
from muncoda.cypher.write_lock import Writer, writing
from muncoda.cypher.writes import ROWS
from muncoda.errors import ConflictError
from muncoda.runtime.progress import log, track

AURA_FREE = (200_000, 400_000)  # nodes, relationships
_LABEL, _NUMBER = "MuncodaCopy", "muncoda_copy"
_OURS = "|".join(kind.name for kind in NODES if kind.marker != OWN)  # the labels that no other data has

_CREATE_NODES = f"UNWIND $rows AS row CREATE (n:{_LABEL}:$(row[1])) SET n = row[2], n.{_NUMBER} = row[0]"
_CREATE_RELATIONSHIPS = """
UNWIND $rows AS row
MATCH (a) WHERE elementId(a) = row[0]
MATCH (b) WHERE elementId(b) = row[1]
CREATE (a)-[r:$(row[2])]->(b) SET r = row[3]
"""
_UNMARK = f"REMOVE n:{_LABEL}, n.{_NUMBER}"


def size(source: Connection) -> tuple[int, int]:
    """The nodes and the relationships that a copy takes: all that the database holds."""
    nodes, relationships = source.read("RETURN COUNT { () }, COUNT { ()-->() }")[0]
    return nodes, relationships


def copy(source: Connection, target: Connection, resume: str = "muncoda copy") -> None:
    """`resume` is the command that does this, which the target names if the copy is cut short."""
    whole_state(source)
    counts = size(source)
    log.info("The copy takes %s nodes and %s relationships.", *(f"{n:,}" for n in counts))
    if any(n > most for n, most in zip(counts, AURA_FREE, strict=True)):
        log.warning(
            "%s nodes and %s relationships do not fit Aura Free, which allows %s and %s. Other servers take them.",
            *(f"{n:,}" for n in (*counts, *AURA_FREE)),
        )
    copy_graph(source, target, resume)


def copy_graph(source: Connection, target: Connection, resume: str) -> None:
    counts = size(source)
    _check_target(target)  # before the lock, which makes our indexes
    with writing(target) as writer:
        if _check_target(target):
            upgrade(writer)
            _clear(writer)
        with unchanged(source) as state:
            writer.save(replace(state, state=LOADING, resume=resume, arriving=COPY_ARRIVING))
            ids, corpus, hashes = _copy_nodes(source, writer, counts[0])
            _write(writer, _CREATE_RELATIONSHIPS, _relationships(source, ids), "Copying relationships", counts[1])
        ours = target.read(f"MATCH (n:{_LABEL}) WHERE n:{_OURS} RETURN collect([elementId(n)])")[0][0]
        _write(writer, f"UNWIND $rows AS row MATCH (n) WHERE elementId(n) = row[0] {_UNMARK}", ours, "Finishing", None)
        writer.write(
            ("UNWIND $rows AS row MATCH (f:File) WHERE elementId(f) = row[0] SET f.sha256 = row[1]", {"rows": hashes}),
            (f"MATCH (n:{_LABEL}) {_UNMARK}", {}),
            ("MATCH (c:Corpus {format: $format}) SET c = $own, c:$($labels)", {"format": FORMAT, **corpus}),
        )


def copy_schema(source: Connection, target: Connection) -> None:
    """The constraints and indexes that the target lacks."""
    lists = ["SHOW CONSTRAINTS YIELD *", "SHOW INDEXES YIELD * WHERE owningConstraint IS NULL AND type <> 'LOOKUP'"]
    for listed in lists:
        present = {record[0] for record in target.read(f"{listed} RETURN name")}
        for name, statement in source.read(f"{listed} RETURN name, createStatement"):
            if name not in present:
                target.write((statement, {}))


def _check_target(target: Connection) -> State | None:
    """The state of an unfinished copy, if the target holds one."""
    check_free(target)
    state = read_state(target)
    if state is not None and (state.state, state.arriving) != (LOADING, COPY_ARRIVING):
        raise ConflictError(
            f"The database at {target.login.uri} holds a corpus already, and a database holds one."
            " Nothing was changed. Copy to an empty database."
        )
    return state


def _clear(writer: Writer) -> None:
    """Relationships go first, so that a hub does not make one transaction of all its edges."""
    copied = f"MATCH (n:{_OURS}|{_LABEL})"
    for found, element in ((f"{copied}-[x]->()", "()-[x]->()"), (f"{copied} WHERE NOT n:Corpus WITH n AS x", "(x)")):
        rows = writer.connection.read(f"{found} RETURN collect([elementId(x)])")[0][0]
        query = f"UNWIND $rows AS row MATCH {element} WHERE elementId(x) = row[0] DETACH DELETE x"
        _write(writer, query, rows, "Clearing the unfinished copy", len(rows))


def _copy_nodes(source: Connection, writer: Writer, total: int) -> tuple[dict[str, str], dict[str, Any], list[Any]]:
    """Each node's id in the target by its id in the source, and what is held back until the copy is whole.

    That is the Corpus node, and the hashes of the files: without one, no command takes a File's text for complete.
    """
    numbers: dict[str, int] = {}
    corpus: dict[str, Any] = {}
    hashes: dict[str, str] = {}

    def rows() -> Iterator[list[Any]]:
        for key, labels, own in source.records("MATCH (n) RETURN elementId(n), labels(n), properties(n)"):
            numbers[key] = len(numbers)
            if "Corpus" in labels:
                corpus.update(labels=labels, own=own)
                mark = f"MATCH (c:Corpus {{format: $format}}) SET c:{_LABEL}, c.{_NUMBER} = $number"
                writer.write((mark, {"format": FORMAT, "number": numbers[key]}))
                continue
            if FILE.name in labels and FILE.marker in own:
                hashes[key] = own.pop(FILE.marker)
            yield [numbers[key], labels, own]

    _write(writer, _CREATE_NODES, rows(), "Copying nodes", total)
    made = dict(writer.connection.read(f"MATCH (n:{_LABEL}) RETURN collect([n.{_NUMBER}, elementId(n)])")[0][0])
    ids = {key: made[number] for key, number in numbers.items()}
    return ids, corpus, [[ids[key], sha256] for key, sha256 in hashes.items()]


def _relationships(source: Connection, ids: dict[str, str]) -> Iterator[list[Any]]:
    query = "MATCH (a) RETURN elementId(a), [(a)-[r]->(b) | [elementId(b), type(r), properties(r)]]"
    for start, links in source.records(query):
        for end, *rest in links:
            if start not in ids or end not in ids:
                raise ConflictError("Nodes were added to the graph while it was copied. Run the command again.")
            yield [ids[start], ids[end], *rest]


def _write(writer: Writer, query: str, rows: Iterable[list[Any]], description: str, total: int | None) -> None:
    """In transactions of about equal weight. A long list, such as a row of similarities, weighs as many rows do."""
    batch: list[list[Any]] = []
    weight = 0
    for row in track(rows, description, total):
        batch.append(row)
        own = row[-1].values() if isinstance(row[-1], dict) else ()
        weight += 1 + sum(len(value) for value in own if isinstance(value, list)) // 50
        if weight >= ROWS:
            _halving(writer, query, batch)
            batch, weight = [], 0
    _halving(writer, query, batch)


def _halving(writer: Writer, query: str, rows: list[list[Any]]) -> None:
    try:
        writer.write((query, {"rows": rows}))
    except MemoryShortage:
        if len(rows) < 2:
            raise
        _halving(writer, query, rows[: len(rows) // 2])
        _halving(writer, query, rows[len(rows) // 2 :])
