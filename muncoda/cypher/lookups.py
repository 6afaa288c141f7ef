"""Small reads that find what a typed name means."""

from __future__ import annotations

from typing import Any

from muncoda.cypher.connection import Connection
from muncoda.cypher.elements import native


def has_word(connection: Connection, text: str) -> bool:
    return bool(connection.read("MATCH (w:Word {text: $text}) WHERE w.count IS NOT NULL RETURN 1 LIMIT 1", text=text))


def has_document(connection: Connection, name: str) -> bool:
    return bool(connection.read("MATCH (d:Document {name: $name}) WHERE d.layer IS NOT NULL RETURN 1", name=name))


def document_names(connection: Connection) -> list[str]:
    return sorted(connection.read("MATCH (d:Document) WHERE d.layer IS NOT NULL RETURN collect(d.name)")[0][0])


def document_properties(connection: Connection) -> list[str]:
    return sorted(connection.read("MATCH (d:Document) UNWIND keys(d) AS key RETURN collect(DISTINCT key)")[0][0])


def document_values(connection: Connection, column: str) -> dict[str, Any]:
    """The values of a property, by the text that Cypher makes of each."""
    query = """
    MATCH (d:Document) WITH DISTINCT toStringOrNull(d[$column]) AS text, d[$column] AS value
    WHERE text IS NOT NULL RETURN text, value ORDER BY text
    """
    return {text: native(value) for text, value in connection.read(query, column=column)}
