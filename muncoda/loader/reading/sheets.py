"""Tables as spreadsheets save them: CSV, TSV, XLSX and XLS."""

from __future__ import annotations

import csv
import datetime
import io
import os
import re
import zlib
from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import islice, pairwise
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import BadZipFile, ZipFile

from muncoda.data.corpus import Value
from muncoda.errors import InputError, LimitError, NotFoundError
from muncoda.loader.reading.cleaning import clean
from muncoda.loader.reading.formats.archive import check_size, open_archive
from muncoda.loader.reading.formats.decoding import decode
from muncoda.runtime import limits

Cell = Value | None

WORKBOOKS = (".xlsx", ".xlsm", ".xls")
SEPARATORS = "\t;,|"
CELLS = 10_000_000

_FILLED_CELL = re.compile(rb'<c r="([A-Z]{1,3})(\d{1,7})"[^>/]{0,200}>')


class Sheet(NamedTuple):
    """A header, and rows as long as it. An empty cell is None; every other cell of a CSV file is text."""

    header: list[str]
    rows: list[list[Cell]]


def read_sheet(path: str | os.PathLike[str]) -> Sheet:
    """The table in a file, without the title above it or its empty rows and columns."""
    path = Path(path).expanduser()
    try:
        check_size(path.stat().st_size)
        return parse_sheet(path.read_bytes(), path.suffix.lower())
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check the path.") from error
    except InputError as error:
        raise type(error)(f"Cannot read {path}: {error}") from error


def parse_sheet(data: bytes, extension: str) -> Sheet:
    """As `read_sheet`, from a file's bytes."""
    return _tidy(_workbook_rows(data) if extension in WORKBOOKS else _text_rows(decode(data)))


def frame_sheet(frame: Any) -> Sheet:
    """A DataFrame as a sheet. An index that has a name or holds text is its first column."""
    if any(frame.index.names) or frame.index.inferred_type == "string":
        frame = frame.reset_index(allow_duplicates=True)
    rows = frame.astype(object).where(frame.notna(), None).itertuples(index=False, name=None)
    return Sheet(_distinct([str(name) for name in frame.columns]), [[cell_of(value) for value in row] for row in rows])


def column_index(header: Sequence[str], name: str) -> int:
    """Where the column is, whatever its case and whether its words are joined by spaces, hyphens or underscores."""
    if name in header:
        return header.index(name)
    folded = [fold(column) for column in header]
    if fold(name) not in folded:
        raise NotFoundError.among("column", name, header)
    return folded.index(fold(name))


def fold(name: str) -> str:
    """A column's name as it is compared."""
    return re.sub(r"[\s_-]+", "", clean(name).casefold())


def cell_of(value: Any) -> Cell:
    """A value from a workbook, a DataFrame or JSON as a plain cell."""
    if hasattr(value, "to_pydatetime"):
        value = value.to_pydatetime(warn=False)
    elif hasattr(value, "item") and not getattr(value, "ndim", 0):
        value = value.item()
    if isinstance(value, float):  # workbooks hold every number as a float
        return None if value != value else int(value) if value.is_integer() and abs(value) < 2**53 else value
    if isinstance(value, datetime.datetime) and value.time() == datetime.time() and value.tzinfo is None:
        return value.date()
    if value is None or isinstance(value, int | datetime.date):
        return value
    return str(value).strip() or None


def _workbook_rows(data: bytes) -> list[list[Any]]:
    """The rows of the first visible sheet that holds a table."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        if data.startswith(b"PK"):
            _check_extent(open_archive(data))
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        first: list[list[Any]] = []
        for sheet in workbook.sheets_metadata:
            if sheet.visible == SheetVisibleEnum.Visible:
                rows = _unmerged(workbook.get_sheet_by_name(sheet.name, load_merged_cells=True))
                if len(rows) > 1 and len(rows[0]) > 1:
                    return rows
                first = first or rows
    except (CalamineError, BadZipFile, zlib.error) as error:
        raise InputError(f"It is damaged, locked or not a workbook ({error}). Save it again as XLSX or CSV.") from error
    return first


def _unmerged(sheet: Any) -> list[list[Any]]:
    """A cell that is merged down several rows holds for each of them."""
    rows = sheet.to_python()
    for (top, left), (bottom, _) in sheet.merged_cell_ranges if rows else ():
        top, bottom, left = top - sheet.start[0], bottom - sheet.start[0], left - sheet.start[1]
        if 0 <= top < len(rows) and 0 <= left < len(rows[0]):
            for row in rows[top + 1 : bottom + 1]:
                row[left] = rows[top][left]
    return rows


def _check_extent(archive: ZipFile) -> None:
    """A sheet is loaded as a full rectangle, which one stray cell far away can make larger than memory."""
    for name in archive.namelist():
        if name.startswith("xl/worksheets/") and name.endswith(".xml"):
            rows = columns = 0
            for cell in _FILLED_CELL.finditer(archive.read(name)):
                rows, columns = max(rows, int(cell[2])), max(columns, _column_number(cell[1]))
                if rows * columns > CELLS:
                    raise LimitError(
                        f"A sheet reaches to cell {(cell[1] + cell[2]).decode()}, and the limit is {CELLS:,} cells. "
                        "Delete what lies outside the table, or save the table as CSV."
                    )


@cache
def _column_number(letters: bytes) -> int:
    return sum(26**place * (letter - 64) for place, letter in enumerate(reversed(letters)))


def _text_rows(text: str) -> list[list[str]]:
    csv.field_size_limit(max(csv.field_size_limit(), limits.TEXT_CHARACTERS))
    declared = re.match(r'"?sep=(.)"?[,;\t]*(?:\r\n?|\n)', text, re.IGNORECASE)
    if declared and declared[1] in '"\r':
        declared = None
    text = text[declared.end() :] if declared else text
    separator = declared[1] if declared else max(SEPARATORS, key=lambda separator: _regularity(text, separator))
    try:
        return list(_reader(text, separator, strict=True))
    except csv.Error as error:
        if separator == "\t":  # tab-separated files often leave their quotation marks unescaped
            return [line.split("\t") for line in re.split(r"\r\n?|\n", text)]
        if "end of data" in str(error):
            raise InputError("A quotation mark is never closed. Close it, or save the table as XLSX.") from error
        if "limit" in str(error):
            raise LimitError(f"A cell has more than {limits.TEXT_CHARACTERS:,} characters. Split it.") from error
        return list(_reader(text, separator, strict=False))


def _reader(text: str, separator: str, strict: bool) -> Any:
    return csv.reader(
        io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=separator != " ", strict=strict
    )


def _regularity(text: str, separator: str) -> float:
    """The share of the first rows that this separator cuts into the same number of cells, two or more."""
    rows = islice(_reader(text[: 2**20], separator, strict=False), 200)
    widths = [len(row) for row in rows if any(row)]
    return max(Counter(width for width in widths if width > 1).values(), default=0) / (len(widths) or 1)


def _tidy(raw: Sequence[Sequence[Any]]) -> Sheet:
    numbered = [(number, [cell_of(value) for value in row]) for number, row in enumerate(raw, 1)]
    numbered = [(number, row) for number, row in numbered if any(cell is not None for cell in row)]
    if not numbered:
        raise InputError("It is empty.")
    rows = [row for _, row in numbered]
    start = _header_position(numbered[:200])
    header, body = rows[start], [row for row in rows[start + 1 :] if row != rows[start]]
    for number, row in numbered[start + 1 :]:
        if len(header) > 1 and any(cell is not None for cell in row[len(header) :]):
            raise InputError(
                f"Row {number} has {len(row)} cells under a header of {len(header)}. "
                "Put quotation marks around a cell that holds the separator."
            )
    width = max(map(len, rows[start:]))
    header, *body = [row + [None] * (width - len(row)) for row in (header, *body)]
    used = [i for i in range(width) if header[i] is not None or any(row[i] is not None for row in body)]
    names = [clean(str(header[i])) if header[i] is not None else "" for i in used]
    return Sheet(_distinct(names), [[row[i] for i in used] for row in body])


def _header_position(numbered: list[tuple[int, list[Cell]]]) -> int:
    """The first row that is no title. A title fills few of the table's columns, or has an empty row below it."""
    filled = [sum(cell is not None for cell in row) for _, row in numbered]
    usual = sorted(filled)[len(filled) * 2 // 3]
    for i, ((number, row), (next_number, below)) in enumerate(pairwise(numbered)):
        over_an_index = filled[i] == usual - 1 and row[0] is None and below[0] is not None
        nearly_full = filled[i] > max(1, usual / 2) and not str(row[0]).endswith(":")
        if filled[i] >= usual or ((over_an_index or nearly_full) and next_number == number + 1):
            return i
    return len(numbered) - 1


def _distinct(names: list[str]) -> list[str]:
    distinct: dict[str, None] = {}
    for position, name in enumerate(names, 1):
        name = name or f"column_{position}"
        while name in distinct:
            name = f"{name}_{position}"
        distinct[name] = None
    return list(distinct)
