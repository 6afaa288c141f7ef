"""Which column of a table names the files, and which rows name each file."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from muncoda.data.corpus import File, Value
from muncoda.data.names import column_named, fold
from muncoda.errors import InputError, SettingsError
from muncoda.loader.reading.formats import READERS
from muncoda.loader.reading.sheets import Sheet
from muncoda.loader.reading.values import as_text

_LONGEST_PATH = 4096
_PATH_LEVELS = 3  # of the keys of a file, the first are whole paths
_ABSOLUTE = re.compile(r"[/~]|[a-z]+:/", re.IGNORECASE)
# Headers that say that their column names files, the plainest first.
_FILE_HEADER = re.compile(r"(?:source|text|pdf)?(?:file(?:name|path)?|path)")
_NAME_HEADER = re.compile(r"(?:(?:doc|document|file|text)(?:name|id|no|number)?|name|id)")
_INDEX_HEADER = re.compile(r"column1|unnamed:0|index|x|\.\.\.1")  # what pandas and R call a saved index


class Match(NamedTuple):
    """A column, and the rows of it that name each file. A file without a row has no entry."""

    column: int
    rows: dict[int, list[int]]


class FileKeys:
    """What rows may call each file. With a pattern that is a part of its name, which many files may share."""

    def __init__(self, files: Sequence[File], name_pattern: str | None) -> None:
        self.shared = bool(name_pattern)
        self.keys = [_pattern_keys(file, name_pattern) if name_pattern else _keys(file) for file in files]
        self._folders = [_key(file.folder).casefold() for file in files]
        self._last_parts = {_last_part(key) for own in self.keys for key in own}
        self._levels = [
            (spelling, level, self._files_by_key(spelling, level))
            for spelling in (str, _loosely)
            for level in range(max(map(len, self.keys), default=0))
        ]

    def match(self, cells: Sequence[Value | None]) -> dict[int, list[int]]:
        """By file, the rows that name it. A row is taken by the files that it names most exactly."""
        texts = {row: _key(cell) for row, cell in enumerate(cells) if cell is not None}
        texts = {row: text for row, text in texts.items() if len(text) <= _LONGEST_PATH}
        row_folders = {text.casefold().split("/")[-2] for text in texts.values() if "/" in text}
        texts = {row: text for row, text in texts.items() if _last_part(text) in self._last_parts}
        found: dict[int, list[int]] = {}
        for spelling, level, files_by_key in self._levels:
            taken = set(found)
            for row, text in list(texts.items()):
                parts = spelling(text).split("/")
                # The row's path may start above the folder that was given.
                for start in range(len(parts) if level < _PATH_LEVELS and not self.shared else 1):
                    files = [
                        file
                        for file in files_by_key.get("/".join(parts[start:]), ())
                        if file not in taken and _may_lie_in(self._folders[file], text, start, row_folders)
                    ]
                    for file in files:
                        found.setdefault(file, []).append(row)
                    if files:
                        if not self.shared:
                            del texts[row]
                        break
        return found

    def _files_by_key(self, spelling: Callable[[str], str], level: int) -> dict[str, list[int]]:
        files: dict[str, list[int]] = {}
        for file, own in enumerate(self.keys):
            if own and own[level]:
                files.setdefault(spelling(own[level]), []).append(file)
        return files


def key_column(sheet: Sheet, file_keys: FileKeys, key: str | None, label: str) -> Match | None:
    """The column `key`, or else the one that most plainly names the files. None if no row names a file."""
    columns = range(len(sheet.header)) if key is None else [sheet.header.index(column_named(key, [sheet.header]))]
    cells = {column: [row[column] for row in sheet.rows] for column in columns}
    matches = [Match(column, rows) for column in columns if (rows := file_keys.match(cells[column]))]
    if not matches:
        return None
    ranks = {column: _plainness(sheet.header[column], cells[column]) for column in columns}
    most = max(len(match.rows) for match in matches)
    # A column that fits few files, by chance, is no rival, unless its header says that it names files.
    rivals = [match for match in matches if 2 * len(match.rows) >= most or ranks[match.column].file_header]

    def merit(match: Match) -> tuple[_Plainness, bool]:
        return ranks[match.column], all(len(rows) == 1 for rows in match.rows.values())

    best = max(rivals, key=lambda match: (merit(match), len(match.rows)))
    for other in rivals:
        if merit(other) == merit(best) and any(best.rows.get(file, rows) != rows for file, rows in other.rows.items()):
            raise InputError(
                f"The columns {sheet.header[best.column]} and {sheet.header[other.column]} of {label} both fit the "
                "files' names, and disagree. Say which one names the files with `key=`."
            )
    unmatched = [
        sheet.header[column] for column, rank in ranks.items() if rank.file_header and rank > ranks[best.column]
    ]
    if unmatched and _counts_rows(cells[best.column]):
        raise InputError(
            f"The column {unmatched[0]} of {label} names none of the files, and {sheet.header[best.column]} fits them "
            "but may only number the rows. Correct the names, or say which column names the files with `key=`."
        )
    return best


class _Plainness(NamedTuple):
    """The signs that a column names files, the strongest first."""

    file_header: bool
    extensions: bool
    name_header: bool
    no_index: bool


def _plainness(header: str, cells: Sequence[Value | None]) -> _Plainness:
    texts = [cell for cell in cells if isinstance(cell, str)]
    return _Plainness(
        file_header=bool(_FILE_HEADER.fullmatch(fold(header))),
        extensions=2 * sum(_stem(text) != text for text in texts) > len(texts),
        name_header=bool(_NAME_HEADER.fullmatch(fold(header))) and not _counts_rows(cells),
        no_index=not _INDEX_HEADER.fullmatch(fold(header)),
    )


def _counts_rows(cells: Sequence[Value | None]) -> bool:
    """Whether the cells rise as row numbers do, with gaps where rows were deleted."""
    texts = [str(cell) for cell in cells if cell is not None]
    if not all(re.fullmatch(r"[0-9]{1,9}", text) for text in texts):
        return False
    numbers = list(map(int, texts))
    return numbers == sorted(set(numbers)) and max(numbers, default=0) <= 2 * len(numbers)


def _may_lie_in(folder: str, path: str, start: int, row_folders: set[str]) -> bool:
    """Whether a row's path, less its parts from `start` on, can be the folder that a file was read from."""
    parts = path.casefold().split("/")
    above = parts[start - 1] if start else ""
    if not folder or above in ("", "..", folder):
        return True
    # The files have moved if the path is absolute or their subfolder fits, unless it sets this folder apart.
    may_have_moved = bool(_ABSOLUTE.match(path)) or len(parts) - start > 1
    is_sibling = re.sub(r"\d", "", above) == re.sub(r"\d", "", folder)
    return may_have_moved and not (folder in row_folders or is_sibling)


def _keys(file: File) -> list[str]:
    """What a row may call this file, the most exact first."""
    path, name = _key(file.path), _key(file.name)
    return [path, name, _stem(path), path.rpartition("/")[2], _stem(path).rpartition("/")[2]]


def _pattern_keys(file: File, name_pattern: str) -> list[str]:
    """The pattern's first group, or all that it matches, in the file's own name or else in its path."""
    try:
        pattern = re.compile(name_pattern)
    except re.error as error:
        raise SettingsError(f"`name_pattern=` {name_pattern!r} is not a regular expression: {error}.") from error
    match = pattern.search(file.path.rpartition("/")[2]) or pattern.search(file.path)
    return [_key(match[min(1, pattern.groups)] or "")] if match else []


def _key(cell: Value) -> str:
    return as_text(cell).replace("\\", "/").removeprefix("./")


def _stem(path: str) -> str:
    stem, dot, extension = path.rpartition(".")
    return stem if dot and f".{extension.lower()}" in READERS else path


def _loosely(key: str) -> str:
    """Without case, extension, or the leading zeros that spreadsheets drop."""
    return _stem(key.casefold().replace("’", "'")).lstrip("0") or "0"


def _last_part(key: str) -> str:
    return _loosely(key.rpartition("/")[2])
