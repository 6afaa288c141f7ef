"""What a change starts from."""

from __future__ import annotations

from collections.abc import Mapping
from copy import copy
from dataclasses import dataclass, field, replace
from typing import TypeVar

from muncoda.cypher import reads
from muncoda.cypher.connection import Connection
from muncoda.cypher.schema import DOCUMENT, FILE
from muncoda.cypher.state import State, read_state
from muncoda.cypher.theme_edits import read_theme_edits
from muncoda.cypher.upgrading import Nodes, stored_metadata
from muncoda.data.theme_edits import ThemeEdit
from muncoda.scores.themes import theme_edits
from muncoda.study.local_copy.keeper import Snapshot
from muncoda.study.rows import sentence_stems

Item = TypeVar("Item")


@dataclass
class Stored:
    """The graph's state, and its files and metadata by name. Without arguments, those of an empty graph."""

    state: State | None = None
    files: dict[str, reads.StoredFile] = field(default_factory=dict)
    metadata: Nodes = field(default_factory=lambda: {FILE: {}, DOCUMENT: {}})
    theme_edits: tuple[ThemeEdit, ...] = ()

    @property
    def columns(self) -> list[str]:
        return self.state.columns if self.state else []


def under_new_names(by_name: Mapping[str, Item], renamed: Mapping[str, str]) -> dict[str, Item]:
    staying = {name: item for name, item in by_name.items() if name not in renamed}
    return staying | {new: by_name[old] for old, new in renamed.items()}


def read_stored(connection: Connection) -> Stored:
    state = read_state(connection)
    if state is None:
        return Stored()
    files = {own.file.name: own for own in reads.files(connection, state.columns)}
    return Stored(state, files, stored_metadata(connection, state), read_theme_edits(connection))


def stored_in(snapshot: Snapshot, nodes: Nodes) -> Stored | None:
    """The same without asking the graph, if the local copy has all of it."""
    text = snapshot.multiplex.text
    if nodes[FILE].keys() != {file.name for file in text.files}:
        return None  # a network lacks the files that `where=` leaves out
    stems = sentence_stems(text, text.files)
    files = {
        file.name: reads.StoredFile(
            replace(file, sentences=copy(file.sentences)), document.name, stems[file.name], range(len(file.sentences))
        )
        for document in text.documents
        for file in document.files
    }
    return Stored(snapshot.state, dict(sorted(files.items())), nodes, theme_edits(snapshot.multiplex))
