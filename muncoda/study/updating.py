"""A change or an analysis carried out, under the writer's lock."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import astuple, dataclass, replace
from math import comb
from pathlib import Path
from typing import Any

from muncoda.cypher import reads
from muncoda.cypher.connection import Connection
from muncoda.cypher.state import LOADED, LOADING, NO_CORPUS, State, check_free, read_state, whole_state
from muncoda.cypher.write_lock import Writer, writing
from muncoda.data.corpus import Corpus
from muncoda.errors import SettingsError, StateError
from muncoda.loader import options
from muncoda.report.results import ReportOptions, write_results
from muncoda.runtime import parallel
from muncoda.runtime.progress import log
from muncoda.scores.documents import check_analysis
from muncoda.scores.multiplex import Multiplex, build_multiplex
from muncoda.scores.words import layer_centralities
from muncoda.settings import Settings, keyword, named
from muncoda.study import rows
from muncoda.study.changes import Change, arrival
from muncoda.study.plan import check_losses, make_plan
from muncoda.study.restoring import digest, restore
from muncoda.study.saving import save_layers, save_scores

_ELEMENTS_A_SECOND = 50_000  # on two cores


@dataclass
class _Prepared:
    before: State | None
    stored: dict[str, reads.StoredFile]
    corpus: Corpus
    leaving: list[str]
    multiplex: Multiplex


def apply_change(
    connect: Callable[[], Connection],
    change: Change,
    workspace: Path,
    is_new: bool,
    report: ReportOptions | None = None,
) -> Multiplex:
    """Make the graph hold the outcome of a change; with the options of a `report`, score it and write that too.

    The steps overlap: in a workspace that `is_new` the files are read and scored while the server starts, and once
    the change is accepted the report is written while the graph is.
    """

    def prepare(connection: Connection | None) -> _Prepared:
        before = read_state(connection) if connection else None
        if before is None and change.source is None:
            raise StateError(NO_CORPUS)
        stored = (
            {s.file.name: s for s in reads.files(connection, before.columns, True)} if connection and before else {}
        )
        files, documents = ({name: getattr(s, part) for name, s in stored.items()} for part in ("file", "document"))
        corpus, leaving = change.outcome(before, files, documents, workspace)
        multiplex = build_multiplex(corpus, Settings.of(corpus.settings))
        check_analysis(multiplex)
        if report is not None:
            report.check(multiplex)
            log.info("Scoring %s layers and their %s pairs.", f"{multiplex.usable:,}", f"{comb(multiplex.usable, 2):,}")
            parallel.meanwhile(lambda: _score(multiplex))
        return _Prepared(before, stored, corpus, leaving, multiplex)

    if not is_new:
        check_free(connect())
    prepared = prepare(None) if is_new or read_state(connect()) is None else None
    if prepared is not None:
        check_free(connect())
    with writing(connect()) as writer:
        if prepared is None or read_state(writer.connection) is not None:  # another command may have come first
            prepared = prepare(writer.connection)
        _save(writer, change, prepared, workspace, report)
    return prepared.multiplex


def _score(multiplex: Multiplex) -> None:
    """In the order in which they are written. An error comes again when the score is asked for."""
    layer_centralities(multiplex)
    for scores in (rows.word_scores, rows.close_words, rows.document_scores):
        scores(multiplex)


def _save(writer: Writer, change: Change, prepared: _Prepared, workspace: Path, report: ReportOptions | None) -> None:
    before, corpus, multiplex = prepared.before, prepared.corpus, prepared.multiplex
    columns = sorted({column for file in corpus.files for column in file.metadata})
    old_columns = before.columns if before else []
    all_columns = sorted({*columns, *old_columns})
    stems = rows.sentence_stems(multiplex, corpus.files)
    plan = make_plan(
        writer.connection, multiplex, corpus.files, stems, prepared.stored, all_columns, report is not None
    )
    if before is not None and not change.replace:
        check_losses(writer.connection, plan, prepared.leaving, old_columns, sorted({*columns} - {*old_columns}))
    side = None if report is None else parallel.meanwhile(lambda: write_results(multiplex, workspace, report))

    skipped = [list(astuple(skipped)) for skipped in corpus.skipped]
    after = State(
        LOADED,
        multiplex.settings.values(),
        corpus.settings,
        columns,
        multiplex.usable,
        multiplex.cautions.overall,
        skipped,
        digest(multiplex.layers),
    )
    rewrite = (
        before is None
        or before.state == LOADING
        or plan.changes_facts
        or (before.settings, before.digest) != (after.settings, after.digest)
    )
    if rewrite:
        log.info("Writing %s nodes and relationships, which takes about %s.", f"{plan.size:,}", _duration(plan.size))
        new = set(plan.texts["key"])
        arriving = [arrival(file) for file in corpus.files if file.name in new]
        during = replace(
            after, columns=all_columns, resume=change.resume(), arriving=arriving, leaving=prepared.leaving
        )
        save_layers(writer, plan, corpus.files, stems, during, after)
    elif before is not None and side is None:
        writer.save(replace(before, chosen=after.chosen, warnings=after.warnings, skipped=after.skipped))
    if side is not None:
        save_scores(writer, multiplex, before or after, after, links_are_scored=rewrite)
        side.result()


def _duration(elements: int) -> str:
    seconds = 2 + elements / _ELEMENTS_A_SECOND
    return f"{seconds:.0f} seconds" if seconds < 100 else f"{seconds / 60:.0f} minutes"


def analyze(connection: Connection, settings: Mapping[str, Any]) -> Multiplex:
    """Read the layers from the graph, score them, and write the scores back."""
    given = options.checked(settings)
    if others := [keyword(name) for name in given if name not in named("analysis")]:
        raise SettingsError(f"{', '.join(others)} would change the layers. Give it to `muncoda load`, then analyze.")
    whole_state(connection)
    with writing(connection) as writer:
        before = whole_state(connection)
        resolved = Settings.of(options.merged(before.settings, given)).with_preset()
        state = replace(before, settings=resolved.values(), chosen=options.merged(before.chosen, given))
        multiplex = restore(connection, state, with_scores=False)
        check_analysis(multiplex)
        save_scores(writer, multiplex, before, replace(state, digest=digest(multiplex.layers)), links_are_scored=False)
    return multiplex
