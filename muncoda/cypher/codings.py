"""Topics, the documents that cover them, and the verdicts on their sentences.

To a load, a verdict is an analyst's addition to its Sentence: it stays, follows the text, and is named before it is
dropped. COVERS is a score, which goes when the documents or the layers change.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from muncoda.cypher.connection import Connection, Statement
from muncoda.cypher.schema import COVERS_TOPIC, OWN
from muncoda.data.codebook import Topic, Verdict, sentence_id, topic_key

_TOPIC = f"(t:Topic {{{OWN}: true}})"
_COVERS = f"[c:COVERS {{{OWN}: true}}]"
_VERDICT = f"[v:VERDICT {{{OWN}: true}}]"


class Cover(NamedTuple):
    """A document that states a topic, or likely treats it."""

    document: str
    status: str
    score: float
    sentences: int
    numbers: tuple[int, ...]  # of those sentences within the document, as in USES.sentences


class CodedTopic(NamedTuple):
    topic: Topic
    by_meaning: bool
    covers: frozenset[Cover]


def read_coded_topics(connection: Connection) -> dict[str, CodedTopic]:
    """By `topic_key`."""
    query = f"""
    MATCH {_TOPIC} WHERE t.name IS :: STRING NOT NULL
    RETURN t.name, t.terms, t.exclusions, t.description, t.by_meaning, [(d:Document)-{_COVERS}->(t)
      WHERE c.status IS NOT NULL | [d.name, c.status, c.score, c.sentences, c.numbers]] ORDER BY t.name
    """
    found = {}
    for name, terms, exclusions, description, by_meaning, covers in connection.read(query):
        topic = Topic(name, tuple(terms or ()), tuple(exclusions or ()), description or "")
        own = frozenset(Cover._make([*row[:-1], tuple(row[-1] or ())]) for row in covers)
        found[topic_key(name)] = CodedTopic(topic, bool(by_meaning), own)
    return found


def read_verdicts(connection: Connection) -> tuple[Verdict, ...]:
    query = f"""
    MATCH (f:File)<-[:FROM]-(s:Sentence)-{_VERDICT}->{_TOPIC} WHERE v.accepted IS :: BOOLEAN NOT NULL
    RETURN t.name, f.name, s.text, v.accepted ORDER BY t.name, f.name, s.position
    """
    rows = connection.read(query)
    return tuple(Verdict(topic, sentence_id(file, text), accepted) for topic, file, text, accepted in rows)


def topic_statements(coded: CodedTopic, stored_name: str) -> list[Statement]:
    """The topic takes the place of the one called `stored_name`. A COVERS with an analyst's additions keeps them."""
    topic = coded.topic
    properties = vars(topic) | {"description": topic.description or None, "by_meaning": coded.by_meaning}
    ours = list(COVERS_TOPIC.properties)
    covered = f"MATCH (:Document)-{_COVERS}->{_TOPIC} WHERE t.name = $name"
    return [
        (f"MERGE (t:Topic {{name: $name, {OWN}: true}}) SET t += $own", {"name": stored_name, "own": properties}),
        (f"{covered} SET c += $none", {"name": topic.name, "none": dict.fromkeys(ours)}),
        (
            f"MATCH {_TOPIC} WHERE t.name = $name UNWIND $rows AS row MATCH (d:Document {{name: row.document}})"
            f" MERGE (d)-{_COVERS}->(t) SET {', '.join(f'c.{name} = row.{name}' for name in ours)}",
            {"name": topic.name, "rows": [cover._asdict() for cover in sorted(coded.covers)]},
        ),
        (f"{covered} AND size(keys(c)) = 1 DELETE c", {"name": topic.name}),
    ]


def verdict_statements(rows: Iterable[tuple[str, str, str, bool | None]]) -> Sequence[Statement]:
    """Rows of a topic's name, a file's name, a sentence's text, and whether it is accepted (None: undo)."""
    each = f"""
    UNWIND $rows AS row MATCH {_TOPIC} WHERE t.name = row[0]
    MATCH (:File {{name: row[1]}})<-[:FROM]-(s:Sentence {{text: row[2]}})
    """
    listed = {"rows": list(rows)}
    return [
        (f"{each} WHERE row[3] IS NOT NULL MERGE (s)-{_VERDICT}->(t) SET v.accepted = row[3]", listed),
        (f"{each} WHERE row[3] IS NULL MATCH (s)-{_VERDICT}->(t) DELETE v", listed),
    ]


def file_hashes(connection: Connection) -> dict[str, str]:
    return dict(connection.read("MATCH (f:File) WHERE f.sha256 IS NOT NULL RETURN collect([f.name, f.sha256])")[0][0])
