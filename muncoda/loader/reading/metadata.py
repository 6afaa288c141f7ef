"""A table of metadata, matched to files."""

from __future__ import annotations

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from muncoda.data.corpus import File, Value
from muncoda.errors import InputError, NotFoundError, listing
from muncoda.loader.reading.keys import FileKeys, Match, key_column
from muncoda.loader.reading.sheets import Sheet, frame_sheet, passed_over, read_sheets
from muncoda.loader.reading.values import typed_column

if TYPE_CHECKING:
    import pandas as pd


def attach(
    files: list[File],
    table: str | os.PathLike[str] | pd.DataFrame,
    name_pattern: str | None = None,
    key: str | None = None,
) -> tuple[list[File], list[str]]:
    """New files with their rows' values added, and warnings. `key` is the column that names the files."""
    if isinstance(table, str | os.PathLike):
        label, sheets = Path(table).name, _joined(read_sheets(table))
    else:
        label, sheets = "the metadata table", {"": frame_sheet(table)}
    first = next(iter(sheets.values()))
    if not any(sheet.rows for sheet in sheets.values()):
        raise InputError(f"There are no rows in {label}. It needs a header and a row for each file.")
    if not files:
        return [], []
    file_keys = FileKeys(files, name_pattern)
    matches = _matches(sheets, file_keys, key, label)
    if not matches:
        raise InputError(_no_match(label, first, files[0], file_keys, name_pattern, key))
    best = max(matches, key=lambda name: len(matches[name].rows))
    attached, warnings = _with_values(files, sheets[best], matches[best], label, file_keys.shared)
    return attached, warnings + passed_over(label, sheets, [best], f"{best} fits the files best")


def _joined(sheets: dict[str, Sheet]) -> dict[str, Sheet]:
    """Sheets with the same header as one table, under the first one's name."""
    by_header: dict[tuple[str, ...], tuple[str, Sheet]] = {}
    for name, sheet in sheets.items():
        by_header.setdefault(tuple(sheet.header), (name, Sheet(sheet.header, [])))[1].rows.extend(sheet.rows)
    return dict(by_header.values())


def _matches(sheets: dict[str, Sheet], file_keys: FileKeys, key: str | None, label: str) -> dict[str, Match]:
    """The key column of each sheet that has one."""
    matches, lacking = {}, []
    for name, sheet in sheets.items():
        try:
            if match := key_column(sheet, file_keys, key, label):
                matches[name] = match
        except NotFoundError as error:
            lacking.append(error)
    if len(lacking) == len(sheets):
        raise InputError(f"{label}: {lacking[0]} Give another `key=`, or `key=None`.") from lacking[0]
    return matches


def _with_values(
    files: list[File], sheet: Sheet, match: Match, label: str, keep_key: bool
) -> tuple[list[File], list[str]]:
    key = match.column
    # A row without a key, such as one of units under the header, has no say in the columns' types.
    blank: list[Value | None] = [None] * len(sheet.header)
    keyed = [row if row[key] is not None else blank for row in sheet.rows]
    values, warnings = typed_rows(Sheet(sheet.header, keyed), without=() if keep_key else (key,))
    attached = []
    for number, file in enumerate(files):
        merged: dict[str, Value] = {}
        for row in match.rows.get(number, ()):
            for column, value in values[row].items():
                if merged.setdefault(column, value) != value and column != sheet.header[key]:
                    raise InputError(
                        f"Several rows of {label} match {file.path} ({sheet.header[key]} = {sheet.rows[row][key]}) and "
                        f"disagree on {column}: {merged[column]} or {value}. Keep one row, or give each file's path."
                    )
        attached.append(replace(file, metadata=file.metadata | merged))

    used = {row for rows in match.rows.values() for row in rows}
    if spare := [
        ("(empty)" if row[key] is None else str(row[key])[:100]) for i, row in enumerate(sheet.rows) if i not in used
    ]:
        warnings.append(f"{len(spare):,} of the rows in {label} match no file: {listing(spare)}.")
    if bare := [file.name for number, file in enumerate(files) if number not in match.rows]:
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


def _no_match(
    label: str, sheet: Sheet, file: File, file_keys: FileKeys, name_pattern: str | None, key: str | None
) -> str:
    columns = f"No row of the column {key} in {label}" if key else f"No column of {label} ({listing(sheet.header)})"
    if not name_pattern:
        where = f" in the folder {file.folder}" if file.folder else ""
        return (
            f"{columns} holds the names of the files, such as {file.path!r}{where}. Add them, without any other "
            "folder in front, or take a key from each file's name with `name_pattern=`, such as '^([A-Z]{3})_'."
        )
    if taken := sorted({own[0] for own in file_keys.keys if own}):
        return f"{columns} holds the keys that `name_pattern=` takes from the files' names: {listing(taken)}."
    return f"`name_pattern=` {name_pattern!r} matches no file's name, such as {file.path!r}."
