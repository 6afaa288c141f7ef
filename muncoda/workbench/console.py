"""The Cypher console: the catalog, and a result as a table and as a network."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import pandas as pd
from neo4j.graph import Node, Path, Relationship

from muncoda.cypher.elements import native
from muncoda.cypher.user_queries import Reading
from muncoda.errors import MuncodaError, QueryError
from muncoda.network import Network
from muncoda.scores.multiplex import Multiplex
from muncoda.study import querying, saved_queries
from muncoda.workbench.tables import as_json
from muncoda.workspace import Workspace, copy_of, database_of

MOST_ROWS = 1000
MOST_NODES = 300
MOST_LINKS = 1500
SECONDS = 60
_WARMING_ROUNDS = 8
_CAPTIONS = ("name", "text", "stem")
# A few of each type, the strongest first. A word has a type for each layer, and PROJECTION stands for them all.
_AROUND = """
MATCH (n)-[r]-(other) WHERE elementId(n) = $node AND NOT type(r) STARTS WITH 'DOC_'
WITH n, r, other ORDER BY coalesce(r.similarity, r.max, r.count, r.rate, r.score, r.words, 0) DESC, elementId(r)
WITH n, type(r) AS type, labels(other) AS labels, collect([r, other])[..6] AS strongest
UNWIND strongest AS step RETURN n, step
"""


class Drawing(NamedTuple):
    expanded: Sequence[str]  # the ids of the nodes whose neighbours are added to the network, in turn
    with_scene: bool


def catalog(workspace: Workspace) -> list[dict[str, Any]]:
    """The saved queries and the catalog's. One that cannot be read has the cause as its description."""
    listed, table = [], workspace.queries()
    for name, description in zip(table["name"], table["description"], strict=True):
        row = {"name": name, "description": description}
        try:
            query, _ = saved_queries.find(workspace.folder, name)
        except MuncodaError:
            listed.append({**row, "parameters": [], "cypher": ""})
            continue
        free = [{"name": own, "type": "text", "required": True} for own in saved_queries.undeclared(query)]
        listed.append({**row, "parameters": [*map(vars, query.parameters), *free], "cypher": query.cypher})
    return listed


def run(
    workspace: Workspace, query: str, parameters: Mapping[str, Any], write: bool, drawing: Drawing
) -> dict[str, Any]:
    """A named query may have a scene, which is a second query for its network."""
    connection, folder = database_of(workspace).connect(), workspace.folder
    reading = Reading(MOST_ROWS + 1, None if write else SECONDS, with_elements=True)

    def ask(text: str, values: Mapping[str, Any], may_write: bool = False) -> pd.DataFrame:
        return querying.run_query(copy_of(workspace), text, values, may_write, reading)

    if len(drawing.expanded) > MOST_NODES:
        raise QueryError(f"At most {MOST_NODES} nodes can be expanded.")
    table = drawn = ask(query, parameters, write)
    cypher, has_scene = query, False
    if querying.is_name(query):
        cypher = querying.query_text(connection, folder, query, parameters)
        has_scene = bool(saved_queries.find(folder, query)[0].scene)
        if has_scene and drawing.with_scene:
            drawn = ask(querying.query_text(connection, folder, query, parameters, as_scene=True), {})
    picture = _Picture()
    picture.add(drawn.to_numpy(object).flat)
    for node in drawing.expanded:
        picture.add(ask(_AROUND, {"node": node}).to_numpy(object).flat)
    shown = table.head(MOST_ROWS).astype(object).map(_cell)
    shown.attrs["notes"] = list(table.attrs.get("notes", []))
    if len(table) > MOST_ROWS:
        shown.attrs["notes"].append(f"These are the first {MOST_ROWS:,} rows. Narrow the query, or add SKIP and LIMIT.")
    return as_json(shown) | {"cypher": cypher, "has_scene": has_scene, "network": picture.as_json()}


def warm(workspace: Workspace, multiplex: Multiplex) -> None:
    """A Neo4j that has just started takes seconds over its first queries."""
    with suppress(MuncodaError):
        for word in Network(multiplex).words(limit=_WARMING_ROUNDS)["word"]:
            run(workspace, "word-users", {"word": word, "limit": 100}, False, Drawing([], True))


class _Picture:
    def __init__(self) -> None:
        self._nodes: dict[str, Node] = {}
        self._links: dict[str, Relationship] = {}
        self._is_cut = False

    def add(self, values: Iterable[Any]) -> None:
        for element in _elements(values):
            ends = [element] if isinstance(element, Node) else [node for node in element.nodes if node is not None]
            new = {node.element_id for node in ends} - self._nodes.keys()
            if len(self._nodes) + len(new) > MOST_NODES or len(self._links) >= MOST_LINKS:
                self._is_cut = True
                continue
            # A relationship's ends are bare unless the query returned them too.
            self._nodes |= {node.element_id: node for node in ends if node.labels or node.element_id in new}
            if isinstance(element, Relationship):
                self._links[element.element_id] = element

    def as_json(self) -> dict[str, Any]:
        numbers = {node: number for number, node in enumerate(self._nodes)}
        ends = [[numbers[node.element_id] for node in link.nodes if node is not None] for link in self._links.values()]
        nodes = [
            {"id": key, "kind": min(node.labels, default=""), "caption": _caption(node), "x": x, "y": y}
            | {"properties": _cell(dict(node))}
            for (key, node), (x, y) in zip(self._nodes.items(), _layout(len(numbers), ends), strict=True)
        ]
        links = [{"ends": own, "type": link.type} for own, link in zip(ends, self._links.values(), strict=True)]
        return {"nodes": nodes, "links": links, "cut": self._is_cut}


def _elements(values: Iterable[Any]) -> Iterator[Node | Relationship]:
    for value in values:
        if isinstance(value, Node | Relationship):
            yield value
        elif isinstance(value, Path):
            yield from value.nodes
            yield from value.relationships
        elif isinstance(value, list | dict):
            yield from _elements(value.values() if isinstance(value, dict) else value)


def _layout(count: int, links: list[list[int]]) -> list[list[float]]:
    import igraph

    return igraph.Graph(count, links).simplify().layout_kamada_kawai().coords if count else []


def _caption(node: Node) -> str:
    return str(next((node[name] for name in _CAPTIONS if name in node), min(node.labels, default="node")))


def _cell(value: Any) -> Any:
    """A value for JSON. An element is written as in Cypher, with only its caption."""
    if isinstance(value, Node):
        return f"({''.join(f':{label}' for label in sorted(value.labels))} {_caption(value)})"
    if isinstance(value, Relationship):
        return f"[:{value.type}]"
    if isinstance(value, Path):
        steps = zip(value.relationships, value.nodes[1:], strict=True)
        return "-".join(map(_cell, [value.start_node, *(part for step in steps for part in step)]))
    if isinstance(value, dict):
        return {key: _cell(item) for key, item in value.items()}
    if isinstance(value, list):
        return list(map(_cell, value))
    if value is None or value is pd.NA or (isinstance(value, float) and math.isnan(value)):
        return None
    is_plain = isinstance(value, str | int) or (isinstance(value, float) and math.isfinite(value))
    return value if is_plain else str(native(value))
