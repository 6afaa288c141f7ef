"""The order of writing. `Corpus.state` changes first and last, so that a half-written graph says so."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

import pandas as pd

from muncoda.cypher import writes
from muncoda.cypher.connection import Statement
from muncoda.cypher.differences import Difference, compare
from muncoda.cypher.schema import COVERS_THEME, DOCUMENT, FILE, IN, LAYER, PROJECTION, SENTENCE, THEME, USES, WORD, Kind
from muncoda.cypher.state import ANALYZED, ANALYZING, LOADED, LOADING, State
from muncoda.cypher.write_lock import Writer
from muncoda.data.corpus import File
from muncoda.runtime import parallel
from muncoda.scores.bootstrap import bootstrap_support
from muncoda.scores.documents import map_positions
from muncoda.scores.multiplex import Multiplex
from muncoda.study import rows
from muncoda.study.following import moves
from muncoda.study.plan import Plan
from muncoda.study.restoring import text_digest


def save_layers(writer: Writer, plan: Plan, files: Sequence[File], during: State, after: State) -> None:
    moving = moves(writer.connection, plan.successors, plan.differences)
    writer.write(replace(during, state=LOADING).statement(), *moving)
    if moving:
        plan = plan.compared(writer.connection)
    own = plan.differences[FILE]
    others = [difference for difference in plan.differences.values() if difference is not own]
    if plan.is_scored:
        others = [difference for difference in others if difference.kind not in rows.SCORES]
    writes.update(writer, FILE, own.update)
    # All deletions come before any creation, because Neo4j hands a deleted element's id to a new one.
    _delete(writer, others)
    writes.delete_files(writer, own.delete["key"])

    by_name = {file.name: file for file in files}

    def save_texts() -> None:
        writes.update(writer, SENTENCE, plan.restemmed)
        writes.store_texts(writer, plan.texts, lambda name: rows.sentences(by_name[name], plan.stems[name]))

    # Sentences and words share no node, so the two can be written at once without a deadlock.
    with parallel.meanwhile(save_texts) as texts:
        _write(writer, (difference for difference in others if difference.kind is not IN))
    texts.result()
    _write(writer, [plan.differences[IN]])
    writer.save(replace(after, state=ANALYZING if plan.is_scored else LOADED))


def save_scores(writer: Writer, multiplex: Multiplex, before: State, state: State, links_are_scored: bool) -> None:
    """Write what differs from the stored scores. Layers may have been edited in Cypher, so the projection follows."""
    differences = [
        compare(writer.connection, kind, own, properties)
        for kind, own, properties in _score_rows(multiplex, before, state, links_are_scored)
    ]
    differences.sort(key=lambda difference: difference.kind.ends is not None)  # nodes are written first
    for difference in differences:
        if difference.kind.facts and difference.kind is not PROJECTION:  # these belong to `load`, and only get scores
            difference.create, difference.delete = difference.create[:0], difference.delete[:0]
    if any(difference.size for difference in differences):
        writer.save(replace(state, state=ANALYZING))
        _delete(writer, differences, keep_annotated=True)
        _write(writer, differences)
    writer.save(analyzed(state, multiplex))


def _score_rows(
    multiplex: Multiplex, before: State, state: State, links_are_scored: bool
) -> Iterator[tuple[Kind, pd.DataFrame, Sequence[str]]]:
    """The quickest first, so that the graph is read while the other scores are computed."""
    if not links_are_scored:
        yield PROJECTION, rows.projection(multiplex, True), PROJECTION.properties
        yield USES, rows.uses(multiplex, True), USES.scores
        if before.state == ANALYZING or before.settings["edge_betweenness"] or state.settings["edge_betweenness"]:
            yield LAYER, rows.layers(multiplex, True), LAYER.scores
    yield WORD, rows.word_scores(multiplex), WORD.scores
    yield DOCUMENT, rows.document_scores(multiplex), DOCUMENT.scores
    for kind, rows_of in rows.SCORES.items():
        yield kind, rows_of(multiplex), kind.scores


def analyzed(state: State, multiplex: Multiplex) -> State:
    """The state once the scores are in the graph."""
    support = bootstrap_support(multiplex)
    merges = None if support is None else support.merges.tolist()
    stress, text = map_positions(multiplex).stress, text_digest(multiplex.text)
    return replace(state, state=ANALYZED, stress=stress, tree_support=merges, scored_text=text)


def save_themes(writer: Writer, multiplex: Multiplex, state: State, first: Sequence[Statement]) -> None:
    """Run the statements, and then make an analyzed graph hold the themes as they now are."""
    wanted = {kind: rows.SCORES[kind](multiplex) for kind in (THEME, COVERS_THEME)}
    writer.write(replace(state, state=ANALYZING).statement(), *first)
    differences = [compare(writer.connection, kind, own, kind.scores) for kind, own in wanted.items()]
    _delete(writer, differences, keep_annotated=True)
    _write(writer, differences)
    writer.save(state)


def _delete(writer: Writer, differences: Sequence[Difference], keep_annotated: bool = False) -> None:
    """Relationships, then nodes. A score's element that carries an analyst's additions only loses its score."""
    for difference in sorted(differences, key=lambda difference: difference.kind.ends is None):
        kind, gone = difference.kind, difference.delete
        kept = gone["added"] & (keep_annotated or not kind.facts)
        writes.update(writer, kind, pd.DataFrame(gone.loc[kept, "id"]).reindex(columns=["id", *kind.properties]))
        writes.delete(writer, kind, gone[~kept])


def _write(writer: Writer, differences: Iterable[Difference]) -> None:
    for difference in differences:
        writes.update(writer, difference.kind, difference.update)
        writes.create(writer, difference.kind, difference.create)
