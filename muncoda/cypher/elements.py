"""What is stored of each kind of node and relationship, and what analysts have added to it.

Ids are the numeric ones of Cypher 5, which later servers keep. They cost far less than element ids.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from typing import Any

import numpy as np
import pandas as pd

from muncoda.cypher import schema
from muncoda.cypher.connection import Connection
from muncoda.cypher.schema import LAYER, LAYER_PREFIX, OWN, SENTENCE, Kind
from muncoda.cypher.writes import METADATA

_BATCHES = 32


def keys_of(kind: Kind) -> list[str]:
    """The columns that tell one element from another."""
    if kind.ends is None:
        return ["key"]
    return ["start", "end", "type"] if kind is LAYER else ["start", "end"]


def stored(connection: Connection, kind: Kind, metadata: Sequence[str] = ()) -> pd.DataFrame:
    """A row per element: its keys, its properties, its `id`, whether it is `ours`, and whether it has `added` ones."""
    names = [*kind.properties, *([kind.key] if kind.key else []), *([OWN] if kind.marker == OWN else [])]
    fields = {name: f"x.{name}" for name in names} | {"id": "id(x)", "size": "size(keys(x))"}
    if kind.ends is None:
        frame = _nodes(connection, kind, fields, metadata)
    else:
        frame = _relationships(connection, kind, fields)
    is_set = frame[names].notna()
    frame = frame.assign(ours=is_set[kind.marker], added=frame["size"].astype(int) > is_set.sum(axis=1))
    return frame.rename(columns={kind.key: "key"})


def none_stored(kind: Kind) -> pd.DataFrame:
    """As `stored`, of a graph that is known to have no such elements."""
    columns = [*keys_of(kind), "id", "ours", "added", *kind.properties, METADATA]
    return pd.DataFrame(columns=columns, dtype=object).astype({"ours": bool, "added": bool})


def _nodes(connection: Connection, kind: Kind, fields: Mapping[str, str], metadata: Sequence[str]) -> pd.DataFrame:
    size = "size([key IN keys(x) WHERE NOT key IN $metadata])" if metadata else fields["size"]
    fields = {**fields, "size": size, METADATA: "[column IN $metadata | x[column]]"}
    query = f"""
    CYPHER 5 MATCH (x:{kind.name}) WHERE x.{kind.key} IS :: STRING NOT NULL AND {kind.is_marked("x")}
    WITH collect(x) AS found RETURN {_in_columns(fields)}
    """
    frame = _frame(connection.records(query, metadata=metadata), list(fields))
    frame[METADATA] = frame[METADATA].map(lambda row: dict(zip(metadata, map(native, row), strict=True)))
    return frame


def _relationships(connection: Connection, kind: Kind, fields: Mapping[str, str]) -> pd.DataFrame:
    """They come in batches by their start, so that the server never holds them all."""
    assert kind.ends
    keys = {end: _keys_by_id(connection, end) for end in set(kind.ends)}
    starts = keys[kind.ends[0]].index.tolist()
    if kind is LAYER:
        pattern, fields = f"[x]->(b) WHERE id(a) = start AND {_is_layer('x')}", {**fields, "type": "type(x)"}
    else:
        pattern = f"[x:{kind.name}]->(b) WHERE id(a) = start AND {kind.is_marked('x')}"
    query = f"""
    CYPHER 5 UNWIND $batches AS starts
    CALL (starts) {{
      UNWIND starts AS start MATCH (a)-{pattern}
      RETURN collect(x) AS found, collect(start) AS firsts, collect(id(b)) AS seconds
    }}
    RETURN firsts, seconds, {_in_columns(fields)}
    """
    batches = [starts[first::_BATCHES] for first in range(min(_BATCHES, len(starts)))]
    frame = _frame(connection.records(query, batches=batches), ["start", "end", *fields])
    frame = frame.astype({"start": np.int64, "end": np.int64})
    frame = frame[frame["end"].isin(keys[kind.ends[1]].index)]
    for column, end in zip(("start", "end"), kind.ends, strict=True):
        frame[column] = keys[end].loc[frame[column]].set_axis(frame.index)
    return frame


def _keys_by_id(connection: Connection, kind: Kind) -> pd.Series:
    """Of all nodes with the label. One whose key is no text has None."""
    query = f"""
    CYPHER 5 MATCH (x:{kind.name}) WITH collect(x) AS found
    RETURN [x IN found | id(x)], [x IN found | CASE WHEN x.{kind.key} IS :: STRING THEN x.{kind.key} END]
    """
    ids, keys = connection.read(query)[0]
    return pd.Series(np.array(keys, object), np.array(ids, np.int64), dtype=object)


def _in_columns(fields: Mapping[str, str]) -> str:
    """A list for each field, because the driver spends far longer on a row than on a value."""
    return ", ".join(f"[x IN found | {field}]" for field in fields.values())


def _frame(records: Iterable[Sequence[list[Any]]], names: Sequence[str]) -> pd.DataFrame:
    parts = list(records)
    columns = {name: list(chain.from_iterable(part[place] for part in parts)) for place, name in enumerate(names)}
    return pd.DataFrame({name: pd.Series(own, dtype=object) for name, own in columns.items()}, copy=False)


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


def annotated_sentences(connection: Connection, files: list[str]) -> set[int]:
    """The ids of the sentences of these files that carry an analyst's additions."""
    query = f"""
    CYPHER 5 UNWIND $files AS name MATCH (:File {{name: name}})<-[:FROM]-(n:Sentence)
    WHERE {_annotated(SENTENCE)} RETURN collect(id(n))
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
