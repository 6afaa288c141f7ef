"""A study: a folder for its results, and the Neo4j that holds its graph."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, Self, Unpack

import pandas as pd

from muncoda.cypher import reads
from muncoda.cypher.commits import Watch
from muncoda.cypher.connection import Connection, Login
from muncoda.cypher.state import LOADING, NO_CORPUS, State, read_state, unchanged
from muncoda.data.corpus import Corpus
from muncoda.data.keywords import AnalysisKeywords, Password, PathLike, SettingKeywords, Source, Table, Topics, Verdicts
from muncoda.data.names import Conditions
from muncoda.data.parts import CodePart
from muncoda.errors import ConflictError, InputError, NotFoundError, SettingsError, StateError, listing
from muncoda.loader.reading.topics import read_codebook
from muncoda.loader.reading.verdicts import read_verdicts
from muncoda.network import Network, multiplex_of
from muncoda.report.results import ReportOptions, write_results
from muncoda.runtime import parallel
from muncoda.runtime.folders import QUERIES, SETTINGS, remember_side_files, writing_to
from muncoda.runtime.progress import log
from muncoda.runtime.shell import command_line
from muncoda.scores.multiplex import Multiplex, build_multiplex
from muncoda.scores.themes import theme_edits
from muncoda.scores.verdicts import identified
from muncoda.settings import Settings
from muncoda.study import codings, originals, saved_queries, settings_file, theme_editing
from muncoda.study.changes import Change, Outcome
from muncoda.study.database import Database, login_from
from muncoda.study.expiry import discard_outputs
from muncoda.study.local_copy.keeper import LocalCopy, Snapshot
from muncoda.study.local_copy.last_run import Request
from muncoda.study.local_copy.warming import warm
from muncoda.study.stored import Stored


class Workspace:
    """By default it runs a Neo4j of its own, from first use until `close`. With `uri` it uses yours.

    The folder defaults to MUNCODA_WORKSPACE, and the login to NEO4J_URI, NEO4J_USERNAME, NEO4J_PASSWORD and
    NEO4J_DATABASE. `jobs` limits the cores; `scheduler` is the address of a Dask scheduler.
    """

    def __init__(
        self,
        folder: PathLike | None = None,
        *,
        uri: str | None = None,
        username: str | None = None,
        password: str | None = None,
        database: str | None = None,
        jobs: int | None = None,
        scheduler: str | None = None,
    ) -> None:
        self._database = Database(folder, login_from(uri, username, password, database))
        self._copy = LocalCopy(self._database)
        self._where = jobs, scheduler

    @property
    def folder(self) -> Path:
        """Where the report, the settings and the local database lie."""
        return self._database.folder

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<Workspace {str(self.folder)!r}>"

    def close(self) -> None:
        """Disconnect, and stop the local server unless another command uses it or `muncoda server start` keeps it."""
        self._database.close()

    def load(
        self,
        source: Source | Corpus | None = None,
        *,
        metadata: Table | None = None,
        replace: bool = False,
        reset: bool = False,
        strict: bool = False,
        pdf_password: Password = None,
        analyze: bool = False,
        **settings: Unpack[SettingKeywords],
    ) -> Network:
        """Make the graph hold these documents; with none, apply new settings or metadata to the stored text.

        The source, `strict` and `pdf_password` are as for `read`. Earlier settings stay in force unless `reset=True`.
        What would drop stored text or an analyst's additions is refused unless `replace`. With `analyze`, the scores
        are written too, which is quicker than calling that afterwards.
        """
        change = Change("load", source, (), metadata, settings, reset, replace, strict, pdf_password, analyze=analyze)
        return self._apply(change)

    def add(
        self,
        source: Source | Corpus,
        *,
        metadata: Table | None = None,
        replace: bool = False,
        reset: bool = False,
        strict: bool = False,
        pdf_password: Password = None,
        analyze: bool | None = None,
        **settings: Unpack[SettingKeywords],
    ) -> Network:
        """Make the graph hold these documents too. An analyzed graph stays analyzed, unless `analyze=False`."""
        change = Change("add", source, (), metadata, settings, reset, replace, strict, pdf_password, analyze=analyze)
        return self._apply(change)

    def remove(self, *names: str, replace: bool = False, analyze: bool | None = None) -> Network:
        """Make the graph hold these documents or files no more. The names are exact.

        If an analyst's additions would go with them, that is refused unless `replace`. The report, tables and figures
        are deleted, since they quote the text. `analyze` is as for `add`.
        """
        return self._apply(Change("remove", names=names, replace=replace, analyze=analyze))

    def analyze(self, **settings: Unpack[AnalysisKeywords]) -> Network:
        """Read the layers from the graph, score them, and write the scores back. It takes the analysis settings."""
        from muncoda.study import analyzing

        self._need_graph()
        with parallel.using(*self._where):
            multiplex, watch = analyzing.analyze(self._copy, settings)
            self._record_settings(multiplex)
            return self._kept(multiplex, watch, has_scores=True) if watch else Network(multiplex)

    def report(self, *, quotes: bool | None = None, topics: Topics | None = None, color_by: str | None = None) -> Path:
        """Write report.html, figures/ and tables/, and return the first. The options are those of `Network.report`.

        The workspace remembers `quotes`.
        """
        with parallel.using(*self._where):
            before = self._snapshot()
            options = ReportOptions(settings_file.with_quotes(self.folder, quotes), topics, color_by)
            path = write_results(before.multiplex, self.folder, options)
        now = unmoved.state if (unmoved := self._copy.at_hand()) else read_state(self._connection())
        if now is None or now.state == LOADING or now.digest != before.state.digest:
            discard_outputs(self.folder)  # they may quote what that command removed
            raise StateError("Another command changed the graph while the report was written. Run this one again.")
        return path

    def run(
        self,
        source: Source | Corpus | None = None,
        *,
        metadata: Table | None = None,
        replace: bool = False,
        reset: bool = False,
        strict: bool = False,
        pdf_password: Password = None,
        graph: bool = True,
        quotes: bool | None = None,
        topics: Topics | None = None,
        color_by: str | None = None,
        **settings: Unpack[SettingKeywords],
    ) -> Network:
        """`load`, `analyze` and `report` in one, with their keywords.

        `graph=False` stores nothing, and needs a workspace without a graph.
        """
        change = Change("load", source, (), metadata, settings, reset, replace, strict, pdf_password, topics=topics)
        return self._run(change, graph, quotes, color_by)

    def repeat(
        self,
        study: PathLike,
        source: Source,
        *,
        metadata: Table | None = None,
        replace: bool = False,
        strict: bool = False,
        pdf_password: Password = None,
        graph: bool = True,
        quotes: bool | None = None,
        topics: Topics | None = None,
        color_by: str | None = None,
        **settings: Unpack[SettingKeywords],
    ) -> tuple[Network, list[str]]:
        """`run` with the settings, metadata and edits of themes in a file from `export("study", ...)`.

        Returns the network and what differs from that study: nothing, when the tables are the same.
        """
        from muncoda.study.study_file import differences, read_study

        recorded = read_study(study)
        with parallel.using(*self._where):
            corpus = recorded.read(source, strict, pdf_password)
            change = Change(
                "load",
                corpus,
                (),
                metadata,
                settings,
                reset=True,
                replace=replace,
                topics=topics,
                theme_edits=recorded.theme_edits,
            )
            network = self._run(change, graph, quotes, color_by)
            return network, differences(recorded, multiplex_of(network), corpus.files)

    def network(self) -> Network:
        """The network as the graph has it now. While the graph stays as it is, this needs no server and no time."""
        return Network(self._snapshot().multiplex)

    def documents(self, among: Conditions = None) -> pd.DataFrame:
        """As `Network.documents`."""
        return self._table(lambda network: network.documents(among))

    def words(self, document: str | None = None, sort: str = "count", limit: int | None = None) -> pd.DataFrame:
        """As `Network.words`."""
        return self._table(lambda network: network.words(document, sort, limit))

    def pairs(
        self, document: str | None = None, among: Conditions = None, sort: str = "count", limit: int | None = None
    ) -> pd.DataFrame:
        """As `Network.pairs`."""
        return self._table(lambda network: network.pairs(document, among, sort, limit))

    def closest(self, measure: str | None = None, among: Conditions = None, limit: int | None = None) -> pd.DataFrame:
        """As `Network.closest`."""
        return self._table(lambda network: network.closest(measure, among, limit))

    def clusters(self, k: int | None = None, measure: str | None = None) -> pd.DataFrame:
        """As `Network.clusters`. Under the measure in force they are stored as Document.cluster, and k stays."""
        snapshot = self._snapshot()
        settings = snapshot.state.settings
        if measure is not None and measure.lower() != settings["measure"]:
            table = self._table(lambda network: network.clusters(k, measure))
            table.attrs["notes"] = [f"These are not stored. `muncoda analyze --measure {measure}` would store them."]
            return table
        if k is not None and k != settings.get("clusters"):
            self.analyze(clusters=k)
        elif not snapshot.is_scored:
            self.analyze()
        return self.network().clusters()

    def code(
        self,
        topics: Topics,
        *,
        among: Conditions = None,
        document: str | None = None,
        topic: str | None = None,
        out: PathLike | Sequence[PathLike] | None = None,
        part: CodePart = "cells",
        store: bool = True,
    ) -> pd.DataFrame:
        """As `Network.code`, with the stored verdicts. With `store`, the whole codebook goes into the graph too."""
        codebook = read_codebook(topics)
        with parallel.using(*self._where):
            multiplex = self._multiplex()
            self._note_side_file(topics)
            if store and not codings.is_stored(multiplex, codebook):
                self._database.start()
            table = Network(multiplex).code(codebook, among=among, document=document, topic=topic, out=out, part=part)
            if store:
                codings.store_coding(multiplex, codebook, self._copy.through_coding)
        return table

    def accept(self, topic: str, *sentences: str, document: str | None = None, undo: bool = False) -> pd.DataFrame:
        """Store that sentences are about a topic that `code` has stored, and return them. `undo` takes a verdict back.

        A sentence is its sentence_id, or words that only it has, in the corpus or in `document`.
        """
        return self._judge(topic, sentences, document, None if undo else True)

    def reject(self, topic: str, *sentences: str, document: str | None = None, undo: bool = False) -> pd.DataFrame:
        """As `accept`, for sentences that are not about the topic."""
        return self._judge(topic, sentences, document, None if undo else False)

    def review(self, verdicts: Verdicts) -> pd.DataFrame:
        """Store the verdicts in a workbook or table of sentences from `code`, and return the sentences judged."""
        given = read_verdicts(verdicts)
        with parallel.using(*self._where):
            multiplex = self._multiplex()
            self._note_side_file(verdicts)
            return self._store_verdicts(multiplex, given)

    def rename_theme(self, theme: str, name: str) -> Network:
        """Store another name for a theme. It shows in every answer, and outlasts loads. No similarity changes."""
        return self.merge_themes(theme, name=name)

    def merge_themes(self, theme: str, *others: str, name: str | None = None) -> Network:
        """As `rename_theme`: store that these themes are one, which is called `name` or as the first is."""
        return self._edit_themes(lambda old: theme_editing.merge(old, self._connection(), (theme, *others), name))

    def reset_theme(self, theme: str) -> Network:
        """Take back the renaming or merger that made this theme."""
        return self._edit_themes(lambda old: theme_editing.reset(old, self._connection(), theme))

    def queries(self) -> pd.DataFrame:
        """The queries that have a name: those saved in the workspace's queries/ folder, and the catalog's.

        name: what `query` takes
        description: its opening comments
        parameters: their names, types and defaults
        saved: whether it is the workspace's own
        """
        return saved_queries.listing(self.folder)

    def query(
        self, query: str, parameters: Mapping[str, Any] | None = None, /, *, write: bool = False, **more: Any
    ) -> pd.DataFrame:
        """Run one of `queries` by its name, or any Cypher. It cannot change the graph unless `write`."""
        from muncoda.study.querying import run_query

        return run_query(self._copy, query, {**(parameters or {}), **more}, write)

    def query_text(self, name: str, parameters: Mapping[str, Any] | None = None, /, **more: Any) -> str:
        """One of `queries` with its parameters written in, to paste into Neo4j's own tools."""
        from muncoda.study.querying import query_text

        return query_text(self._connection(), self.folder, name, {**(parameters or {}), **more})

    def export(self, format: str, out: PathLike, layer: str | None = None) -> Path:
        """As `Network.export`; or "bloom" for a perspective, or "study" for a file that `repeat` takes."""
        from muncoda.report.exports import FORMATS
        from muncoda.report.exports.bloom import write_bloom
        from muncoda.study.study_file import write_study

        format = format.lower()
        if format not in (known := ("bloom", "study", *FORMATS)):
            raise NotFoundError.among("format", format, known)
        if layer is not None and format not in FORMATS:
            raise SettingsError(f"{format} is for the whole graph. Leave out `layer=`.")
        with parallel.using(*self._where):
            if format in FORMATS:
                return self.network().export(format, out, layer)
            with self._reading() as (connection, state):
                if format == "bloom":
                    return write_bloom(connection, state, out)
                files = [own.file for own in reads.files(connection, state.columns)]
                return write_study(self._multiplex(), files, state, out)

    def size(self) -> tuple[int, int]:
        """The nodes and the relationships that a copy takes."""
        from muncoda.cypher import copying

        with self._reading() as (connection, _):
            return copying.size(connection)

    def copy(self, uri: str, username: str = "neo4j", password: str | None = None, database: str | None = None) -> None:
        """Copy the graph, with what analysts added, to another server, such as Desktop's or Aura."""
        from muncoda.cypher import copying

        source = self._connection()
        with closing(Connection(Login(uri, username, password, database))) as target:
            copying.copy(source, target, command_line("muncoda", "copy", uri))

    def purge(self) -> None:
        """Erase all traces of removed text from the files of the workspace's Neo4j, by building its store anew.

        The graph stays as it is, with what analysts added, their indexes and their constraints. Element ids change.
        """
        from muncoda.study import purging

        self._need_graph()
        purging.purge(self._database)
        self._copy.clear()

    def py2neo(self) -> Any:
        """A connected py2neo Graph. `muncoda.cypher.py2neo_objects` has the classes Document and Word."""
        from muncoda.cypher.py2neo_objects import graph

        return graph(self._connection().login)

    def _connection(self) -> Connection:
        """The connection to a database that may hold a corpus."""
        self._need_graph()
        return self._database.connect()

    @contextmanager
    def _reading(self) -> Iterator[tuple[Connection, State]]:
        """The connection and the state of a whole graph. It is an error if a writer changes it inside the block."""
        connection = self._connection()
        with unchanged(connection) as state:
            yield connection, state

    def _snapshot(self) -> Snapshot:
        self._need_graph()
        snapshot = self._copy.snapshot()
        if settings_file.has_edits(self.folder, snapshot.state.settings):
            log.warning("Your edits to %s are not in the graph yet. `muncoda run` applies them.", SETTINGS)
        return snapshot

    def _multiplex(self) -> Multiplex:
        return self._snapshot().multiplex

    def _table(self, question: Callable[[Network], pd.DataFrame]) -> pd.DataFrame:
        with parallel.using(*self._where):
            return question(self.network())

    def _edit_themes(self, edit: Callable[[Multiplex], Multiplex]) -> Network:
        with parallel.using(*self._where):
            watch, before = Watch(self._connection()), self._snapshot()
            if before.is_scored:
                warm(before.multiplex)  # the edit carries over the results that are in memory
            return self._kept(edit(before.multiplex), watch, before.is_scored)

    def _judge(self, topic: str, sentences: Sequence[str], document: str | None, accepted: bool | None) -> pd.DataFrame:
        if not sentences:
            raise SettingsError("Give a sentence's id, or some of its words.")
        with parallel.using(*self._where):
            multiplex = self._multiplex()
            judgements = [(topic, identified(multiplex, typed, document), accepted) for typed in sentences]
            return self._store_verdicts(multiplex, judgements)

    def _store_verdicts(self, multiplex: Multiplex, judgements: Sequence[codings.Judgement]) -> pd.DataFrame:
        with self._copy.through_coding(multiplex) as connection:
            return codings.store_verdicts(multiplex, connection, judgements)

    def _note_side_file(self, given: object) -> None:
        """A codebook or a reviewed workbook that lies among the documents is not one of them."""
        if isinstance(given, str | Path) and Path(given).expanduser().is_file() and self.folder.is_dir():
            remember_side_files(self.folder, [Path(given)])

    def _need_graph(self) -> None:
        if self._database.is_new:
            raise StateError(f"{self.folder}: {NO_CORPUS}")

    def _run(self, change: Change, graph: bool, quotes: bool | None, color_by: str | None) -> Network:
        if not graph:
            self._check_no_graph()
        options = ReportOptions(settings_file.with_quotes(self.folder, quotes), change.topics, color_by)
        if graph:
            return self._run_with_graph(change, options)
        if change.source is None:
            raise InputError("Without the graph there is no stored text. Give the documents' folder.")
        with parallel.using(*self._where):
            outcome = change.outcome(Stored(), self.folder)
            multiplex = build_multiplex(outcome.corpus, Settings.of(outcome.corpus.settings))
            theme_edits.remember(change.edits_with(), multiplex)
            write_results(multiplex, self.folder, options)
        remember_side_files(self.folder, change.side_files, change.reset)
        settings_file.write_settings(self.folder, multiplex.settings, settings_file.NO_GRAPH, outcome.edits)
        return Network(multiplex)

    def _run_with_graph(self, change: Change, report: ReportOptions) -> Network:
        request = Request(change, report, self._copy)
        if done := request.already_done():
            for warning in done.multiplex.cautions.overall:
                log.warning(warning)
            log.info("Nothing has changed since the last run.")
            return Network(done.multiplex)
        network = self._apply(change, report)
        request.record()
        return network

    def _apply(self, change: Change, report: ReportOptions | None = None) -> Network:
        from muncoda.study import updating

        if change.source is None:
            self._need_graph()
        with parallel.using(*self._where):
            (_, outcome, multiplex, has_scores), watch = updating.apply_change(self._copy, change, report)
        remember_side_files(self.folder, change.side_files, change.reset)
        originals.remember_places(self.folder, change.paths)
        if outcome.dropped:
            originals.discard_copies(self.folder, outcome.corpus.files)
        self._say_changed(outcome, has_report=report is not None)
        self._record_settings(multiplex)
        with parallel.using(*self._where):
            return self._kept(multiplex, watch, has_scores, is_loaded=True)

    def _say_changed(self, outcome: Outcome, has_report: bool) -> None:
        from muncoda.study import purging

        if outcome.renamed:
            log.info("Renamed %s.", listing([f"{old} to {new}" for old, new in outcome.renamed.items()], 20))
        if not outcome.dropped:
            return
        log.info("Removed the stored text of %s.", listing(outcome.dropped, 100))
        if not has_report:
            log.info("The report, tables and figures went with it; `muncoda report` writes them anew.")
        if self._database.login is None:
            log.info("Neo4j's own files hold traces of it until you run `muncoda purge`.")
        else:
            log.info("Your server's files hold traces of it. To erase them, %s.", purging.ON_ANOTHER_SERVER)

    def _check_no_graph(self) -> None:
        """Without starting a server, which may be the very thing that cannot be had."""
        recorded = settings_file.recorded_graph(self.folder)
        if recorded == settings_file.NO_GRAPH or not (self.folder / SETTINGS).exists():
            return
        is_remote = recorded == settings_file.REMOTE or (recorded is None and self._database.login is not None)
        if is_remote or self._database.has_local_store:
            raise ConflictError(
                f"{self.folder} has a graph, and `graph=False` would overwrite its settings, report and tables."
                " Choose another `folder=` for this run."
            )

    def _record_settings(self, multiplex: Multiplex) -> None:
        graph = settings_file.LOCAL if self._database.login is None else settings_file.REMOTE
        settings_file.write_settings(self.folder, multiplex.settings, graph)
        with writing_to(self.folder):
            (self.folder / QUERIES).mkdir(exist_ok=True)

    def _kept(self, multiplex: Multiplex, watch: Watch, has_scores: bool, is_loaded: bool = False) -> Network:
        multiplex = self._copy.keep(multiplex, has_scores, watch, is_loaded)
        if has_scores:
            warm(multiplex)
        return Network(multiplex)


def database_of(workspace: Workspace) -> Database:
    """The way to a workspace's Neo4j, for the rest of this package."""
    return workspace._database


def copy_of(workspace: Workspace) -> LocalCopy:
    """A workspace's local copy, for the rest of this package."""
    return workspace._copy
