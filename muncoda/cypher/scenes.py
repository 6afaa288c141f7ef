"""The catalog as Bloom runs it: search phrases and scene actions, which return nodes and relationships."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from muncoda.cypher import catalog
from muncoda.cypher.catalog import Parameter, Query
from muncoda.cypher.schema import DOCUMENT, WORD

SHOWN_BY = {"word": (WORD.name, "text"), "document": (DOCUMENT.name, "name")}
_MOST_PICKED = 5  # an action runs its query once for each, and Bloom takes 10,000 records at most


class Phrase(NamedTuple):
    text: str
    description: str
    parameters: list[Parameter]
    cypher: str


class Action(NamedTuple):
    name: str
    label: str | None  # of the nodes that it takes; None for the edges between words
    cypher: str


def phrases() -> Iterator[Phrase]:
    for query in catalog.queries().values():
        if query.phrase:
            typed = [own for own in query.parameters if f"${own.name}" in query.phrase.split()]
            yield Phrase(query.phrase, query.description, typed, _scene(query, {p.name: f"${p.name}" for p in typed}))


def actions() -> Iterator[Action]:
    """The selected nodes, one or two at a time, stand for the parameters that a query needs."""
    for query in catalog.queries().values():
        if not query.action:
            continue
        needed = [own for own in query.parameters if own.required]
        label, key = SHOWN_BY[needed[0].type]
        selected = f"MATCH (n:{label}) WHERE elementId(n) IN $nodes"
        if len(needed) == 1:
            yield Action(query.action, label, _for_each(query, needed, selected, [f"n.{key}"]))
            continue
        two = f"{selected}\nMATCH (m:{label}) WHERE elementId(m) IN $nodes AND n.{key} < m.{key}"
        yield Action(query.action, label, _for_each(query, needed, two, [f"n.{key}", f"m.{key}"]))
        if label == WORD.name:
            edge = "MATCH (n:Word)-[edge]->(m:Word) WHERE elementId(edge) IN $relationships"
            yield Action(f"{query.action} (edge)", None, _for_each(query, needed, edge, ["n.text", "m.text"]))


def _for_each(query: Query, needed: list[Parameter], selection: str, values: list[str]) -> str:
    variables = {own.name: f"picked_{own.name}" for own in needed}
    names = ", ".join(variables.values())
    bound = ", ".join(f"{value} AS {name}" for value, name in zip(values, variables.values(), strict=True))
    body = _scene(query, variables)
    return (
        f"{selection}\nWITH DISTINCT {bound} ORDER BY {names} LIMIT {_MOST_PICKED}\n"
        f"CALL ({names}) {{\n{body}\n}}\nRETURN {', '.join(_columns(body))}"
    )


def _scene(query: Query, given: Mapping[str, str]) -> str:
    """Parameters that are not given take their defaults."""
    defaults = {own.name: own.default for own in query.parameters if own.name not in given}
    cypher = catalog.with_values(query.scene_cypher, defaults)
    return catalog.filled(cypher, given)


def _columns(scene: str) -> list[str]:
    return [item.split()[-1] for item in scene.rpartition("RETURN ")[2].split(",")]
