"""What is stored of each kind of node and relationship, and what analysts have added to it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import pandas as pd

from muncoda.cypher import schema
from muncoda.cypher.connection import Connection
from muncoda.cypher.schema import LAYER, LAYER_PREFIX, OWN, SENTENCE, Kind
from muncoda.cypher.writes import METADATA


def keys_of(kind: Kind) -> list[str]:
    """The columns that tell one element from another."""
    if kind.ends is None:
        return ["key"]
    return ["start", "end", "type"] if kind is LAYER else ["start", "end"]


def stored(connection: Connection, kind: Kind, properties: Sequence[str], metadata: Sequence[str]) -> pd.DataFrame:
    """A row per element: its keys, `id`, whether it is `ours`, whether it has `added` properties, and these."""
    own = [name for name in properties if name != METADATA]
    fields = ["elementId(x)", f"x.{kind.marker} IS NOT NULL", _added("x", kind), *(f"x.{name}" for name in own)]
    columns = _columns(kind, own)
    if kind.ends is None:
        # Grouped, because the driver spends far longer on a record than on a value.
        row = ", ".join([f"x.{kind.key}", *fields, "[column IN $metadata | x[column]]"])
        wanted = f"x.{kind.key} IS :: STRING NOT NULL AND {kind.is_marked('x')}"
        query = f"MATCH (x:{kind.name}) WHERE {wanted} RETURN collect([{row}])"
        frame = pd.DataFrame(
            connection.read(query, metadata=metadata)[0][0], columns=[*columns, METADATA], dtype=object
        )
        frame[METADATA] = frame[METADATA].map(lambda row: dict(zip(metadata, map(native, row), strict=True)))
    else:
        start, end = kind.ends
        keys = [f"a.{start.key}", f"b.{end.key}"]
        if kind is LAYER:
            keys.append("type(x)")
            pattern = f"(a)-[x]->(b:Word) WHERE {_is_layer('x')}"
        else:
            pattern = f"(a)-[x:{kind.name}]->(b:{end.name}) WHERE {kind.is_marked('x')}"
        records = connection.records(f"MATCH (a:{start.name}) RETURN [{pattern} | [{', '.join(keys + fields)}]]")
        frame = pd.DataFrame([row for record in records for row in record[0]], columns=columns, dtype=object)
    return frame.astype({"ours": bool, "added": bool})


def none_stored(kind: Kind) -> pd.DataFrame:
    """As `stored`, of a graph that is known to have no such elements."""
    columns = [*_columns(kind, kind.properties), METADATA]
    return pd.DataFrame(columns=columns, dtype=object).astype({"ours": bool, "added": bool})


def _columns(kind: Kind, properties: Sequence[str]) -> list[str]:
    return [*keys_of(kind), "id", "ours", "added", *properties]


def native(value: Any) -> Any:
    """The driver's dates and times as Python's."""
    return value.to_native() if hasattr(value, "to_native") else value


def annotated_keys(connection: Connection, kind: Kind, keys: list[str], metadata: Sequence[str]) -> set[str]:
    """Those of the nodes that carry an analyst's label, property or relationship."""
    query = f"""
    UNWIND $keys AS own MATCH (n:{kind.name} {{{kind.key}: own}})
    WHERE {kind.is_marked("n")} AND ({_annotated(kind)}) RETURN collect(own)
    """
    return set(connection.read(query, keys=keys, metadata=metadata)[0][0]) if keys else set()


def annotated_sentences(connection: Connection, files: list[str]) -> set[str]:
    """The ids of the sentences of these files that carry an analyst's additions."""
    query = f"""
    UNWIND $files AS name MATCH (:File {{name: name}})<-[:FROM]-(n:Sentence)
    WHERE {_annotated(SENTENCE)} RETURN collect(elementId(n))
    """
    return set(connection.read(query, files=files)[0][0]) if files else set()


def is_our_link(variable: str, node: Kind) -> str:
    """A condition in Cypher on a relationship at a node of this kind."""
    return " OR ".join(_is_of_kind(variable, link) for link in _links_at(node))


def _links_at(node: Kind) -> list[Kind]:
    return [link for link in schema.RELATIONSHIPS if link.ends and node in link.ends]


def _is_layer(variable: str) -> str:
    return f"type({variable}) STARTS WITH '{LAYER_PREFIX}'"


def _added(variable: str, kind: Kind) -> str:
    metadata = " AND NOT key IN $metadata" if kind in (schema.FILE, schema.DOCUMENT) else ""
    return f"any(key IN keys({variable}) WHERE NOT key IN {[OWN, kind.key, *kind.properties]}{metadata})"


def _annotated(kind: Kind) -> str:
    """Additions to our relationships are found with their own rows. But they too keep a score's node in the graph."""
    plain = is_our_link("r", kind)
    if not kind.facts:
        plain = " OR ".join(f"{_is_of_kind('r', link)} AND NOT {_added('r', link)}" for link in _links_at(kind))
    return f"size(labels(n)) > 1 OR {_added('n', kind)} OR EXISTS {{ (n)-[r]-() WHERE NOT ({plain or 'false'}) }}"


def _is_of_kind(variable: str, link: Kind) -> str:
    assert link.ends
    start, end = link.ends
    tests = [
        _is_layer(variable) if link is LAYER else f"type({variable}) = '{link.name}'",
        f"startNode({variable}):{start.name} AND endNode({variable}):{end.name}",
        f"{variable}.{link.marker} IS NOT NULL" if link.marker else f"size(keys({variable})) = 0",
    ]
    return "(" + " AND ".join(tests) + ")"
