"""What a change starts from."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TypeVar

from muncoda.cypher import reads
from muncoda.cypher.connection import Connection
from muncoda.cypher.metadata import NodeMetadata
from muncoda.cypher.schema import DOCUMENT, FILE, Kind
from muncoda.cypher.state import State, read_state
from muncoda.cypher.upgrading import stored_metadata

Item = TypeVar("Item")


@dataclass
class Stored:
    """The graph's state, and its files and metadata by name. Without arguments, those of an empty graph."""

    state: State | None = None
    files: dict[str, reads.StoredFile] = field(default_factory=dict)
    metadata: dict[Kind, dict[str, NodeMetadata]] = field(default_factory=lambda: {FILE: {}, DOCUMENT: {}})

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
    files = {own.file.name: own for own in reads.files(connection, state.columns, with_ids=True)}
    return Stored(state, files, stored_metadata(connection, state))
