"""What analysts added, read from the elements that carry it, and the statements that put it on other elements."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from muncoda.cypher.connection import Connection, Statement
from muncoda.cypher.elements import is_our_link
from muncoda.cypher.schema import WORD, Kind


class WordAdditions(NamedTuple):
    id: int
    labels: list[str]
    properties: dict[str, Any]


class Link(NamedTuple):
    """A relationship of an analyst's. An end is the id of a node, and its stem if it is a Word."""

    id: int
    type: str
    start: tuple[int, str | None]
    end: tuple[int, str | None]
    properties: dict[str, Any]


def word_additions(connection: Connection, stems: Sequence[str]) -> tuple[dict[str, WordAdditions], list[Link]]:
    """The labels and properties on those of the Words that have any, and the analysts' relationships at all of them."""
    query = f"""
    CYPHER 5 UNWIND $stems AS stem MATCH (n:Word {{stem: stem}})
    WITH stem, n, [label IN labels(n) WHERE label <> 'Word'] AS labels,
      [key IN keys(n) WHERE NOT key IN $ours | [key, n[key]]] AS properties,
      [(n)-[r]-() WHERE NOT ({is_our_link("r", WORD)}) | r] AS links
    WHERE size(labels) + size(properties) + size(links) > 0
    RETURN stem, id(n), labels, properties, [r IN links | [id(r), type(r), properties(r),
      [end IN [startNode(r), endNode(r)] | [id(end), CASE WHEN end:Word THEN toStringOrNull(end.stem) END]]]]
    """
    words, links = {}, {}
    for stem, node, labels, properties, own in connection.read(query, stems=stems, ours=[WORD.key, *WORD.properties]):
        words[stem] = WordAdditions(node, labels, dict(properties))
        for link, name, values, (start, end) in own:
            links[link] = Link(link, name, tuple(start), tuple(end), values)
    return words, list(links.values())


def link_properties(connection: Connection, ids: Sequence[int]) -> dict[int, dict[str, Any]]:
    query = "CYPHER 5 UNWIND $ids AS id MATCH ()-[r]->() WHERE id(r) = id RETURN id, properties(r)"
    return dict(map(tuple, connection.read(query, ids=ids))) if ids else {}


def delete_links(ids: Sequence[int]) -> Statement:
    return "CYPHER 5 UNWIND $ids AS id MATCH ()-[r]->() WHERE id(r) = id DELETE r", {"ids": ids}


def rename(kind: Kind, names: Mapping[str, str]) -> list[Statement]:
    """Old names to new. A node that has a new name and keeps it is deleted; two nodes may swap their names."""
    node = f"(n:{kind.name} {{name: name}})"
    displaced = {"names": sorted(set(names.values()) - names.keys())}
    return [
        (f"UNWIND $names AS name MATCH {node}<-[:FROM]-(s:Sentence) DETACH DELETE s", displaced),
        (f"UNWIND $names AS name MATCH {node} DETACH DELETE n", displaced),
        (
            f"UNWIND keys($names) AS name MATCH {node} WITH collect([n, $names[name]]) AS rows"
            " FOREACH (n IN [row IN rows | row[0]] | REMOVE n.name)"
            " WITH rows UNWIND rows AS row WITH row[0] AS n, row[1] AS name SET n.name = name",
            {"names": names},
        ),
    ]


def strip_words(words: Sequence[WordAdditions]) -> Statement:
    rows = [[word.id, word.labels, dict.fromkeys(word.properties)] for word in words]
    query = "CYPHER 5 UNWIND $rows AS row MATCH (n) WHERE id(n) = row[0] REMOVE n:$(row[1]) SET n += row[2]"
    return query, {"rows": rows}


def merge_words(words: Sequence[tuple[str, Sequence[str], Mapping[str, Any]]]) -> Statement:
    """Rows of stem, labels and properties."""
    return "UNWIND $rows AS row MERGE (n:Word {stem: row[0]}) SET n:$(row[1]), n += row[2]", {"rows": words}


def create_our_links(kind: Kind, links: Sequence[tuple[str, str, str, Mapping[str, Any]]]) -> Statement:
    """Rows of the two ends' keys, the type and the properties."""
    assert kind.ends
    start, end = kind.ends
    query = f"""
    UNWIND $rows AS row
    MATCH (a:{start.name} {{{start.key}: row[0]}}) WHERE {start.is_marked("a")}
    MATCH (b:{end.name} {{{end.key}: row[1]}}) WHERE {end.is_marked("b")}
    CREATE (a)-[r:$(row[2])]->(b) SET r = row[3]
    """
    return query, {"rows": links}


def create_links(links: Sequence[Link]) -> Statement:
    """An end with a stem is found by it, and any other by its id."""
    query = """
    CYPHER 5 UNWIND $rows AS row
    WITH row, [end IN row[0] | head(COLLECT {
      MATCH (n:Word {stem: end[1]}) RETURN n UNION ALL MATCH (n) WHERE end[1] IS NULL AND id(n) = end[0] RETURN n
    })] AS ends
    WITH row, ends[0] AS a, ends[1] AS b WHERE a IS NOT NULL AND b IS NOT NULL
    CREATE (a)-[r:$(row[1])]->(b) SET r = row[2]
    """
    return query, {"rows": [[[link.start, link.end], link.type, link.properties] for link in links]}
