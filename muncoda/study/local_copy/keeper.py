"""The network as the graph has it now: from memory, from the copy, or else from Neo4j.

cache/network/head says which transaction the copy is of, and names the folder with its text, layers and results.
That folder outlasts a transaction that changes nothing in the network, such as an annotation.
"""

from __future__ import annotations

import json
import secrets
import shutil
import threading
from collections.abc import Hashable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from muncoda.cypher.commits import Watch
from muncoda.cypher.connection import Connection
from muncoda.cypher.state import ANALYZED, State, read_state, unchanged
from muncoda.cypher.upgrading import Nodes, stored_metadata
from muncoda.data.text import Text
from muncoda.loader.layers.cautions import Cautions
from muncoda.runtime.folders import CACHE, WORKSPACE_MARKER, writing_to
from muncoda.runtime.results import Results
from muncoda.scores.layers import LayerScores
from muncoda.scores.multiplex import Multiplex
from muncoda.scores.themes import theme_edits
from muncoda.scores.verdicts import stored_verdicts
from muncoda.settings import Settings
from muncoda.study import restoring
from muncoda.study.codings import keep_embeddings, remember_codings, stored_topics
from muncoda.study.database import Database
from muncoda.study.local_copy.pieces import FolderShelf, fingerprint, read_piece, write_piece
from muncoda.study.local_copy.sentences import packed, unpacked
from muncoda.study.local_copy.stamps import code_stamp, graph_stamp

_LOCK = ".muncoda-cache.lock"
_NO_INPUTS = (stored_topics.key(), stored_verdicts.key())  # no kept result depends on these


class Snapshot(NamedTuple):
    """The graph after one transaction."""

    stamp: str | None  # None if that transaction is not known
    state: State
    multiplex: Multiplex
    is_scored: bool  # whether the graph's scores are those of its layers and sentences
    is_untouched: bool = False  # whether no other client has written since a load of ours made the graph whole


class Head(NamedTuple):
    code: str
    stamp: str
    folder: str
    content: str  # the fingerprint of all that the folder's results were computed from
    state: State
    is_scored: bool
    is_untouched: bool
    cautions: Cautions
    given: dict[Hashable, Any]  # the results that came from the graph, such as its scores and verdicts


class LocalCopy:
    """Any thread may ask."""

    def __init__(self, database: Database) -> None:
        self.database = database
        self.folder = database.folder / CACHE / "network"
        self._held: Snapshot | None = None
        self.written: str | None = None  # the stamp after the last `keep`, if no other client came between
        self._lock = threading.RLock()

    def snapshot(self) -> Snapshot:
        with self._lock:
            self._held = self.at_hand() or self._from_graph()
            return self._held

    def at_hand(self) -> Snapshot | None:
        """The snapshot, if it can be had without reading the graph."""
        with self._lock:
            stamp = graph_stamp(self.database)
            if stamp is None:
                return None
            if self._held is None or self._held.stamp != stamp:
                self._held = self._from_disk(stamp)
            return self._held

    def keep(self, multiplex: Multiplex, has_scores: bool, watch: Watch, is_loaded: bool = False) -> Multiplex:
        """Take the network that was just written to the graph. It is read back only if the graph may hold more.

        The watch is from before anything that the network rests on was read. `is_loaded` says that its files and
        sentences were written too.
        """
        with self._lock:
            connection, stamp = self.database.connect(), graph_stamp(self.database)
            bare = Multiplex(multiplex.settings, multiplex.text, multiplex.layers, multiplex.cautions, multiplex.usable)
            with unchanged(connection) as state:
                remember_codings(bare, connection)
                theme_edits.remember(theme_edits(multiplex), bare)
                written = {own.name: own.corrections for own in multiplex.text.documents if own.corrections}
                nodes = stored_metadata(connection, state)
                lacks_corrections = restoring.corrections(nodes, state) != written
            lacks_scores = state.state == ANALYZED and not has_scores
            self.written = stamp if watch.is_alone(connection) else None
            is_exact = self.written is not None and not lacks_corrections and not lacks_scores
            multiplex.results.known |= bare.results.known
            if not lacks_scores:  # without a stamp, reading the graph takes these results if they still hold
                held = self._held
                was_untouched = held is not None and held.is_untouched and held.multiplex.text is multiplex.text
                is_untouched = is_exact and (is_loaded or was_untouched)
                self._held = Snapshot(stamp if is_exact else None, state, multiplex, has_scores, is_untouched)
                self._save(self._held, bare.results.known, None, nodes)
            keep_embeddings(multiplex, self.database.folder)
            return multiplex if is_exact else self.snapshot().multiplex

    def untouched(self) -> tuple[Snapshot, Nodes] | None:
        """The snapshot with its nodes' metadata, if it `is_untouched`.

        It comes from the disk. The one in memory shares its sentences with a caller's Corpus, which may be edited.
        """
        stamp = graph_stamp(self.database)
        snapshot = self._from_disk(stamp) if stamp else None
        with suppress(KeyError):
            if snapshot and snapshot.is_untouched:
                return snapshot, read_piece(self.folder / "nodes")
        return None

    @contextmanager
    def through_coding(self, multiplex: Multiplex) -> Iterator[Connection]:
        """For writing this network's topics or verdicts. It stays the held one, unless another client has written."""
        with self._lock:
            watch = Watch(connection := self.database.connect())
            held = self.at_hand()
            yield connection
            stamp, head = graph_stamp(self.database), self._head()
            is_held = held is not None and held.multiplex is multiplex
            if held and is_held and watch.is_alone(connection) and read_state(connection) == held.state:
                self._held = held._replace(stamp=stamp)
                if stamp and head and head.stamp == held.stamp:
                    given = head.given | {key: multiplex.results.known[key] for key in _NO_INPUTS}
                    with suppress(OSError):
                        write_piece(self.folder / "head", head._replace(stamp=stamp, given=given))
            self.snapshot()  # while the server runs

    def clear(self) -> None:
        """Delete the whole cache."""
        with self._lock, writing_to(self.folder.parent):
            self._held = None
            if self.folder.parent.is_dir():
                shutil.rmtree(self.folder.parent)

    def _from_disk(self, stamp: str) -> Snapshot | None:
        head = self._head()
        if head is None or head.stamp != stamp:
            return None
        try:
            text, layers = (read_piece(self.folder / head.folder / name) for name in ("text", "layers"))
        except KeyError:
            return None
        settings = Settings.of(head.state.settings)
        multiplex = Multiplex(settings, unpacked(text), layers, head.cautions, head.state.documents)
        multiplex.results.known |= head.given
        keep_embeddings(multiplex, self.database.folder)
        self._shelve(multiplex, head.folder)
        return Snapshot(stamp, head.state, multiplex, head.is_scored, head.is_untouched)

    def _from_graph(self) -> Snapshot:
        connection = self.database.connect()
        stamp, transaction = graph_stamp(self.database), connection.last_transaction()
        with unchanged(connection) as state:
            multiplex = restoring.restore(connection, state)
        given = dict(multiplex.results.known)
        keep_embeddings(multiplex, self.database.folder)
        is_settled = connection.last_transaction() == transaction
        snapshot = Snapshot(stamp if is_settled else None, state, multiplex, restoring.is_scored(state, multiplex))
        if is_settled:
            self._save(snapshot, given, self._head())
        return snapshot

    def _head(self) -> Head | None:
        with suppress(KeyError):
            head = read_piece(self.folder / "head")
            if isinstance(head, Head) and head.code == code_stamp() and str(head.folder).isalnum():
                return head
        return None

    def _save(
        self, snapshot: Snapshot, given: dict[Hashable, Any], earlier: Head | None, nodes: Nodes | None = None
    ) -> None:
        """The results of the `earlier` copy stay, if they still hold. All else in the folder goes."""
        from filelock import FileLock

        workspace, multiplex = self.database.folder, snapshot.multiplex
        if not (workspace / WORKSPACE_MARKER).exists():  # text is written nowhere else
            return
        text = packed(multiplex.text)
        content, name = _content(multiplex, text), secrets.token_hex(8)
        with suppress(OSError), FileLock(workspace / _LOCK):
            if snapshot.stamp is not None and snapshot.stamp != graph_stamp(self.database):
                return  # it may hold text that has just been removed
            if earlier and earlier.content == content and self._agrees(earlier, given):
                name = earlier.folder
            self._clear(but=name)
            for folder in (workspace / CACHE, self.folder, self.folder / name):
                folder.mkdir(mode=0o700, exist_ok=True)
            write_piece(self.folder / name / "text", text)
            write_piece(self.folder / name / "layers", multiplex.layers)
            self._shelve(multiplex, name)
            multiplex.results.shelve_known(but=given)
            multiplex.text.results.shelve_known(but=())
            write_piece(self.folder / "nodes", nodes)
            facts = snapshot.state, snapshot.is_scored, snapshot.is_untouched, multiplex.cautions
            write_piece(self.folder / "head", Head(code_stamp(), snapshot.stamp or "", name, content, *facts, given))

    def _clear(self, but: str) -> None:
        for path in self.folder.glob("*"):
            if not path.is_dir():
                path.unlink()
            elif path.name != but:
                shutil.rmtree(path, ignore_errors=True)

    def _shelve(self, multiplex: Multiplex, name: str) -> None:
        for results in (multiplex.results, multiplex.text.results):
            results.shelf = FolderShelf(self.folder / name, results)

    def _agrees(self, earlier: Head, given: dict[Hashable, Any]) -> bool:
        """Whether a copy's results rest on what the graph gives now. An analyst may have edited a score too."""
        shelf = FolderShelf(self.folder / earlier.folder, Results())
        for key in given.keys() - _NO_INPUTS:
            with suppress(KeyError):
                if not _is_same(earlier.given[key] if key in earlier.given else shelf.take(key), given[key]):
                    return False
        return earlier.given.keys() <= given.keys()


def _content(multiplex: Multiplex, text: Text) -> str:
    """The same for a network as it was built and as it is read back. `text` is its text, packed."""
    layers = multiplex.layers
    settings = json.dumps(replace(multiplex.settings, clusters=None).values(), sort_keys=True)
    integers = [text.tokens, text.offsets, layers.offsets, layers.first, layers.second, layers.count]
    arrays = [*(own.astype(np.int32, copy=False) for own in integers), layers.tf, layers.tfidf]
    return fingerprint([settings, text.documents, text.vocabulary, arrays, multiplex.cautions.duplicate_of])


def _is_same(first: Any, second: Any) -> bool:
    if isinstance(first, LayerScores):  # the graph has no sum for a layer with itself
        first, second = (own._replace(ls_sum=np.triu(own.ls_sum, 1)) for own in (first, second))
    if isinstance(first, tuple):
        return len(first) == len(second) and all(map(_is_same, first, second))
    if isinstance(first, np.ndarray | float):
        return np.shape(first) == np.shape(second) and np.allclose(first, second, rtol=0, atol=1e-9, equal_nan=True)
    return bool(first == second)
