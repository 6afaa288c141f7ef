"""Codings and verdicts, between a workspace's graph and its network."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

import pandas as pd

from muncoda.answers.coding import topic_named
from muncoda.answers.shared.frames import frame
from muncoda.answers.shared.quotes import CITATION, cited
from muncoda.cypher import codings
from muncoda.cypher.codings import CodedTopic, Cover
from muncoda.cypher.commits import make_names
from muncoda.cypher.connection import Connection
from muncoda.cypher.state import whole_state
from muncoda.cypher.upgrading import upgrade
from muncoda.cypher.write_lock import Writer, writing
from muncoda.data.codebook import Codebook, topic_key
from muncoda.errors import NotFoundError, StateError
from muncoda.runtime.embeddings import Embeddings
from muncoda.runtime.folders import CACHE, WORKSPACE_MARKER
from muncoda.runtime.progress import track
from muncoda.scores.coding import ACCEPTED, NONE, REJECTED, coding
from muncoda.scores.embedding import embeddings
from muncoda.scores.multiplex import Multiplex
from muncoda.scores.once import once
from muncoda.scores.verdicts import file_of, sentences_by_id, stored_verdicts

Judgement = tuple[str, str, bool | None]  # a topic as typed, a sentence's id, and whether it is accepted; None undoes


@once
def stored_topics(multiplex: Multiplex) -> Mapping[str, CodedTopic]:
    """What the graph holds, by `topic_key`, so that a coding that changes nothing needs no server."""
    return {}


def remember_codings(multiplex: Multiplex, connection: Connection) -> None:
    stored_topics.remember(codings.read_coded_topics(connection), multiplex)
    stored_verdicts.remember(codings.read_verdicts(connection), multiplex)


def keep_embeddings(multiplex: Multiplex, workspace: Path) -> None:
    """Vectors tell something of the text, so they are written only inside a workspace."""
    if (workspace / WORKSPACE_MARKER).exists():
        embeddings.remember(Embeddings(workspace / CACHE), multiplex)


def is_stored(multiplex: Multiplex, codebook: Codebook) -> bool:
    """Whether the graph has these topics. If not, its server can start while the documents are coded."""
    return set(codebook) <= {own.topic for own in stored_topics(multiplex).values()}


def store_coding(
    multiplex: Multiplex, codebook: Codebook, connected: Callable[[Multiplex], AbstractContextManager[Connection]]
) -> None:
    """The graph's other topics stay as they are."""
    coded = list(_coded_topics(multiplex, codebook))
    if any(stored_topics(multiplex).get(topic_key(own.topic.name)) != own for own in coded):
        with connected(multiplex) as connection, writing_to_own_graph(multiplex, connection) as writer:
            _write_topics(writer, multiplex, codebook)


def store_verdicts(multiplex: Multiplex, connection: Connection, judgements: Sequence[Judgement]) -> pd.DataFrame:
    """All or none of them. Their topics' COVERS follow. Returns the sentences that were judged."""
    text, topics = multiplex.text, {own.topic.name: own.topic for own in stored_topics(multiplex).values()}
    if not topics:
        raise StateError("The graph has no topics yet. Run `muncoda code CODEBOOK` first.")
    last = {(topic_named(topic, list(topics)), sentence): accepted for topic, sentence, accepted in judgements}
    places = sentences_by_id(multiplex, (sentence for _, sentence in last))
    if lost := [sentence for _, sentence in last if sentence not in places]:
        raise NotFoundError(
            f"No document has the sentence {lost[0]} now, so no verdict was stored. Clear its verdict and those of "
            f"the other lost sentences ({len(lost):,} in all), or code the documents again."
        )
    rows = [
        (topic, file_of(multiplex, sentence).name, text.sentences[sentence], accepted)
        for (topic, own), accepted in last.items()
        for sentence in places[own]
    ]
    judged = tuple(topics[name] for name in dict.fromkeys(topic for topic, _ in last))
    if judged:
        with writing_to_own_graph(multiplex, connection) as writer:
            writer.write(*codings.verdict_statements(rows))
            stored_verdicts.remember(codings.read_verdicts(connection), multiplex)
            _write_topics(writer, multiplex, judged)
    table = [
        {
            "document": text.quote(places[own][0]).document,
            "topic": topic,
            "verdict": {True: ACCEPTED, False: REJECTED, None: None}[accepted],
            "sentence_id": own,
            **cited(multiplex, places[own][0]),
        }
        for (topic, own), accepted in last.items()
    ]
    notes = [] if table else ["There is no verdict to store. Write accept or reject in the column verdict, and save."]
    return multiplex.labelled(frame(table, f"document topic verdict sentence_id {CITATION}", notes))


@contextmanager
def writing_to_own_graph(multiplex: Multiplex, connection: Connection) -> Iterator[Writer]:
    """The right to write to a graph that still has this network's text. Another command's verdicts are taken in."""
    with writing(connection) as writer:
        whole_state(connection)
        if codings.file_hashes(connection) != {file.name: file.sha256 for file in multiplex.text.files}:
            raise StateError("Another command changed the documents meanwhile. Run this one again.")
        make_names(connection)
        upgrade(writer)
        remember_codings(multiplex, connection)
        yield writer


def _write_topics(writer: Writer, multiplex: Multiplex, codebook: Codebook) -> None:
    """Each topic is one transaction."""
    stored = dict(stored_topics(multiplex))
    for coded in track(_coded_topics(multiplex, codebook), "Writing topics", len(codebook)):
        before = stored.get(key := topic_key(coded.topic.name))
        if before != coded:
            writer.write(*codings.topic_statements(coded, (before or coded).topic.name))
            stored[key] = coded
    stored_topics.remember(stored, multiplex)


def _coded_topics(multiplex: Multiplex, codebook: Codebook) -> Iterator[CodedTopic]:
    found, text = coding(multiplex, codebook), multiplex.text
    statuses = found.status
    for column, topic in enumerate(codebook):
        numbers: dict[int, list[int]] = {}
        for finding in found.findings[column]:
            if finding.status != NONE:
                document = int(text.sentence_document[finding.sentence])
                numbers.setdefault(document, []).append(finding.sentence - int(text.document_offsets[document]))
        covers = (
            Cover(multiplex.names[d], str(statuses[d, column]), float(found.scores[d, column]), len(own), tuple(own))
            for d, own in numbers.items()
        )
        yield CodedTopic(topic, found.by_meaning, frozenset(covers))
