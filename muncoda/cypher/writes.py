"""Bulk writes. Values travel as parameters, in columns; so do metadata names, as the keys of maps."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import closing
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd

from muncoda.cypher.connection import MemoryShortage, Statement
from muncoda.cypher.schema import FILE, LAYER, OWN, SENTENCE, Kind
from muncoda.cypher.write_lock import Writer
from muncoda.data.columns import MATRIX_ROWS
from muncoda.runtime import parallel
from muncoda.runtime.progress import track

ROWS = 25_000  # in one transaction
LANES = 2  # transactions that write at once; the driver tries again after the rare deadlock
METADATA = "metadata"  # a column of maps


def values(column: pd.Series) -> list[Any]:
    """A column as Python values, with None for what is missing."""
    return column.astype(object).where(column.notna(), None).tolist() if column.hasnans else column.tolist()


def create(writer: Writer, kind: Kind, rows: pd.DataFrame) -> None:
    """Nodes by their `key`, or relationships by `start` and `end`, and for a layer `type`."""
    _in_batches(writer, rows, lambda batch: [_creation(kind, batch)], f"Writing {_title(kind)}", lanes=LANES)


def update(writer: Writer, kind: Kind, rows: pd.DataFrame) -> None:
    """Set the columns on the elements with these `id`s. A missing value removes the property."""

    def statement(batch: pd.DataFrame) -> list[Statement]:
        settings = ", ".join(
            f"x += ${name}[i]" if name == METADATA else f"x.{name} = ${name}[i]" for name in batch if name != "id"
        )
        return [(f"{_each_id(kind)} SET {settings}", {name: values(batch[name]) for name in batch.columns})]

    _in_batches(writer, rows, statement, f"Updating {_title(kind)}", lanes=LANES)


def delete(writer: Writer, kind: Kind, rows: pd.DataFrame) -> None:
    query = f"{_each_id(kind)} {'DELETE' if kind.ends else 'DETACH DELETE'} x"
    _in_batches(writer, rows, lambda batch: [(query, {"id": values(batch["id"])})], f"Removing {_title(kind)}")


def delete_files(writer: Writer, names: Iterable[str]) -> None:
    for name in names:
        writer.write(
            (_DELETE_SENTENCES, {"names": [name], "kept": []}),
            ("MATCH (f:File {name: $name}) DETACH DELETE f", {"name": name}),
        )


def store_texts(writer: Writer, files: pd.DataFrame, sentences: Callable[[str], Mapping[str, list[Any]]]) -> None:
    """Files with their sentences, in the place of any earlier ones. A file is one transaction's work: whole or absent.

    The rows have `key`, `size` (the number of sentences), a File's properties, and `kept`: by position, the ids of
    the earlier Sentence nodes that are to stay there.
    """

    def statements(batch: pd.DataFrame) -> list[Statement]:
        names = values(batch["key"])
        facts = [dict(zip(FILE.facts, row, strict=True)) for row in _rows(batch, FILE.facts)]
        texts = [
            {"name": name, "facts": own | more, "kept": list(kept), **sentences(name)}
            for name, own, more, kept in zip(names, facts, batch[METADATA], batch["kept"], strict=True)
        ]
        staying = {
            node: {fact: text[fact][position] for fact in SENTENCE.facts}
            for text, kept in zip(texts, batch["kept"], strict=True)
            for position, node in kept.items()
        }
        return [
            (_DELETE_SENTENCES, {"names": names, "kept": list(staying)}),
            (_UPDATE_SENTENCES, {"rows": list(staying.items())}),
            (_CREATE_TEXTS, {"files": texts}),
        ]

    _in_batches(writer, files, statements, "Writing sentences", files["size"].to_numpy())


_DELETE_SENTENCES = """
CYPHER 5 UNWIND $names AS name MATCH (:File {name: name})<-[:FROM]-(s:Sentence)
WHERE s.position IS NOT NULL AND NOT id(s) IN $kept DETACH DELETE s
"""
_UPDATE_SENTENCES = "CYPHER 5 UNWIND $rows AS row MATCH (s) WHERE id(s) = row[0] SET s += row[1]"
_CREATE_TEXTS = f"""
UNWIND $files AS file
MERGE (f:File {{name: file.name}}) SET f += file.facts
WITH f, file.kept AS kept, {", ".join(f"file.{name} AS {name}" for name in SENTENCE.facts)}
UNWIND [i IN range(0, size(text) - 1) WHERE NOT i IN kept] AS i
CREATE (:Sentence {{{", ".join(f"{name}: {name}[i]" for name in SENTENCE.facts)}}})-[:FROM]->(f)
"""


def _rows(batch: pd.DataFrame, columns: Sequence[str]) -> Iterable[tuple[Any, ...]]:
    return zip(*(values(batch[name]) for name in columns), strict=True)


def _title(kind: Kind) -> str:
    return "layers" if kind is LAYER else kind.name


def _each_id(kind: Kind) -> str:
    element = "()-[x]->()" if kind.ends else "(x)"
    return f"CYPHER 5 UNWIND range(0, size($id) - 1) AS i MATCH {element} WHERE id(x) = $id[i]"


def _creation(kind: Kind, batch: pd.DataFrame) -> Statement:
    parameters = {name: values(batch[name]) for name in kind.properties if name in batch}
    assignments = [f"{name}: ${name}[i]" for name in parameters]
    if kind.marker == OWN:
        assignments.append(f"{OWN}: true")
    properties = ", ".join(assignments)
    if kind.ends is None:
        more = f" SET x += ${METADATA}[i]" if METADATA in batch else ""
        parameters |= {name: values(batch[name]) for name in ("key", METADATA) if name in batch}
        return (
            f"UNWIND range(0, size($key) - 1) AS i CREATE (x:{kind.name} {{{kind.key}: $key[i], {properties}}}){more}",
            parameters,
        )

    # Each end is looked up once and then taken from a list, which is several times quicker than a seek for each row.
    for end in ("start", "end", "type"):
        if end in batch:
            numbers, keys = pd.factorize(batch[end])
            parameters |= {end: numbers.tolist(), f"{end}s": keys.tolist()}
    starts, ends = (
        f"COLLECT {{ UNWIND range(0, size(${keys}) - 1) AS k MATCH (n:{node.name} {{{node.key}: ${keys}[k]}})"
        f" WHERE {node.is_marked('n')} RETURN n ORDER BY k }} AS {keys}"
        for keys, node in zip(("starts", "ends"), kind.ends, strict=True)
    )
    # If another tool has deleted a node meanwhile, the lists are short, and would join the wrong words.
    # Cypher cannot raise an error, but a range with a step of 0 fails.
    query = f"""
    WITH {starts}, {ends}
    WITH starts, ends, CASE WHEN size(starts) = size($starts) AND size(ends) = size($ends) THEN 1 ELSE 0 END AS step
    UNWIND range(0, size($start) - 1, step) AS i
    WITH i, starts[$start[i]] AS a, ends[$end[i]] AS b
    CREATE (a)-[:{"$($types[$type[i]])" if kind is LAYER else kind.name} {{{properties}}}]->(b)
    """
    return query, parameters


def _in_batches(
    writer: Writer,
    rows: pd.DataFrame,
    statements: Callable[[pd.DataFrame], list[Statement]],
    description: str,
    sizes: np.ndarray | None = None,
    lanes: int = 1,
) -> None:
    """Each batch is a transaction, and `lanes` of them run at once."""
    if rows.empty:
        return
    if sizes is None:
        # A row of the similarity matrix weighs as much as many plain rows.
        lists = [name for name in rows.columns.intersection(list(MATRIX_ROWS)) if rows[name].notna().any()]
        sizes = np.full(len(rows), 1 + len(lists) * len(rows) // 50)

    def write(batch: pd.DataFrame) -> None:
        try:
            writer.write(*statements(batch))
        except MemoryShortage:
            if len(batch) == 1:
                raise
            write(batch[: len(batch) // 2])
            write(batch[len(batch) // 2 :])

    starts = np.unique((np.cumsum(sizes) - 1) // ROWS, return_index=True)[1].tolist()
    batches = (rows[start:stop] for start, stop in pairwise([*starts, len(rows)]))
    # Closing the generator waits for its threads, also when Ctrl-C strikes outside it.
    with parallel.using(jobs=min(lanes, parallel.jobs())), closing(parallel.threads(write, batches)) as written:
        for _ in track(written, description, len(starts)):
            pass
