"""The order of writing. `Corpus.state` changes first and last, so that a half-written graph says so."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import pandas as pd

from muncoda.cypher import schema, writes
from muncoda.cypher.differences import Difference, compare
from muncoda.cypher.schema import CLOSE_TO, DOCUMENT, FILE, LAYER, PROJECTION, SENTENCE, SIMILAR_TO, USES, WORD
from muncoda.cypher.state import ANALYZED, ANALYZING, LOADED, LOADING, State
from muncoda.cypher.write_lock import Writer
from muncoda.data.corpus import File
from muncoda.runtime import parallel
from muncoda.scores.bootstrap import bootstrap_support
from muncoda.scores.documents import map_positions
from muncoda.scores.multiplex import Multiplex
from muncoda.study import rows
from muncoda.study.plan import Plan


def save_layers(
    writer: Writer, plan: Plan, files: Sequence[File], stems: Mapping[str, list[list[str]]], during: State, after: State
) -> None:
    writer.save(replace(during, state=LOADING))
    own = plan.differences[FILE]
    others = [difference for difference in plan.differences.values() if difference is not own]
    writes.update(writer, FILE, own.update)
    # All deletions come before any creation, because Neo4j hands a deleted element's id to a new one.
    _delete(writer, others)
    writes.delete_files(writer, own.delete["key"])

    by_name = {file.name: file for file in files}

    def sentences(name: str) -> dict[str, list[Any]]:
        return vars(by_name[name].sentences) | {"position": list(range(len(stems[name]))), "stems": stems[name]}

    def save_texts() -> None:
        writes.update(writer, SENTENCE, plan.stems)
        writes.store_texts(writer, plan.texts, sentences)

    # Sentences and words share no node, so the two can be written at once without a deadlock.
    texts = parallel.meanwhile(save_texts)
    _write(writer, (difference for difference in others if difference.kind is not schema.IN))
    texts.result()
    _write(writer, [plan.differences[schema.IN]])
    writer.save(replace(after, state=LOADED))


def save_scores(writer: Writer, multiplex: Multiplex, before: State, state: State, links_are_scored: bool) -> None:
    """Write what differs from the stored scores. Layers may have been edited in Cypher, so the projection follows."""
    wanted = [
        (WORD, rows.word_scores(multiplex), WORD.scores),
        (DOCUMENT, rows.document_scores(multiplex), DOCUMENT.scores),
        (CLOSE_TO, rows.close_words(multiplex), CLOSE_TO.scores),
        (SIMILAR_TO, rows.similar_documents(multiplex), SIMILAR_TO.scores),
    ]
    if not links_are_scored:
        wanted += [
            (PROJECTION, rows.projection(multiplex, True), PROJECTION.properties),
            (USES, rows.uses(multiplex, True), USES.scores),
        ]
        if before.state == ANALYZING or before.settings["edge_betweenness"] or state.settings["edge_betweenness"]:
            wanted.append((LAYER, rows.layers(multiplex, True), LAYER.scores))
    differences = [compare(writer.connection, kind, own, properties) for kind, own, properties in wanted]
    for difference in differences:
        if difference.kind not in (CLOSE_TO, SIMILAR_TO, PROJECTION):  # these belong to `load`, and only get scores
            difference.create, difference.delete = difference.create[:0], difference.delete[:0]
    if any(difference.size for difference in differences):
        writer.save(replace(state, state=ANALYZING))
        _delete(writer, differences, keep_annotated=True)
        _write(writer, differences)
    support = bootstrap_support(multiplex)
    merges = None if support is None else support.merges.tolist()
    writer.save(replace(state, state=ANALYZED, stress=map_positions(multiplex).stress, tree_support=merges))


def _delete(writer: Writer, differences: Sequence[Difference], keep_annotated: bool = False) -> None:
    """Relationships, then nodes. A score's relationship that carries an analyst's additions only loses its score."""
    for difference in sorted(differences, key=lambda difference: difference.kind.ends is None):
        kind, gone = difference.kind, difference.delete
        kept = gone["added"] & (keep_annotated or not kind.facts)
        writes.update(writer, kind, pd.DataFrame(gone.loc[kept, "id"]).reindex(columns=["id", *kind.properties]))
        writes.delete(writer, kind, gone[~kept])


def _write(writer: Writer, differences: Iterable[Difference]) -> None:
    for difference in differences:
        writes.update(writer, difference.kind, difference.update)
        writes.create(writer, difference.kind, difference.create)
