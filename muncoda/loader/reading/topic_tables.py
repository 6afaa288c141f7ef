"""A codebook as a table: rows of topics under a header that names the columns, or a column for each topic."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterator

from muncoda.errors import InputError
from muncoda.loader.reading.sheets import Cell, Sheet, cell_of, fold
from muncoda.loader.reading.topic_entries import FORMS, SEPARATOR, Entry, Field, field_named, is_prose

_UNHEADED = re.compile(r"column_\d+")
_TITLE_ROWS = 6


def ragged_sheet(text: str) -> Sheet | None:
    """Under the header 'topic,words', a row's words may run on without quotation marks. None for another header."""
    header = re.match(r'"?([\w ]+)"?([,;\t])\s*"?([\w ]+)"?[,;\t]*[\r\n]', text)
    if not (header and field_named(header[1]) == "name" and field_named(header[3]) in ("terms", "description")):
        return None
    body = io.StringIO(text[header.end() :], newline="")
    try:
        rows = list(csv.reader(body, delimiter=header[2], skipinitialspace=True, strict=True))
    except csv.Error:
        return None  # read_sheet explains it
    cells = ([cell_of(row[0]), ", ".join(filter(None, row[1:]))] for row in rows if "".join(row).strip())
    return Sheet([header[1], header[3]], [row for row in cells if row[0] != header[1]])


def column_sheet(lines: list[str]) -> Sheet | None:
    """One column of names, a few of which hold a comma and a space without quotation marks. None for other lines."""
    with_comma = [line for line in lines[1:] if ", " in line]
    if not 0 < 2 * len(with_comma) <= len(lines) or SEPARATOR.search(lines[0]):
        return None
    if any(SEPARATOR.search(line.replace(", ", "")) or '"' in line for line in lines):
        return None
    return Sheet(lines[:1], [[line] for line in lines[1:]])


def table_entries(sheet: Sheet, where: str) -> Iterator[Entry]:
    sheet = _from_header(sheet)
    fields = [field_named(name) for name in sheet.header]
    if len(fields) == 1:
        names = [row[0] for row in sheet.rows] if fields[0] else [sheet.header[0], *(row[0] for row in sheet.rows)]
        return (Entry(name, "terms", None) for name in names if name is not None)
    if {"terms", "description", "exclusions"} & set(fields) or fields[0] == "name" or fields[:2] == ["remark", "name"]:
        return _rows_of_topics(sheet, fields, where)
    first, second = sheet.header[:2]
    if len(fields) == 2 and (is_prose(second) or SEPARATOR.search(second)) and not SEPARATOR.search(first):
        rows: list[list[Cell]] = [[first, second], *sheet.rows]  # there is no header
        return (Entry(row[0], "terms", row[1]) for row in rows)
    if _runs_across(sheet):
        raise InputError(f"Cannot tell the topics from the words in {where}. {FORMS}")
    return (Entry(name, "terms", [row[i] for row in sheet.rows]) for i, name in enumerate(sheet.header))


def _from_header(sheet: Sheet) -> Sheet:
    """When most rows hold a name alone, a title above the header looks like one of them."""
    titled = [name for name in sheet.header if not _UNHEADED.fullmatch(name)]
    if len(titled) == 1 and not field_named(titled[0]):
        for number, row in enumerate(sheet.rows[:_TITLE_ROWS]):
            fields = [field_named(str(cell)) for cell in row if cell is not None]
            if "name" in fields and (len(row) == 1 or len(set(fields) - {None}) > 1):
                header = [str(cell or f"column_{i}") for i, cell in enumerate(row, 1)]
                return Sheet(header, [other for other in sheet.rows[number + 1 :] if other != row])
    return sheet


def _rows_of_topics(sheet: Sheet, fields: list[Field | None], where: str) -> Iterator[Entry]:
    def holds_numbers(column: int) -> bool:
        cells = [str(row[column]) for row in sheet.rows if row[column] is not None]
        return 2 * sum(cell[0].isdigit() and " " not in cell for cell in cells) >= len(cells)

    others = [i for i, field in enumerate(fields) if field in ("name", "remark", None)]
    if not others:
        raise InputError(f"{where} needs a column of topics. {FORMS}")
    names = min(others, key=lambda i: (holds_numbers(i), fields[i] != "name", fold(sheet.header[i]) == "code"))
    columns = {i: field for i, field in enumerate(fields) if field in ("terms", "exclusions", "description")}
    is_plain = not columns  # then all that follows a name is its terms
    for i in range(names + 1, len(fields)):
        if fields[i] is None and _UNHEADED.fullmatch(sheet.header[i]):  # cells that run on
            columns[i] = columns.get(i - 1, "terms")
        elif is_plain and fields[i] != "remark":
            columns[i] = "terms"
    name = None
    for row in sheet.rows:
        name = name if row[names] is None else row[names]  # as merged cells are saved
        if name is None:
            raise InputError(f"The first row of {where} has no topic. Give it one.")
        yield Entry(name, "terms", None)
        yield from (Entry(name, field, row[i]) for i, field in sorted(columns.items()))


def _runs_across(sheet: Sheet) -> bool:
    """Whether a table without a known header looks like rows of topics, the first of which was taken for a header."""
    first = [str(row[0]) for row in sheet.rows if row[0] is not None]
    cells = [str(cell) for row in sheet.rows for cell in row if cell is not None]
    return (
        not first
        or any(name.startswith("column_") or SEPARATOR.search(name) for name in sheet.header[1:])
        or any(map(SEPARATOR.search, cells))
        or 2 * len(set(first)) <= len(first)
        or (not any(map(str.islower, first)) and all(map(str.islower, sheet.header[1:])))
    )
