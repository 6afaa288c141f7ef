"""A table of metadata, matched to files."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from muncoda.data.corpus import File, Value
from muncoda.errors import InputError, SettingsError, listing
from muncoda.loader.reading.formats import READERS
from muncoda.loader.reading.sheets import Sheet, fold, frame_sheet, read_sheet
from muncoda.loader.reading.values import as_text, typed_column

if TYPE_CHECKING:
    import pandas as pd

_KEY_COLUMNS = frozenset({"file", "filename", "filepath", "path", "name", "document", "doc", "docid", "id"})


def attach(
    files: list[File], table: str | os.PathLike[str] | pd.DataFrame, name_pattern: str | None = None
) -> tuple[list[File], list[str]]:
    """New files with their rows' values added, and warnings. The key column is the one that matches most files."""
    if isinstance(table, str | os.PathLike):
        label, sheet = Path(table).name, read_sheet(table)
    else:
        label, sheet = "the metadata table", frame_sheet(table)
    if not sheet.rows:
        raise InputError(f"There are no rows in {label}. It needs a header and a row for each file.")
    keys = [_pattern_keys(file, name_pattern) for file in files] if name_pattern else [_keys(file) for file in files]
    matches = [_match(keys, [row[i] for row in sheet.rows], bool(name_pattern)) for i in range(len(sheet.header))]
    key = max(range(len(matches)), key=lambda i: (sum(map(bool, matches[i])), fold(sheet.header[i]) in _KEY_COLUMNS))
    if files and not any(matches[key]):
        raise InputError(_no_match(label, sheet, files, keys, name_pattern))

    # A row without a key, such as one of units under the header, has no say in the columns' types.
    blank: list[Value | None] = [None] * len(sheet.header)
    keyed = [row if row[key] is not None else blank for row in sheet.rows]
    values, warnings = typed_rows(Sheet(sheet.header, keyed), without=() if name_pattern else (key,))
    attached = []
    for file, rows in zip(files, matches[key], strict=True):
        merged: dict[str, Value] = {}
        for row in rows:
            for column, value in values[row].items():
                if merged.setdefault(column, value) != value and column != sheet.header[key]:
                    raise InputError(
                        f"Several rows of {label} match {file.path} ({sheet.header[key]} = {sheet.rows[row][key]}) and "
                        f"disagree on {column}: {merged[column]} or {value}. Keep one row, or give each file's path."
                    )
        attached.append(replace(file, metadata=file.metadata | merged))

    used = {row for rows in matches[key] for row in rows}
    if spare := [str(row[key] or "(empty)") for i, row in enumerate(sheet.rows) if i not in used]:
        warnings.append(f"{len(spare):,} of the rows in {label} match no file: {listing(spare)}.")
    if bare := [file.name for file, rows in zip(files, matches[key], strict=True) if not rows]:
        warnings.append(f"{len(bare):,} of the files have no row in {label}: {listing(bare)}.")
    return attached, warnings


def typed_rows(sheet: Sheet, without: Sequence[int]) -> tuple[list[dict[str, Value]], list[str]]:
    """Each row's typed values by column, leaving out empty cells and some columns; and warnings."""
    rows: list[dict[str, Value]] = [{} for _ in sheet.rows]
    warnings = []
    for i, name in enumerate(sheet.header):
        if i not in without:
            values, doubts = typed_column(name, [row[i] for row in sheet.rows])
            warnings += doubts
            for row, value in zip(rows, values, strict=True):
                if value is not None:
                    row[name] = value
    return rows, warnings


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


def _match(keys: list[list[str]], cells: list[Value | None], shared: bool) -> list[list[int]]:
    """For each file, the rows that name it. A row is taken by the files that it names most exactly."""
    texts = {row: _key(cell) for row, cell in enumerate(cells) if cell is not None}
    found: list[list[int]] = [[] for _ in keys]
    for spelling in (str, _loosely):
        for level in range(max(map(len, keys), default=0)):
            wanting: dict[str, list[int]] = {}
            for file, own in enumerate(keys):
                if own and own[level] and not found[file]:
                    wanting.setdefault(spelling(own[level]), []).append(file)
            for row, text in list(texts.items()) if wanting else ():
                parts = spelling(text).split("/")
                # The row's path may start above the folder that was given.
                tails = ("/".join(parts[start:]) for start in range(len(parts) if level < 3 and not shared else 1))
                if files := next((wanting[tail] for tail in tails if tail in wanting), None):
                    for file in files:
                        found[file].append(row)
                    if not shared:
                        del texts[row]
    return found


def _loosely(key: str) -> str:
    """Without case, extension, or the leading zeros that spreadsheets drop."""
    return _stem(key.casefold().replace("’", "'")).lstrip("0") or "0"


def _no_match(label: str, sheet: Sheet, files: list[File], keys: list[list[str]], name_pattern: str | None) -> str:
    columns = f"No column of {label} ({listing(sheet.header)})"
    if not name_pattern:
        return (
            f"{columns} holds the names of the files, such as {files[0].path!r}. Add one, or take a key from each "
            "file's name with `name_pattern=`, such as '^([A-Z]{3})_'."
        )
    if taken := sorted({own[0] for own in keys if own}):
        return f"{columns} holds the keys that `name_pattern=` takes from the files' names: {listing(taken)}."
    return f"`name_pattern=` {name_pattern!r} matches no file's name, such as {files[0].path!r}."
