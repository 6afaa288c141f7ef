"""Rows as the CSV files that Neo4j's offline importer takes.

That format cannot hold every value: it drops an empty list, for one, and a column has a single type. A node's cell
that would not arrive exactly is left out, and `remainder` sets it through Bolt afterwards.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from muncoda.cypher.connection import Statement
from muncoda.cypher.schema import LAYER, OWN, Kind
from muncoda.cypher.writes import METADATA, ROWS, values

_BETWEEN = "\x1f"  # the items of a list
_OPTIONS = (
    "--id-type=actual",
    "--array-delimiter=U+001F",
    "--legacy-style-quoting=false",
    "--input-encoding=UTF-8",
    "--read-buffer-size=1m",  # several are made for each file, so the usual 4 MB cost a second
)
_TYPES = {bool: "boolean", int: "long", float: "double", str: "string"}
_CONTROL = re.compile("[\x00-\x1e\ud800-\udfff]")
_LONGEST_TEXT = 2_000  # a longer one may be too large for an index, which only a write through Bolt reports
_LONGEST_LIST = 200_000  # in characters; a row must fit the importer's buffer
_ROWS_AT_ONCE = 100_000


class NotImportable(Exception):
    """A node's key or a relationship's property cannot be written in this format."""


class ImportFiles:
    """Nodes come before the relationships that end in them. A node's id in the store is its number here."""

    def __init__(self, folder: Path) -> None:
        self.options = list(_OPTIONS)  # the importer's, with the files' names below the folder
        self._folder = folder
        self._nodes = 0
        self._ids: dict[Kind, pd.Series] = {}
        self._left: dict[int, dict[str, Any]] = defaultdict(dict)

    def add(self, kind: Kind, rows: pd.DataFrame) -> None:
        """The rows are those that `writes.create` takes. Nodes of a kind without a key need a `key` all the same."""
        if kind.ends is None:
            ids = np.arange(self._nodes, self._nodes + len(rows))
            self._ids[kind] = pd.concat([self._ids.get(kind), pd.Series(ids, rows["key"].to_numpy())])
            self._nodes += len(rows)
        for start in range(0, len(rows), _ROWS_AT_ONCE):
            part = rows[start : start + _ROWS_AT_ONCE]
            if kind.ends is None:
                self._add_nodes(kind, part, ids[start : start + _ROWS_AT_ONCE].tolist())
            else:
                self._add_relationships(kind, kind.ends, part)

    def add_later(self, kind: Kind, rows: pd.DataFrame) -> None:
        """More properties of nodes that were added, for `remainder`."""
        columns = {name: values(rows[name]) for name in rows if name != "key"}
        for row, node in enumerate(self._ids[kind].loc[rows["key"]].tolist()):
            self._left[node] |= {str(name): own[row] for name, own in columns.items()}

    def remainder(self) -> Iterator[Statement]:
        """What completes the imported nodes. Numeric ids are those of Cypher 5, which later servers keep."""
        rows = list(self._left.items())
        for start in range(0, len(rows), ROWS):
            query = "CYPHER 5 UNWIND $rows AS row MATCH (n) WHERE id(n) = row[0] SET n += row[1]"
            yield query, {"rows": rows[start : start + ROWS]}

    def _add_nodes(self, kind: Kind, rows: pd.DataFrame, ids: list[int]) -> None:
        columns = {":ID": list(map(str, ids))}
        if kind.key:
            columns |= _whole_column(kind.key, rows["key"])
        for name in rows.columns.intersection(list(kind.properties)):
            heading, cells = _column(name, rows[name])
            if None in cells:
                for node, cell, value in zip(ids, cells, values(rows[name]), strict=True):
                    if cell is None:
                        self._left[node][name] = value
            columns[heading] = [cell or "" for cell in cells]
        for node, metadata in zip(ids, rows.get(METADATA, ()), strict=False):
            self._left[node] |= metadata
        self._write(f"--nodes={kind.name}=", kind, columns)

    def _add_relationships(self, kind: Kind, ends: tuple[Kind, Kind], rows: pd.DataFrame) -> None:
        columns = {}
        for heading, end, node in zip((":START_ID", ":END_ID"), ("start", "end"), ends, strict=True):
            numbers, keys = pd.factorize(rows[end])
            columns[heading] = self._ids[node].loc[keys].to_numpy().astype(str).astype(object)[numbers].tolist()
        if kind is LAYER:
            columns[":TYPE"] = rows["type"].tolist()
        for name in rows.columns.intersection(list(kind.properties)):
            columns |= _whole_column(name, rows[name])
        self._write("--relationships=" + ("" if kind is LAYER else f"{kind.name}="), kind, columns)

    def _write(self, option: str, kind: Kind, columns: dict[str, list[str]]) -> None:
        if kind.marker == OWN:
            columns[f"{OWN}:boolean"] = ["true"] * len(next(iter(columns.values())))
        file = self._folder / f"part{len(self.options)}.csv"
        file.touch(mode=0o600)
        lines = map(",".join, chain([columns], zip(*columns.values(), strict=True)))
        file.write_bytes(("\n".join(lines) + "\n").encode())
        self.options.append(f"{option}./{file.name}")


def _whole_column(name: str, column: pd.Series) -> dict[str, Any]:
    heading, cells = _column(name, column)
    if None in cells:
        raise NotImportable(f"The importer's files cannot hold a value of `{name}`.")
    return {heading: cells}


def _column(name: str, column: pd.Series) -> tuple[str, list[str | None]]:
    """Its heading and its cells: empty where there is no value, and None for a value that cannot be written."""
    if column.dtype.kind in "iuf":  # few of them differ, and each is written once
        numbers = column.to_numpy()
        bits, places = np.unique(numbers.view(f"u{numbers.itemsize}"), return_inverse=True)
        own_type, cells = _cells(values(pd.Series(bits.view(numbers.dtype))))
        cells = np.array(cells, object)[places].tolist()
    else:
        own_type, cells = _cells(values(column))
    return f"{name}:{own_type}", cells


def _cells(items: Sequence[Any]) -> tuple[str, list[str | None]]:
    """The first value gives the column its type."""
    first = next((item for item in items if item is not None and item != []), "")
    is_list = type(first) is list
    plain = type(first[0] if is_list else first)
    if plain not in _TYPES:
        return "string", [None if item is not None else "" for item in items]
    write: Callable[[Any], str | None] = _WRITERS[plain]
    if is_list:
        return f"{_TYPES[plain]}[]", ["" if item is None else _list(item, plain) for item in items]
    return _TYPES[plain], ["" if item is None else write(item) if type(item) is plain else None for item in items]


def _list(items: Any, plain: type) -> str | None:
    if type(items) is not list or set(map(type, items)) != {plain}:
        return None
    if plain is str:
        joined = _BETWEEN.join(items)
        is_exact = all(items) and joined.count(_BETWEEN) == len(items) - 1
        cell = _quoted(joined) if is_exact else None
    else:
        cell = _BETWEEN.join(map(_WRITERS[plain], items))
    return cell if cell and len(cell) <= _LONGEST_LIST else None


def _text(text: str) -> str | None:
    return _quoted(text) if 0 < len(text) <= _LONGEST_TEXT else None


def _quoted(text: str) -> str | None:
    return None if _CONTROL.search(text) else '"' + text.replace('"', '""') + '"'


def _float(number: float) -> str:
    text = repr(number)
    return {"inf": "Infinity", "-inf": "-Infinity", "nan": "NaN"}[text] if "n" in text else text


_WRITERS: dict[type, Callable[[Any], Any]] = {bool: lambda own: str(own).lower(), int: str, float: _float, str: _text}
