"""A study: a folder for its results, and the Neo4j that holds its graph."""

from __future__ import annotations

import os
import shlex
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import replace as replaced
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from muncoda.cypher import reads
from muncoda.cypher.connection import Connection, Login
from muncoda.cypher.state import ANALYZED, NO_CORPUS, State, unchanged
from muncoda.data import tables
from muncoda.data.corpus import Corpus
from muncoda.data.names import Conditions
from muncoda.errors import InputError, NotFoundError, SettingsError, StateError
from muncoda.runtime import parallel
from muncoda.runtime.folders import SETTINGS, make_workspace, remember_side_files, replacing
from muncoda.study import stored_tables
from muncoda.study.database import Database, login_from
from muncoda.study.matrices import is_stored

if TYPE_CHECKING:
    import pandas as pd

    from muncoda.loader.source import Source, Table
    from muncoda.network import Network
    from muncoda.study.changes import Change


class Workspace:
    """By default it runs a Neo4j of its own, from first use until `close`. With `uri` it uses yours.

    The folder defaults to MUNCODA_WORKSPACE, and the login to NEO4J_URI, NEO4J_USERNAME, NEO4J_PASSWORD and
    NEO4J_DATABASE. `jobs` limits the cores; `scheduler` is the address of a Dask scheduler.
    """

    def __init__(
        self,
        folder: str | os.PathLike[str] | None = None,
        *,
        uri: str | None = None,
        username: str | None = None,
        password: str | None = None,
        database: str | None = None,
        jobs: int | None = None,
        scheduler: str | None = None,
    ) -> None:
        self._database = Database(folder, login_from(uri, username, password, database))
        self._where = jobs, scheduler
        self.folder = self._database.folder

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
        **settings: Any,
    ) -> Network:
        """Make the graph hold these documents; with none, apply new settings or metadata to the stored text.

        The source, `strict` and `pdf_password` are as for `read`. Earlier settings stay in force unless `reset=True`.
        What would drop stored text or an analyst's additions is refused unless `replace`.
        """
        return self._apply(_change("load", source, metadata, replace, settings))

    def add(
        self, source: Source | Corpus, *, metadata: Table | None = None, replace: bool = False, **settings: Any
    ) -> Network:
        """Make the graph hold these documents too."""
        return self._apply(_change("add", source, metadata, replace, settings))

    def remove(self, *names: str, replace: bool = False) -> Network:
        """Make the graph hold these documents or files no more."""
        return self._apply(replaced(_change("remove", None, None, replace, {}), names=names))

    def analyze(self, **settings: Any) -> Network:
        """Read the layers from the graph, score them, and write the scores back. It takes the analysis settings."""
        from muncoda.study.updating import analyze

        with parallel.using(*self._where):
            return self._recorded(analyze(self.connection(), settings))

    def report(self, **options: Any) -> Path:
        """Write report.html, figures/ and tables/, and return the first. The options are those of `Network.report`."""
        with parallel.using(*self._where):
            return self.network().report(self.folder, **options)

    def run(
        self,
        source: Source | Corpus | None = None,
        *,
        metadata: Table | None = None,
        replace: bool = False,
        graph: bool = True,
        **settings: Any,
    ) -> Network:
        """`load`, `analyze` and `report` in one, with their keywords. `graph=False` stores nothing."""
        options: dict[str, Any] = {
            name: settings.pop(name) for name in ("quotes", "topics", "color_by") if name in settings
        }
        change = replaced(_change("load", source, metadata, replace, settings), topics=options.get("topics"))
        if graph:
            return self._apply(change, options)
        from muncoda.network import build_network

        if source is None:
            raise InputError("Without the graph there is no stored text. Give the documents' folder.")
        with parallel.using(*self._where):
            network = build_network(change.outcome(None, {}, {}, self.folder)[0])
            network.report(self.folder, **options)
        remember_side_files(self.folder, change.side_files, change.reset)
        return self._recorded(network)

    def repeat(self, study: str | os.PathLike[str], source: Source, **options: Any) -> tuple[Network, list[str]]:
        """`run` with the settings and metadata in a file from `export("study", ...)`.

        Returns the network and what differs from that study: nothing, when the tables are the same.
        """
        from muncoda.study.study_file import differences, read_study

        recorded, options["reset"] = read_study(study), True
        with parallel.using(*self._where):
            corpus = recorded.read(source, options.pop("strict", False), options.pop("pdf_password", None))
            network = self.run(corpus, **options)
            return network, differences(recorded, network, corpus.files)

    def network(self) -> Network:
        """The network, read from the graph."""
        self._need_graph()
        self._database.start()
        from muncoda.study.restoring import restore

        with self.reading() as (connection, state):
            return restore(connection, state)

    def documents(self, among: Conditions = None) -> pd.DataFrame:
        """As `Network.documents`, straight from the graph."""
        with self.reading() as stored:
            return stored_tables.documents(*stored, among)

    def words(self, document: str | None = None, sort: str = "count", limit: int | None = None) -> pd.DataFrame:
        """As `Network.words`, straight from the graph."""
        with self.reading() as stored:
            return stored_tables.words(*stored, document, sort, limit)

    def pairs(
        self, document: str | None = None, among: Conditions = None, sort: str = "count", limit: int | None = None
    ) -> pd.DataFrame:
        """As `Network.pairs`, straight from the graph."""
        with self.reading() as stored:
            return stored_tables.pairs(*stored, document, among, sort, limit)

    def closest(self, measure: str | None = None, among: Conditions = None, limit: int | None = None) -> pd.DataFrame:
        """As `Network.closest`, straight from the graph when the measure is stored there."""
        with self.reading() as (connection, state):
            measure = measure or state.settings["measure"]
            if is_stored(state, measure):
                return stored_tables.closest(connection, state, measure, among, limit)
        with parallel.using(*self._where):
            return self.network().closest(measure, among, limit)

    def clusters(self, k: int | None = None, measure: str | None = None) -> pd.DataFrame:
        """As `Network.clusters`. Under the measure in force they are stored as Document.cluster, and k stays."""
        with self.reading() as (_, state):
            settings, is_analyzed = state.settings, state.state == ANALYZED
        if measure is not None and measure.lower() != settings["measure"]:
            with parallel.using(*self._where):
                table = self.network().clusters(k, measure)
            table.attrs["notes"] = [f"These are not stored. `muncoda analyze --measure {measure}` would store them."]
            return table
        if k is not None and k != settings.get("clusters"):
            self.analyze(clusters=k)
        elif not is_analyzed:
            self.analyze()
        return tables.clusters_table(self.documents())

    def query(
        self, query: str, parameters: Mapping[str, Any] | None = None, /, *, write: bool = False, **more: Any
    ) -> pd.DataFrame:
        """Run a query of the catalog by its name, or any Cypher. It cannot change the graph unless `write`."""
        from muncoda.study.querying import run_query

        return run_query(self._database.connect(), query, {**(parameters or {}), **more}, write)

    def query_text(self, name: str, parameters: Mapping[str, Any] | None = None, /, **more: Any) -> str:
        """A query of the catalog with its parameters written in, to paste into Neo4j's own tools."""
        from muncoda.study.querying import query_text

        return query_text(self.connection(), name, {**(parameters or {}), **more})

    def export(self, format: str, out: str | os.PathLike[str], layer: str | None = None) -> Path:
        """As `Network.export`; or "bloom" for a perspective, or "study" for a file that `repeat` takes."""
        from muncoda.report.exports import FORMATS
        from muncoda.report.exports.bloom import write_bloom
        from muncoda.study.study_file import write_study

        format = format.lower()
        if format not in (known := ("bloom", "study", *FORMATS)):
            raise NotFoundError.among("format", format, known)
        if layer is not None and format not in FORMATS:
            raise SettingsError(f"{format} is for the whole graph. Leave out `layer=`.")
        with parallel.using(*self._where), self.reading() as (connection, state):
            if format == "bloom":
                return write_bloom(connection, state, out)
            if format == "study":
                return write_study(
                    self.network(), [own.file for own in reads.files(connection, state.columns)], state, out
                )
            return self.network().export(format, out, layer)

    def size(self) -> tuple[int, int]:
        """The nodes and the relationships that a copy takes."""
        from muncoda.cypher import copying

        with self.reading() as (connection, _):
            return copying.size(connection)

    def copy(self, uri: str, username: str = "neo4j", password: str | None = None, database: str | None = None) -> None:
        """Copy the graph, with what analysts added, to another server, such as Desktop's or Aura."""
        from muncoda.cypher import copying

        source = self.connection()
        with closing(Connection(Login(uri, username, password, database))) as target:
            copying.copy(source, target, shlex.join(["muncoda", "copy", uri]))

    def py2neo(self) -> Any:
        """A connected py2neo Graph. `muncoda.cypher.py2neo_objects` has the classes Document and Word."""
        from muncoda.cypher.py2neo_objects import graph

        return graph(self.connection().login)

    def connection(self) -> Connection:
        """The connection to a database that may hold a corpus."""
        self._need_graph()
        return self._database.connect()

    @contextmanager
    def reading(self) -> Iterator[tuple[Connection, State]]:
        """The connection and the state of a whole graph. It is an error if a writer changes it inside the block."""
        connection = self.connection()
        with unchanged(connection) as state:
            yield connection, state

    def _need_graph(self) -> None:
        if self._database.is_new:
            raise StateError(f"{self.folder}: {NO_CORPUS}")

    def _apply(self, change: Change, report: Mapping[str, Any] | None = None) -> Network:
        if change.source is None:
            self._need_graph()
        is_new = self._database.is_new
        self._database.start(change.text_bytes())
        make_workspace(self.folder)
        from muncoda.study.updating import apply_change  # slow to import, so the server is started first

        with parallel.using(*self._where):
            network = apply_change(self._database.connect, change, self.folder, is_new, report)
        remember_side_files(self.folder, change.side_files, change.reset)
        return self._recorded(network)

    def _recorded(self, network: Network) -> Network:
        make_workspace(self.folder)
        with replacing(self.folder / SETTINGS) as path:
            header = "# The settings in use. Give this file to --settings to repeat the study.\n"
            path.write_text(header + network.settings.toml(), encoding="utf-8")
        return network


def _change(command: str, source: Any, metadata: Table | None, replace: bool, settings: dict[str, Any]) -> Change:
    from muncoda.study.changes import Change

    how = {name: settings.pop(name) for name in ("reset", "strict", "pdf_password") if name in settings}
    return Change(command, source, metadata=metadata, settings=settings, replace=replace, **how)
