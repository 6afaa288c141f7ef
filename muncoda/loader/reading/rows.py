"""Tables with a document in each row."""

import json
from collections import Counter
from typing import NamedTuple

from muncoda.data.corpus import Value
from muncoda.data.names import column_named, fold
from muncoda.errors import InputError, LimitError, NotFoundError, listing
from muncoda.loader.reading.formats.decoding import decode
from muncoda.loader.reading.metadata import typed_rows
from muncoda.loader.reading.sheets import WORKBOOKS, Sheet, cell_of, check_width, parse_sheets, passed_over
from muncoda.loader.reading.values import as_text
from muncoda.runtime import limits

JSON_LINES = (".jsonl", ".ndjson")
TABLES = (".csv", ".tsv", *WORKBOOKS, *JSON_LINES)
USUAL_COLUMN = "text"


class Row(NamedTuple):
    """A document that was given as text."""

    name: str
    text: str
    metadata: dict[str, Value]
    title: str = ""


class Columns(NamedTuple):
    """The columns that the user named."""

    text: str | None = None
    name: str | None = None


def table_documents(data: bytes, extension: str, columns: Columns, stem: str) -> tuple[list[Row], list[str]]:
    """The documents in a file of one of the kinds in TABLES, from every sheet that has their column; and warnings."""
    wanted = columns.text or USUAL_COLUMN
    sheets = {"": _json_lines(data)} if extension in JSON_LINES else parse_sheets(data, extension, wanted)
    fitting = [name for name, sheet in sheets.items() if sheet.rows and _has(sheet, wanted)]
    first, *others = fitting or [max(sheets, key=lambda name: len(sheets[name].rows))]
    rows, warnings = [], passed_over(stem + extension, sheets, [first, *others], f"they have no column {wanted}")
    for name in (first, *others):
        own, doubts = documents_in(sheets[name], columns, f"{stem}/" if name == first else f"{stem}/{name}/")
        rows += [row._replace(metadata={"sheet": name} | row.metadata) for row in own] if others else own
        warnings += doubts
    if others:
        warnings.append(f"The rows of several sheets of {stem}{extension} are read: {listing(fitting)}.")
    return rows, warnings


def documents_in(sheet: Sheet, columns: Columns, prefix: str = "") -> tuple[list[Row], list[str]]:
    """The rows, with the other columns as metadata, and warnings. A row with no name gets the prefix and a number."""
    if not sheet.rows:
        raise InputError("It has no rows.")
    if columns.text is None and not _has(sheet, USUAL_COLUMN):
        raise InputError(
            f"It is a table. Say which column holds the text with `text_column=`: {listing(sheet.header)}."
        )
    text = sheet.header.index(chosen_column(columns.text or USUAL_COLUMN, sheet.header))
    name = sheet.header.index(chosen_column(columns.name, sheet.header)) if columns.name else None
    check_count(len(sheet.rows))
    metadata, warnings = typed_rows(sheet, without=[text] if name is None else [text, name])
    digits = len(str(len(sheet.rows)))
    names = [
        (name is not None and (cell := row[name]) is not None and as_text(cell)) or f"{prefix}{number:0{digits}}"
        for number, row in enumerate(sheet.rows, 1)
    ]
    if repeated := [name[:100] for name, count in Counter(names).items() if count > 1]:
        warnings.append(f"Several rows have the same name, and are numbered to keep them apart: {listing(repeated)}.")
    texts = ["" if row[text] is None else str(row[text]) for row in sheet.rows]
    return list(map(Row, names, texts, metadata)), warnings


def chosen_column(name: str, header: list[str]) -> str:
    """The column that `text_column=` or `name_column=` means."""
    try:
        return column_named(name, [header])
    except NotFoundError as error:
        raise InputError(f"{error} Check `text_column=` and `name_column=`.") from error


def _has(sheet: Sheet, column: str) -> bool:
    return fold(column) in map(fold, sheet.header)


def _json_lines(data: bytes) -> Sheet:
    records = []
    header: dict[str, None] = {}
    for number, line in enumerate(decode(data).replace("\r\n", "\n").replace("\r", "\n").split("\n"), 1):
        if line.strip():
            try:
                records.append(dict(json.loads(line).items()))
            except (ValueError, AttributeError, RecursionError) as error:
                raise InputError(f"Line {number} is not a JSON object. Put one object on each line.") from error
            header |= dict.fromkeys(records[-1])
            check_count(len(records))
            check_width(len(header))
    return Sheet([as_text(key) for key in header], [[cell_of(record.get(key)) for key in header] for record in records])


def check_count(documents: int) -> None:
    """Refuse more documents than the limit."""
    if documents > limits.DOCUMENTS:
        raise LimitError(
            f"There are more than {limits.DOCUMENTS:,} documents, which is the limit. Give a part of them."
        )
