"""The files' metadata through a change: which cells stay, and which a table replaces, empties or drops.

Each cell knows its table. So a table that is read again takes back what it no longer says, and no more than that.
"""

from __future__ import annotations

import hashlib
import os
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from muncoda.cypher.metadata import NO_FILE, Cell, Cells, cells_of
from muncoda.data.columns import unclashed
from muncoda.data.corpus import Corpus, File
from muncoda.data.keywords import Table
from muncoda.errors import MuncodaError
from muncoda.loader.source import with_metadata
from muncoda.runtime.progress import log

_FRAME = "<DataFrame>"
_MATCHING = ("key", "name_pattern")  # the settings by which a table's rows find their files


class Metadata:
    def __init__(
        self, files: Sequence[File], cells: Mapping[str, Cells], tables: Mapping[str, Any], workspace: Path
    ) -> None:
        self.cells = {file.name: dict(cells.get(file.name, {})) for file in files}
        self.tables = dict(tables)  # as `State.tables`; of two that have a column, the later one counts
        self.warnings: list[str] = []
        self._files = [replace(file, metadata={}) for file in files]
        self._workspace = workspace.resolve()

    def take_own(self, incoming: Sequence[File], are_all: bool) -> None:
        """The values that came with the texts, as in a table of documents. If these `are_all`, no earlier ones stay."""
        columns = {column for file in incoming for column in file.metadata}
        if not columns:
            return
        for file in incoming:
            cells = self.cells[file.name]
            for column, cell in list(cells.items()):
                if cell.table in (NO_FILE, _FRAME) and (are_all or column in columns):
                    del cells[column]
            cells |= cells_of(file.metadata)

    def read_again(self, incoming: Collection[str], but: Table | None) -> None:
        """The tables that were given earlier: for all files if one was edited, and otherwise for the incoming ones.

        A table that has gone, or fits no file any more, leaves its values as they are.
        """
        for name, known in list(self.tables.items()):
            path = self._workspace / name
            if name == _FRAME or (but is not None and name == self._name(but)):
                continue
            if not path.is_file():
                if incoming:
                    log.info("%s has gone, so its stored values stay. If it has moved, give `metadata=`.", path.name)
                continue
            has_changed = _sha256(path) != known["sha256"]
            if not (has_changed or incoming):
                continue
            try:
                self._apply(name, path, known, list(self.cells) if has_changed else incoming)
            except MuncodaError as error:
                if name not in self._tables_in_use():
                    continue
                if has_changed:
                    raise
                log.warning("The stored values of %s stay. %s", path.name, error)
            else:
                self.tables[name] = known | {"sha256": _sha256(path)}
                if has_changed:
                    log.info("%s has changed, and was read again.", path.name)

    def give(self, table: Table, settings: Mapping[str, Any]) -> None:
        """A table that the user gives now, which counts before all others."""
        name = self._name(table)
        self.tables.pop(name, None)
        self.tables[name] = {setting: settings[setting] for setting in _MATCHING if setting in settings}
        self._apply(name, table, self.tables[name], list(self.cells))
        if isinstance(table, str | os.PathLike):
            self.tables[name]["sha256"] = _sha256(Path(table).expanduser())

    def tidy(self) -> None:
        """Forget the tables that give no value, and the empty cells that have no earlier table's value to hide."""
        in_use = self._tables_in_use()
        hiding = {cell.table for cells in self.cells.values() for cell in cells.values()}
        names = list(self.tables)
        first = next((number for number, name in enumerate(names) if name in in_use), len(names))
        self.tables = {name: self.tables[name] for name in names[first:] if name in hiding}
        later = list(self.tables)[1:]
        for file, cells in self.cells.items():
            self.cells[file] = {c: cell for c, cell in cells.items() if cell.value is not None or cell.table in later}

    def _apply(self, name: str, table: Table, known: Mapping[str, Any], files: Collection[str]) -> None:
        matched = with_metadata(Corpus(self._files, settings={s: known[s] for s in _MATCHING if s in known}), table)
        self.warnings += matched.warnings
        rows = {file.name: file.metadata for file in matched.files if file.metadata}
        columns = {column for row in rows.values() for column in row} | _empty_columns(table)
        order = list(self.tables)
        later, outdated = order[order.index(name) + 1 :], self._outdated_by(rows.keys(), columns)
        for file in files:
            cells = self.cells[file]
            if name != _FRAME:
                cells = self.cells[file] = {column: cell for column, cell in cells.items() if cell.table != name}
            for column in columns:
                earlier = cells[column].table if column in cells else None
                if earlier not in later and (file in rows or earlier in outdated):
                    cells[column] = Cell(rows.get(file, {}).get(column), name)

    def _outdated_by(self, files: Collection[str], columns: Collection[str]) -> set[str]:
        """The tables of which one with these rows and columns is a new version: it has rows for most of their files.

        A file that it leaves out then loses its values. A table of corrections, or of other files, takes none away.
        """
        covered: Counter[str] = Counter()
        total: Counter[str] = Counter()
        for file, cells in self.cells.items():
            tables = {cell.table for column, cell in cells.items() if column in columns and cell.value is not None}
            total.update(tables)
            if file in files:
                covered.update(tables)
        return {table for table in total if 2 * covered[table] > total[table]}

    def _tables_in_use(self) -> set[str]:
        return {cell.table for cells in self.cells.values() for cell in cells.values() if cell.value is not None}

    def _name(self, table: Table) -> str:
        """A file's path from the workspace, so that the two can move together."""
        if not isinstance(table, str | os.PathLike):
            return _FRAME
        path = Path(table).expanduser().resolve()
        return Path(os.path.relpath(path, self._workspace) if path.drive == self._workspace.drive else path).as_posix()


def _empty_columns(table: Table) -> set[str]:
    from muncoda.loader.reading.sheets import frame_sheet, read_sheets

    sheets = read_sheets(table).values() if isinstance(table, str | os.PathLike) else [frame_sheet(table)]
    empty = [
        name for header, rows in sheets if rows for i, name in enumerate(header) if all(row[i] is None for row in rows)
    ]
    return set(unclashed(dict.fromkeys(empty, "")))


def _sha256(path: Path) -> str | None:
    """None for a file that cannot be opened, whose reading then says why."""
    try:
        return hashlib.sha256(path.read_bytes()).hexdigest()
    except OSError:
        return None
