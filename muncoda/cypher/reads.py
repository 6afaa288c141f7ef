"""Bulk reads of the stored text and layers. Rows come collected, since a record costs far more than a value."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from muncoda.cypher.connection import Connection
from muncoda.cypher.elements import native
from muncoda.cypher.schema import FOLDER, READING
from muncoda.data.columns import MATRIX_ROWS
from muncoda.data.corpus import File, Sentences, Value
from muncoda.runtime.progress import track


class StoredFile(NamedTuple):
    file: File
    document: str | None  # None when `where=` leaves it out
    stems: Iterable[list[str]]  # by sentence
    positions: Sequence[int]


def files(connection: Connection, metadata: Sequence[str]) -> list[StoredFile]:
    """Every file with its sentences, sorted by name."""
    query = """
    MATCH (f:File) WHERE f.sha256 IS NOT NULL
    RETURN properties(f), head([(f)-[link:IN]->(d:Document) WHERE link.offset IS NOT NULL | d.name]),
      [(f)<-[:FROM]-(s:Sentence) WHERE s.position IS NOT NULL | [s.position, s.text, s.page, s.page_label, s.paragraph,
        s.section, s.kind, coalesce(s.stems, [])]]
    """
    found = []
    for own, document, rows in track(connection.records(query), "Reading stored sentences"):
        rows.sort(key=lambda row: row[0])
        positions, *columns, stems = zip(*rows, strict=True) if rows else [()] * 8
        facts = {name: own[name] for name in ("title", "pages", "unread_pages", "language", "warnings") if name in own}
        values = {column: native(own[column]) for column in metadata if isinstance(native(own.get(column)), Value)}
        sentences = Sentences(*map(list, columns))
        facts |= {"reading": own.get(READING, ""), "folder": own.get(FOLDER, "")}
        file = File(own["name"], own["path"], own["sha256"], sentences, metadata=values, **facts)
        found.append(StoredFile(file, document, stems, positions))
    return sorted(found, key=lambda stored: stored.file.name)


def sentence_ids(connection: Connection, names: Sequence[str]) -> dict[str, list[int]]:
    """For each of these files, the ids of its sentences in the order of `files`."""
    query = """
    CYPHER 5 UNWIND $names AS name MATCH (f:File {name: name})
    RETURN name, [(f)<-[:FROM]-(s:Sentence) WHERE s.position IS NOT NULL | [s.position, id(s)]]
    """
    records = connection.records(query, names=names) if names else ()
    return {name: [node for _, node in sorted(rows, key=lambda row: row[0])] for name, rows in records}


def words(connection: Connection) -> list[list[Any]]:
    """Stem, text and spellings of every word, sorted by stem."""
    query = "MATCH (w:Word) WHERE w.count IS NOT NULL RETURN collect([w.stem, w.text, w.spellings])"
    return sorted(connection.read(query)[0][0])


def documents(connection: Connection) -> list[dict[str, Any]]:
    """The properties of every document, sorted by name."""
    query = """
    MATCH (d:Document) WHERE d.layer IS NOT NULL
    RETURN collect([key IN keys(d) WHERE NOT key IN $large | [key, d[key]]])
    """
    found = [{key: native(value) for key, value in row} for row in connection.read(query, large=MATRIX_ROWS)[0][0]]
    return sorted(found, key=lambda document: document["name"])


def word_ids(connection: Connection) -> Sequence[list[Any]]:
    """The stems, and the ids by which `layers` names them."""
    return connection.read("CYPHER 5 MATCH (w:Word) WHERE w.stem IS NOT NULL RETURN collect(w.stem), collect(id(w))")[0]


def layers(connection: Connection, types: Sequence[str]) -> list[Sequence[Any]]:
    """For each of these layers that has edges: its type, and their start ids, end ids, counts, tf and tf-idf.

    Literal types are read through their index. Numeric ids spare the server a look at each end, which halves its
    work; Cypher 5, which later servers keep, is the version that has them.
    """
    query = f"""
    CYPHER 5 MATCH (a)-[r:{"|".join(types)}]->(b)
    RETURN type(r), collect(id(a)), collect(id(b)),
      collect(coalesce(r.count, 0)), collect(coalesce(r.tf, 0.0)), collect(coalesce(r.tfidf, 0.0))
    """
    return list(connection.records(query))


def similarities(connection: Connection, measure: str) -> list[list[Any]]:
    """For each SIMILAR_TO that has this score: two names and the score."""
    query = """
    MATCH (a:Document)-[r:SIMILAR_TO]->(b:Document) WHERE r.shared_sentences IS NOT NULL AND r[$measure] IS NOT NULL
    RETURN collect([a.name, b.name, r[$measure]])
    """
    return connection.read(query, measure=measure)[0][0]


def matrix_rows(connection: Connection, measure: str) -> list[Sequence[Any]]:
    """For each document: its name, and its scores with the documents whose names sort after it."""
    query = "MATCH (d:Document) WHERE d[$row] IS NOT NULL RETURN d.name, d[$row]"
    return list(connection.read(query, row=f"{measure}_row"))
