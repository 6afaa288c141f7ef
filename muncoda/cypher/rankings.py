"""The top words and pairs, sorted and cut by the server, so that a short table is a quick one."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from muncoda.cypher.connection import Connection
from muncoda.cypher.schema import LAYER_PREFIX, layer_type
from muncoda.data.tables import LAYER_WORD_COLUMNS, WORD_COLUMNS

_ALL = 2**31 - 1


def words(connection: Connection, document: str | None, sort: str, limit: int | None) -> list[list[Any]]:
    """Rows of WORD_COLUMNS, ranked by one of them. A document's count and centralities are those of its USES."""
    source = "(x:Word) WITH x, x AS w" if document is None else "(:Document {name: $document})-[x:USES]->(w:Word)"
    values = {name: f"x.{name}" if name in LAYER_WORD_COLUMNS else f"w.{name}" for name in WORD_COLUMNS}
    values["word"] = "w.text"
    query = f"""
    MATCH {source} WHERE x.count IS NOT NULL
    WITH w, x ORDER BY coalesce({values[sort]}, -1) DESC, w.stem LIMIT $limit
    RETURN collect([{", ".join(values.values())}])
    """
    return connection.read(query, document=document, limit=_most(limit))[0][0]


def pairs(connection: Connection, documents: Sequence[str], sort: str, limit: int | None) -> list[list[Any]]:
    """Rows of document, both stems, both words, count, tf and tf-idf. `sort` is one of the last three."""
    # A literal type is read through its index, and a dynamic one by a scan of the whole store.
    one = f":{layer_type(documents[0])}" if len(documents) == 1 else ""
    query = f"""
    MATCH (a:Word)-[r{one}]->(b:Word) WHERE type(r) STARTS WITH '{LAYER_PREFIX}' AND r.document IN $documents
    WITH a, r, b ORDER BY r.{sort} DESC, r.document, a.stem, b.stem LIMIT $limit
    RETURN collect([r.document, a.stem, b.stem, a.text, b.text, r.count, r.tf, r.tfidf])
    """
    return connection.read(query, documents=documents, limit=_most(limit))[0][0]


def _most(limit: int | None) -> int:
    return _ALL if limit is None else limit
