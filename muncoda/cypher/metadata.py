"""The metadata on Files and Documents. A node records the cells that we wrote; any other value is an analyst's."""

from __future__ import annotations

import datetime
import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from muncoda.cypher.connection import Connection
from muncoda.cypher.elements import native
from muncoda.cypher.schema import CELLS, Kind
from muncoda.data.corpus import Value

NO_FILE = ""  # the table of a cell that came with its text or from a DataFrame


class Cell(NamedTuple):
    value: Value | None  # None for an empty cell, which hides an earlier table's value
    table: str = NO_FILE  # its path from the workspace


Cells = dict[str, Cell]  # by column


@dataclass
class NodeMetadata:
    cells: Cells = field(default_factory=dict)
    properties: dict[str, Any] = field(default_factory=dict)  # all but those that the schema names

    def additions(self) -> dict[str, Any]:
        """The properties that an analyst has set or changed."""
        written = values_in(self.cells)
        return {name: value for name, value in self.properties.items() if not _same(value, written.get(name))}

    def overwritten_by(self, cells: Cells) -> list[str]:
        """The additions whose cell now has a new value of its own."""
        old, new = values_in(self.cells), values_in(cells)
        return [
            name
            for name, value in self.additions().items()
            if name in new and not _same(new[name], old.get(name)) and not _same(new[name], value)
        ]

    def values_with(self, cells: Cells) -> dict[str, Any]:
        """The node's properties once it has these cells. An addition stays where its cell is empty or as it was."""
        overwritten = self.overwritten_by(cells)
        return values_in(cells) | {name: value for name, value in self.additions().items() if name not in overwritten}


def values_in(cells: Cells) -> dict[str, Value]:
    return {column: cell.value for column, cell in cells.items() if cell.value is not None}


def cells_of(values: Mapping[str, Value]) -> Cells:
    return {column: Cell(value) for column, value in values.items()}


def read_metadata(connection: Connection, kind: Kind) -> dict[str, NodeMetadata]:
    """By the name of the File or Document."""
    query = f"""
    MATCH (n:{kind.name}) WHERE n.{kind.marker} IS NOT NULL
    RETURN collect([n.name, n.{CELLS}, [key IN keys(n) WHERE NOT key IN $ours | [key, n[key]]]])
    """
    rows = connection.read(query, ours=[kind.key, *kind.properties])[0][0]
    return {
        name: NodeMetadata(_decoded(cells), {key: native(value) for key, value in properties})
        for name, cells, properties in rows
    }


def encoded(cells: Cells) -> str | None:
    """The value of the property CELLS."""
    if not cells:
        return None
    return json.dumps(cells, sort_keys=True, ensure_ascii=False, default=lambda date: {"iso": date.isoformat()})


def _decoded(text: str | None) -> Cells:
    return {column: Cell(_value(value), table) for column, (value, table) in json.loads(text or "{}").items()}


def _value(stored: Any) -> Value | None:
    if not isinstance(stored, dict):
        return stored
    kind = datetime.datetime if "T" in stored["iso"] else datetime.date
    return kind.fromisoformat(stored["iso"])


def _same(first: Any, second: Any) -> bool:
    return first == second and isinstance(first, bool) == isinstance(second, bool)  # in Python, 1 == True
