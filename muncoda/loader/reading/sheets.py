"""Tables as spreadsheets save them: CSV, TSV, XLSX and XLS."""

from __future__ import annotations

import datetime
import io
import os
import re
import zlib
from collections.abc import Collection, Sequence
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import BadZipFile, ZipFile

from muncoda.data.corpus import Value
from muncoda.data.names import fold
from muncoda.errors import InputError, LimitError, listing
from muncoda.loader.reading.cleaning import clean
from muncoda.loader.reading.delimited import SEPARATORS, delimited_rows, one_column_rows
from muncoda.loader.reading.discovery import bytes_of
from muncoda.loader.reading.formats.archive import open_archive
from muncoda.loader.reading.formats.decoding import decode
from muncoda.runtime import limits
from muncoda.runtime.progress import log

Cell = Value | None
_Numbered = list[tuple[int, list[Cell]]]  # the rows that are not empty, each with its number

WORKBOOKS = (".xlsx", ".xlsm", ".xls")
CELLS = 10_000_000

_TITLE_ROWS = 10
_QUALTRICS_CODE = re.compile(r"""\{\s*["']ImportId["']\s*:""")
_SURVEYMONKEY_ID = "respondentid"
_SURVEY_LABELS = frozenset({"responseid", "openendedresponse"})
_FILLED_CELL = re.compile(rb'<c r="([A-Z]{1,3})(\d{1,7})"[^>/]{0,200}>')


class Sheet(NamedTuple):
    """A header, and rows as long as it. An empty cell is None; every other cell of a CSV file is text."""

    header: list[str]
    rows: list[list[Cell]]


def read_sheet(path: str | os.PathLike[str], column: str | None = None) -> Sheet:
    """The first table in a file. A workbook's other tables are named in a warning."""
    sheets = read_sheets(path, column)
    first = next(iter(sheets))
    for warning in passed_over(Path(path).name, sheets, [first], "only the first is read"):
        log.warning("%s", warning)
    return sheets[first]


def read_sheets(path: str | os.PathLike[str], column: str | None = None) -> dict[str, Sheet]:
    """The tables in a file by their sheets' names, each without the title above it or its empty rows and columns.

    A `column` that a table should have helps to tell its header.
    """
    path = Path(path)
    try:
        return parse_sheets(bytes_of(path.expanduser()), path.suffix.lower(), column)
    except InputError as error:
        raise type(error)(f"Cannot read {path}: {error}") from error


def parse_sheets(data: bytes, extension: str, column: str | None = None) -> dict[str, Sheet]:
    """As `read_sheets`, from a file's bytes."""
    if extension not in WORKBOOKS:
        return {"": text_sheet(decode(data), column)}
    sheets = {name: _tidy(rows, column) for name, raw in _workbook_rows(data).items() if (rows := _filled(raw))}
    if not sheets:
        raise InputError("It is empty.")
    # A sheet of one row or column is more often a cover or a note, so it comes last.
    return dict(sorted(sheets.items(), key=lambda named: not named[1].rows or len(named[1].header) < 2))


def text_sheet(text: str, column: str | None = None) -> Sheet:
    """The table in CSV or TSV text. Under a header of one cell, a separator is part of the text."""
    top = [line.strip().strip('"') for line in text[:10_000].splitlines() if line.strip()][:_TITLE_ROWS]
    if column is not None and fold(column) in map(fold, top):
        lines = _filled(one_column_rows(text))
        start = next((i for i, (_, row) in enumerate(lines) if fold(str(row[0])) == fold(column)), None)
        if start is not None and not any(fold(column) in _folded_cells(line) for line in top if _has_separator(line)):
            return _tidy(lines[start:], column)
    rows = _filled(delimited_rows(text))
    if not rows:
        raise InputError("It is empty.")
    header = rows[_header_position(rows, column)][1]
    is_prose = len(rows[0][1]) == 1 and str(header[-1]).endswith(".")
    return _tidy(_filled(one_column_rows(text)) if len(header) == 1 or is_prose else rows, column)


def has_column(text: str, column: str) -> bool:
    """Whether text that may as well be prose is a table of two or more columns, with this one among them."""
    top = text[:10_000].splitlines()[:_TITLE_ROWS]
    header = next((line for line in top if _has_separator(line) and fold(column) in _folded_cells(line)), None)
    # A sentence that lists the word has spaces after its commas.
    return header is not None and ("\t" in header or not re.search(r"[,;] .*[.!?]$", header.strip()))


def passed_over(label: str, sheets: dict[str, Sheet], read: Collection[str], why: str) -> list[str]:
    """A warning for the sheets of a workbook that hold rows and are not read."""
    others = [name for name, sheet in sheets.items() if name not in read and sheet.rows]
    return [f"These sheets of {label} are passed over, since {why}: {listing(others)}."] if others else []


def check_width(columns: int) -> None:
    """Refuse more columns than the limit."""
    if columns > limits.COLUMNS:
        raise LimitError(
            f"The table has more than {limits.COLUMNS:,} columns, which is the limit. Keep those you need."
        )


def frame_sheet(frame: Any) -> Sheet:
    """A DataFrame as a sheet. An index that has a name or holds text is its first column."""
    if any(frame.index.names) or frame.index.inferred_type == "string":
        frame = frame.reset_index(allow_duplicates=True)
    check_width(len(frame.columns))
    rows = frame.astype(object).where(frame.notna(), None).itertuples(index=False, name=None)
    return Sheet(_distinct([str(name) for name in frame.columns]), [[cell_of(value) for value in row] for row in rows])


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


def _has_separator(line: str) -> bool:
    return any(separator in line for separator in SEPARATORS)


def _folded_cells(line: str) -> list[str]:
    return [fold(cell.strip('" ')) for cell in re.split(f"[{SEPARATORS}]", line)]


def _workbook_rows(data: bytes) -> dict[str, list[list[Any]]]:
    """The rows of each visible sheet."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    try:
        if data.startswith(b"PK"):
            _check_extent(open_archive(data))
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        return {
            sheet.name: _unmerged(workbook.get_sheet_by_name(sheet.name, load_merged_cells=True))
            for sheet in workbook.sheets_metadata
            if sheet.visible == SheetVisibleEnum.Visible and sheet.typ == SheetTypeEnum.WorkSheet
        }
    except (CalamineError, BadZipFile, zlib.error) as error:
        raise InputError(f"It is damaged, locked or not a workbook ({error}). Save it again as XLSX or CSV.") from error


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
    earlier = 0
    for name in archive.namelist():
        if name.startswith("xl/worksheets/") and name.endswith(".xml"):
            rows = columns = 0
            for cell in _FILLED_CELL.finditer(archive.read(name)):
                rows, columns = max(rows, int(cell[2])), max(columns, _column_number(cell[1]))
                if earlier + rows * columns > CELLS:
                    raise LimitError(
                        f"A sheet reaches to cell {(cell[1] + cell[2]).decode()}, and the limit is {CELLS:,} cells "
                        "in a workbook. Delete what lies outside the table, or save the table as CSV."
                    )
            earlier += rows * columns


@cache
def _column_number(letters: bytes) -> int:
    return sum(26**place * (letter - 64) for place, letter in enumerate(reversed(letters)))


def _filled(raw: Sequence[Sequence[Any]]) -> _Numbered:
    numbered = ((number, [cell_of(value) for value in row]) for number, row in enumerate(raw, 1))
    return [(number, row) for number, row in numbered if any(cell is not None for cell in row)]


def _tidy(numbered: _Numbered, column: str | None) -> Sheet:
    (_, header), *below = numbered[_header_position(numbered, column) :]
    check_width(sum(cell is not None for cell in header))
    for number, row in below:
        if any(cell is not None for cell in row[len(header) :]):
            raise InputError(
                f"Row {number} has {len(row)} cells under a header of {len(header)}. "
                "Put quotation marks around a cell that holds the separator."
            )
    # The header comes again where exports were pasted together.
    body = [row[: len(header)] + [None] * (len(header) - len(row)) for _, row in below if row != header]
    if extra := _survey_rows(header, body):
        header = [under if name is None else name for name, under in zip(header, body[0], strict=True)]
        body = [row for row in body if row not in body[:extra]]
    used = [i for i, name in enumerate(header) if name is not None or any(row[i] is not None for row in body)]
    check_width(len(used))
    names = [clean(str(header[i])) if header[i] is not None else "" for i in used]
    return Sheet(_distinct(names), [[row[i] for i in used] for row in body])


def _survey_rows(header: list[Cell], body: list[list[Cell]]) -> int:
    """How many rows a survey tool put under the header: the questions' wording, and their codes or kinds."""
    for count, row in enumerate(body[:2], 1):
        if any(isinstance(cell, str) and _QUALTRICS_CODE.match(cell) for cell in row):
            return count
    if not body:
        return 0
    names, cells = ([fold(str(cell or "")) for cell in row] for row in (header, body[0]))
    repeated = sum(bool(name) and name == cell for name, cell in zip(names, cells, strict=True))
    # An answer may repeat its column's name too, as a ticked option does, but its row has a number or a gap.
    is_wording = repeated >= 2 and all(re.search(r"[^\W\d]", cell) for cell in cells)
    under_respondent = names[0] == _SURVEYMONKEY_ID and not cells[0]
    return int(is_wording or under_respondent or not _SURVEY_LABELS.isdisjoint(cells))


def _header_position(numbered: _Numbered, column: str | None) -> int:
    """The first row that is no title, or the row that has the column if the shape of the table leaves a doubt."""
    by_shape = _first_full_row(numbered[:200])
    is_sure = sum(cell is not None for cell in numbered[by_shape][1]) > 1
    for i, (_, row) in enumerate(numbered[: by_shape if is_sure else _TITLE_ROWS] if column else ()):
        cells = [fold(str(cell)) for cell in row if cell is not None]
        if len(cells) > 1 and fold(str(column)) in cells:
            return i
    return by_shape


def _first_full_row(numbered: _Numbered) -> int:
    """A title fills few of the table's columns, or has an empty row below it."""
    if fold(str(numbered[0][1][0])) == _SURVEYMONKEY_ID:  # a question heads only the first of its columns
        return 0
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
