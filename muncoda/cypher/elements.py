"""What is stored of each kind of node and relationship, and what analysts have added to it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import pandas as pd

from muncoda.cypher.connection import Connection
from muncoda.cypher.schema import FILE, LAYER, LAYER_PREFIX, RELATIONSHIPS, SENTENCE, Kind
from muncoda.cypher.writes import METADATA


def keys_of(kind: Kind) -> list[str]:
    """The columns that tell one element from another."""
    return ["key"] if kind.ends is None else ["start", "end", "type"] if kind is LAYER else ["start", "end"]


def stored(connection: Connection, kind: Kind, properties: Sequence[str], metadata: Sequence[str]) -> pd.DataFrame:
    """A row per element: its keys, `id`, whether it is `ours`, whether it has `added` properties, and these."""
    own = [name for name in properties if name != METADATA]
    fields = ["elementId(x)", f"x.{kind.marker} IS NOT NULL", _added("x", kind), *(f"x.{name}" for name in own)]
    columns = [*keys_of(kind), "id", "ours", "added", *own]
    if kind.ends is None:
        # Grouped, because the driver spends far longer on a record than on a value.
        row = ", ".join([f"x.{kind.key}", *fields, "[column IN $metadata | x[column]]"])
        query = f"MATCH (x:{kind.name}) WHERE x.{kind.key} IS :: STRING NOT NULL RETURN collect([{row}])"
        frame = pd.DataFrame(
            connection.read(query, metadata=metadata)[0][0], columns=[*columns, METADATA], dtype=object
        )
        frame[METADATA] = frame[METADATA].map(lambda row: dict(zip(metadata, map(native, row), strict=True)))
    else:
        start, end = kind.ends
        row = ", ".join([f"a.{start.key}", f"b.{end.key}", *["type(x)"] * (kind is LAYER), *fields])
        pattern = (
            f"(a)-[x]->(b:Word) WHERE {_is_layer('x')}" if kind is LAYER else f"(a)-[x:{kind.name}]->(b:{end.name})"
        )
        records = connection.records(f"MATCH (a:{start.name}) RETURN [{pattern} | [{row}]]")
        frame = pd.DataFrame([row for record in records for row in record[0]], columns=columns, dtype=object)
    return frame.astype({"ours": bool, "added": bool})


def native(value: Any) -> Any:
    """The driver's dates and times as Python's."""
    return value.to_native() if hasattr(value, "to_native") else value


def annotated_nodes(connection: Connection, kind: Kind, ids: list[str], metadata: Sequence[str]) -> set[str]:
    """Those of the nodes that carry an analyst's label, property or relationship."""
    query = f"UNWIND $ids AS id MATCH (n) WHERE elementId(n) = id AND ({_annotated(kind)}) RETURN id"
    return {record[0] for record in connection.read(query, ids=ids, metadata=metadata)} if ids else set()


def annotated_sentences(connection: Connection, files: list[str]) -> dict[str, int]:
    """For each of these files that has any, the number of its sentences that carry an analyst's additions."""
    query = f"""
    UNWIND $files AS name MATCH (:{FILE.name} {{name: name}})<-[:FROM]-(n:Sentence)
    WHERE {_annotated(SENTENCE)} RETURN name, count(n)
    """
    return dict(map(tuple, connection.read(query, files=files))) if files else {}


def properties_in_use(connection: Connection, names: Sequence[str]) -> list[str]:
    """Those of the names that a File or a Document has as a property."""
    query = "UNWIND $names AS name WITH name WHERE EXISTS { (n:File|Document) WHERE n[name] IS NOT NULL } RETURN name"
    return [record[0] for record in connection.read(query, names=names)] if names else []


def _is_layer(variable: str) -> str:
    return f"type({variable}) STARTS WITH '{LAYER_PREFIX}'"


def _added(variable: str, kind: Kind) -> str:
    metadata = " AND NOT key IN $metadata" if kind.key == "name" else ""
    return f"any(key IN keys({variable}) WHERE NOT key IN {[kind.key, *kind.properties]}{metadata})"


def _annotated(kind: Kind) -> str:
    ours = " OR ".join(_is_ours(link) for link in RELATIONSHIPS if link.ends and kind in link.ends)
    return f"size(labels(n)) > 1 OR {_added('n', kind)} OR EXISTS {{ (n)-[r]-() WHERE NOT ({ours}) }}"


def _is_ours(link: Kind) -> str:
    """Whether r is of this kind. Properties added to it are found with the kind's own rows."""
    assert link.ends
    start, end = link.ends
    tests = [
        _is_layer("r") if link is LAYER else f"type(r) = '{link.name}'",
        f"startNode(r):{start.name} AND endNode(r):{end.name}",
        f"r.{link.marker} IS NOT NULL" if link.marker else "size(keys(r)) = 0",
    ]
    return "(" + " AND ".join(tests) + ")"
