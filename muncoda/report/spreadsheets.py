"""Tables for spreadsheets, in which text stays text."""

from __future__ import annotations

import datetime
import json
import os
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TextIO

import numpy as np
import pandas as pd

from muncoda.errors import LimitError
from muncoda.runtime.outputs import output_file
from muncoda.runtime.progress import log, track

EXCEL_ROWS, EXCEL_COLUMNS, EXCEL_CHARACTERS = 1_048_576, 16_384, 32_767
_ROWS_AT_ONCE = 10_000
_FORMULA = re.compile(r"[\t\r\n]|\s*[=+\-@]")


def write_csv(frame: pd.DataFrame, out: str | os.PathLike[str] | TextIO) -> None:
    """UTF-8, without the index. Text that a spreadsheet would run as a formula gets a leading apostrophe."""
    if isinstance(out, str | os.PathLike):
        with output_file(out) as partial, partial.open("w", encoding="utf-8", newline="") as stream:
            return write_csv(frame, stream)
    # Each distinct value is written out once, which is several times as fast as pandas' or Python's own writer.
    header = [_quoted(_inert_cell(str(name))) for name in frame.columns]
    columns = [_cells(column) for _, column in frame.items()]
    _write_rows(out, [header])
    for start in range(0, len(frame), _ROWS_AT_ONCE):
        cells = [texts[numbers[start : start + _ROWS_AT_ONCE]].tolist() for numbers, texts in columns]
        _write_rows(out, zip(*cells, strict=True))
    return None


def write_xlsx(
    sheets: Mapping[str, pd.DataFrame],
    out: str | os.PathLike[str],
    dress: Callable[[Any, Any, pd.DataFrame], None] | None = None,
) -> None:
    """A sheet per table. A table with more rows than Excel allows goes on in "name 2", "name 3" and so on.

    `dress(book, sheet, table)` may format each XlsxWriter sheet before it is filled.
    """
    from xlsxwriter import Workbook
    from xlsxwriter.exceptions import FileCreateError

    options = {"constant_memory": True, "nan_inf_to_errors": True, "remove_timezone": True, "use_zip64": True}
    with output_file(out) as partial:
        book = Workbook(partial, options | {"default_date_format": "yyyy-mm-dd"})
        book.set_properties({"created": datetime.datetime(2000, 1, 1)})  # so that the same tables give the same bytes
        times = book.add_format({"num_format": "yyyy-mm-dd hh:mm:ss"})
        for name, frame in sheets.items():
            if frame.shape[1] > EXCEL_COLUMNS:
                raise LimitError(f"The table {name} has more than Excel's {EXCEL_COLUMNS:,} columns. Export it as csv.")
            for part, start in enumerate(range(0, max(len(frame), 1), EXCEL_ROWS - 1), 1):
                sheet = book.add_worksheet(name if part == 1 else f"{name} {part}")
                rows = frame.iloc[start : start + EXCEL_ROWS - 1]
                sheet.freeze_panes(1, 0)
                if dress:
                    dress(book, sheet, rows)
                _fill(sheet, rows, times)
        try:
            book.close()
        except FileCreateError as error:
            raise error.args[0] from error


def _fill(sheet: Any, frame: pd.DataFrame, times: Any) -> None:
    rows = frame.astype(object).where(frame.notna(), None).to_numpy().tolist()
    for row, values in enumerate(track([list(map(str, frame.columns)), *rows], f"Writing {sheet.name}", len(rows) + 1)):
        for column, value in enumerate(map(_for_excel, values)):
            if not isinstance(value, str):
                sheet.write(row, column, value, times if isinstance(value, datetime.datetime) else None)
            elif value.startswith("<r>") and value.endswith("</r>"):  # XlsxWriter would take it for its own markup
                sheet.write_rich_string(row, column, value[0], value[1], value[2:])
            else:
                sheet.write_string(row, column, value)


def _for_excel(value: Any) -> Any:
    """Excel has no dates before March 1900, keeps 15 digits of a number, and limits the length of a text."""
    early = isinstance(value, datetime.date) and (value.year, value.month) < (1900, 3)
    value = str(value) if early or (isinstance(value, int) and abs(value) >= 10**15) else _flat(value)
    if isinstance(value, str) and len(value) > EXCEL_CHARACTERS:
        log.warning("A cell was cut at Excel's %s characters: %r. CSV holds it whole.", EXCEL_CHARACTERS, value[:30])
        return value[:EXCEL_CHARACTERS]
    return value


def _write_rows(out: TextIO, rows: Iterable[Sequence[str]]) -> None:
    out.write("".join([(line or '""') + "\n" for line in map(",".join, rows)]))  # readers skip an empty line


def _cells(column: pd.Series) -> tuple[np.ndarray, np.ndarray]:
    """Row r has the cell texts[numbers[r]]. The last text is that of a missing value."""
    texts: Iterable[str]
    if column.dtype == np.float64:
        numbers, bits = pd.factorize(column.to_numpy().view(np.int64))  # the bits tell -0.0 from 0.0
        numbers[column.isna()] = -1
        texts = map(repr, bits.view(np.float64).tolist())
    elif column.dtype.kind != "O":
        numbers, values = column.factorize()
        texts = pd.Series(values).astype(str)
    else:
        if not pd.api.types.is_string_dtype(column):
            column = pd.Series([_flat(value) for value in column.tolist()], dtype=object)
            numbers, cells = np.where(column.isna(), -1, np.arange(len(column))), column.tolist()
        else:
            numbers, values = column.factorize()
            cells = values.tolist()
        texts = (_quoted(str(_inert_cell(value))) for value in cells)
    return numbers.astype(np.int32), np.array([*texts, ""], object)


def _quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"' if "," in text or '"' in text or "\n" in text else text


def _inert_cell(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    # Some readers start a row at a lone carriage return.
    return ("'" + value if _FORMULA.match(value) else value).replace("\r\n", "\n").replace("\r", "\n")


def _flat(value: Any) -> Any:
    return json.dumps(value, ensure_ascii=False, default=str) if isinstance(value, list | tuple | dict) else value
