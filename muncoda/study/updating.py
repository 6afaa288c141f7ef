"""A change carried out, under the writer's lock."""

from __future__ import annotations

from collections.abc import Callable
from concurrent.futures import Future
from contextlib import AbstractContextManager, ExitStack
from dataclasses import astuple, replace
from functools import partial
from math import comb
from pathlib import Path
from typing import NamedTuple

from muncoda.cypher.commits import Watch, make_names
from muncoda.cypher.connection import Connection
from muncoda.cypher.import_files import ImportFiles, NotImportable
from muncoda.cypher.schema import layer_type
from muncoda.cypher.state import LOADED, LOADING, NO_CORPUS, OUTDATE_SCORES, State, check_free, read_state
from muncoda.cypher.theme_edits import edit_statements, read_theme_edits
from muncoda.cypher.upgrading import upgrade
from muncoda.cypher.write_lock import Writer, writing
from muncoda.errors import StateError
from muncoda.report.results import ReportOptions, write_results
from muncoda.runtime import parallel
from muncoda.runtime.folders import make_workspace, writing_to
from muncoda.runtime.progress import log
from muncoda.scores.documents import check_analysis
from muncoda.scores.multiplex import Multiplex, build_multiplex
from muncoda.scores.themes import theme_edits
from muncoda.server.importer import ImportFailed
from muncoda.settings import Settings
from muncoda.study import first_load
from muncoda.study.analyzing import compute_scores
from muncoda.study.changes import Change, Outcome, arrival
from muncoda.study.database import Database
from muncoda.study.expiry import discard_outputs
from muncoda.study.local_copy.keeper import LocalCopy
from muncoda.study.local_copy.stamps import graph_stamp
from muncoda.study.local_copy.warming import warm
from muncoda.study.losses import check_losses
from muncoda.study.plan import Elements, Plan, make_plan, read_ahead
from muncoda.study.restoring import digest
from muncoda.study.saving import save_layers, save_scores
from muncoda.study.stored import Stored, read_stored, stored_in

_ELEMENTS_A_SECOND = 80_000  # on two cores


class Prepared(NamedTuple):
    stored: Stored
    outcome: Outcome
    multiplex: Multiplex
    is_scored: bool  # whether the graph is to have its scores too


class _Start(NamedTuple):
    """What a plan is made from."""

    prepared: Prepared
    elements: Elements
    stamp: str | None = None  # the graph's, if it was read without the lock


def apply_change(copy: LocalCopy, change: Change, report: ReportOptions | None = None) -> tuple[Prepared, Watch]:
    """Make the graph hold the outcome of a change; with the options of a `report`, score it and write that too.

    A large first load is imported. Otherwise the network is built while the server starts and the graph is read, and
    it is scored and reported while the graph is written. Every thread has ended when this returns or fails.
    """
    database, text_bytes = copy.database, change.text_bytes()
    is_new = change.source is not None and database.login is None and not database.has_local_store
    prepare = partial(_prepare, change, database.folder, report)
    make_workspace(database.folder)
    with ExitStack() as threads:

        def first_graph() -> Prepared:
            prepared = prepare(Stored())
            if prepared.is_scored:
                threads.enter_context(parallel.meanwhile(lambda: compute_scores(prepared.multiplex)))
            return prepared

        first = first_graph() if is_new and text_bytes >= first_load.LEAST_TEXT_BYTES else None
        if first is not None and (watch := _import(database, first, text_bytes, report)):
            return first, watch
        database.start(text_bytes)
        early = None if is_new else _from_copy(copy, prepare)
        if early is None:
            if not is_new:
                check_free(database.connect())
            if first is None and (is_new or read_state(database.connect()) is None):
                first = first_graph()
            if first is not None:
                check_free(database.connect())

        with writing(connection := database.connect()) as writer:
            watch = Watch(connection)
            if early is None or early.stamp != graph_stamp(database):  # another command may have come first
                early = _from_graph(connection, prepare, first)
            prepared = early.prepared
            stored, outcome, multiplex, is_scored = prepared
            plan = make_plan(connection, multiplex, stored, outcome, is_scored, early.elements)
            del early  # it is large
            _carry_out(writer, change, prepared, plan, database.folder, report)
    return prepared, watch


def _from_copy(copy: LocalCopy, prepare: Callable[[Stored], Prepared]) -> _Start | None:
    """Without the lock, and so without waiting for the server. None unless the local copy has what is stored."""
    held = copy.untouched()
    if held is None or (stored := stored_in(*held)) is None:
        return None
    with parallel.meanwhile(lambda: read_ahead(copy.database.connect(), has_corpus=True)) as elements:
        prepared = prepare(stored)
    return _Start(prepared, elements.result(), held[0].stamp)


def _from_graph(connection: Connection, prepare: Callable[[Stored], Prepared], first: Prepared | None) -> _Start:
    """`first` was prepared for an empty graph."""
    has_corpus = read_state(connection) is not None
    with parallel.meanwhile(lambda: read_ahead(connection, has_corpus)) as elements:
        prepared = prepare(read_stored(connection)) if first is None or has_corpus else first
    return _Start(prepared, elements.result())


def _prepare(change: Change, workspace: Path, report: ReportOptions | None, stored: Stored) -> Prepared:
    if stored.state is None and change.source is None:
        raise StateError(NO_CORPUS)
    outcome = change.outcome(stored, workspace)
    multiplex = build_multiplex(outcome.corpus, Settings.of(outcome.corpus.settings))
    theme_edits.remember(change.edits_with(stored.theme_edits), multiplex)
    check_analysis(multiplex)
    if report is not None:
        report.check(multiplex)
    is_scored = report is not None or change.keeps_scores(stored.state)
    if is_scored:
        log.info("Scoring %s layers and their %s pairs.", f"{multiplex.usable:,}", f"{comb(multiplex.usable, 2):,}")
    return Prepared(stored, outcome, multiplex, is_scored)


def _import(database: Database, prepared: Prepared, text_bytes: int, report: ReportOptions | None) -> Watch | None:
    """Make the graph with the importer. None if that is not done: there is no graph yet, or it is another command's."""
    multiplex, state = prepared.multiplex, _loaded_state(prepared)
    if len(multiplex.names) > first_load.MOST_LAYERS:
        return None
    with ExitStack() as threads:
        reporting = None
        try:
            with writing_to(database.folder), database.importing(text_bytes) as importer:
                if importer is None:
                    return None
                log.info("Importing the graph.")
                files = ImportFiles(importer.folder)
                for kind, own in first_load.bulk_rows(multiplex, prepared.outcome, state.columns, prepared.is_scored):
                    files.add(kind, own)
                importer.run(files.options)
                if prepared.is_scored:  # only now, since the importer can use every core and the server cannot
                    reporting = threads.enter_context(_reporting(multiplex, database.folder, report))
                with writing(database.connect()) as writer:
                    first_load.finish(writer, files, multiplex, state, prepared.is_scored)
                    watch = Watch(writer.connection)  # no other client has had the server's address
        except (NotImportable, ImportFailed) as error:
            log.info("%s The graph is written through Bolt instead.", error)
            return None
    if reporting is not None:
        reporting.result()
    return watch


def _reporting(
    multiplex: Multiplex, workspace: Path, report: ReportOptions | None
) -> AbstractContextManager[Future[None]]:
    """What Python can do while Neo4j writes."""

    def work() -> None:
        compute_scores(multiplex)
        if report is not None:
            write_results(multiplex, workspace, report)
        warm(multiplex)

    return parallel.meanwhile(work)


def _carry_out(
    writer: Writer, change: Change, prepared: Prepared, plan: Plan, workspace: Path, report: ReportOptions | None
) -> None:
    stored, outcome, multiplex, _ = prepared
    if stored.state is not None and not change.replace:
        check_losses(writer.connection, stored, outcome, plan)
    if outcome.dropped:
        discard_outputs(workspace)
    make_names(writer.connection, map(layer_type, multiplex.names), plan.columns)
    upgrade(writer)
    if change.theme_edits and read_theme_edits(writer.connection) != theme_edits(multiplex):
        writer.write(*edit_statements(theme_edits(multiplex)), OUTDATE_SCORES)
    if not prepared.is_scored:
        _save(writer, change, prepared, plan)
        return
    with _reporting(multiplex, workspace, report) as reporting:
        _save(writer, change, prepared, plan)
    reporting.result()


def _loaded_state(prepared: Prepared) -> State:
    corpus, multiplex = prepared.outcome.corpus, prepared.multiplex
    return State(
        LOADED,
        multiplex.settings.values(),
        corpus.settings,
        sorted({column for file in corpus.files for column in file.metadata}),
        multiplex.usable,
        multiplex.cautions.overall,
        [list(astuple(skipped)) for skipped in corpus.skipped],
        digest(multiplex.layers),
        prepared.outcome.tables,
    )


def _save(writer: Writer, change: Change, prepared: Prepared, plan: Plan) -> None:
    before, corpus, multiplex = prepared.stored.state, prepared.outcome.corpus, prepared.multiplex
    after = _loaded_state(prepared)
    rewrite = (
        before is None
        or before.state == LOADING
        or plan.changes_facts
        or (before.settings, before.digest) != (after.settings, after.digest)
    )
    if rewrite:
        log.info("Writing %s nodes and relationships, which takes about %s.", f"{plan.size:,}", _duration(plan.size))
        new = set(plan.texts["key"])
        during = replace(
            after,
            columns=plan.columns,
            tables={name: known | {"sha256": None} for name, known in after.tables.items()},  # so they are read again
            resume=change.resume(prepared.is_scored),
            arriving=[arrival(file) for file in corpus.files if file.name in new],
            leaving=prepared.outcome.leaving,
        )
        save_layers(writer, plan, corpus.files, during, after)
    elif before is not None and not prepared.is_scored:
        unscored = {name: getattr(after, name) for name in ("chosen", "warnings", "skipped", "tables")}
        writer.save(replace(before, **unscored))
    if prepared.is_scored:
        save_scores(writer, multiplex, before or after, after, links_are_scored=rewrite)


def _duration(elements: int) -> str:
    seconds = 2 + elements / _ELEMENTS_A_SECOND
    return f"{seconds:.0f} seconds" if seconds < 100 else f"{seconds / 60:.0f} minutes"
