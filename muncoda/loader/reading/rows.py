"""Tables with a document in each row."""

import json
from collections import Counter
from typing import NamedTuple

from muncoda.data.corpus import Value
from muncoda.errors import InputError, LimitError, NotFoundError, listing
from muncoda.loader.reading.formats.decoding import decode
from muncoda.loader.reading.metadata import typed_rows
from muncoda.loader.reading.sheets import WORKBOOKS, Sheet, cell_of, column_index, fold, parse_sheet
from muncoda.loader.reading.values import as_text
from muncoda.runtime import limits

JSON_LINES = (".jsonl", ".ndjson")
TABLES = (".csv", ".tsv", *WORKBOOKS, *JSON_LINES)


class Row(NamedTuple):
    """A document that was given as text."""

    name: str
    text: str
    metadata: dict[str, Value]


def parse_table(data: bytes, extension: str) -> Sheet:
    """The table in a file of one of the kinds in TABLES."""
    if extension not in JSON_LINES:
        return parse_sheet(data, extension)
    records = []
    for number, line in enumerate(decode(data).replace("\r", "\n").replace("\n\n", "\n").split("\n"), 1):
        if line.strip():
            try:
                records.append(dict(json.loads(line).items()))
            except (ValueError, AttributeError, RecursionError) as error:
                raise InputError(f"Line {number} is not a JSON object. Put one object on each line.") from error
            check_count(len(records))
    header = list({key: None for record in records for key in record})
    return Sheet([as_text(key) for key in header], [[cell_of(record.get(key)) for key in header] for record in records])


def documents_in(
    sheet: Sheet, text_column: str | None, name_column: str | None, prefix: str = ""
) -> tuple[list[Row], list[str]]:
    """The rows, with the other columns as metadata, and warnings. A row with no name gets the prefix and a number."""
    if not sheet.rows:
        raise InputError("It has no rows.")
    if text_column is None and "text" not in map(fold, sheet.header):
        raise InputError(
            f"It is a table. Say which column holds the text with `text_column=`: {listing(sheet.header)}."
        )
    try:
        text = column_index(sheet.header, text_column or "text")
        name = column_index(sheet.header, name_column) if name_column else None
    except NotFoundError as error:
        raise InputError(f"{error} Check `text_column=` and `name_column=`.") from error
    check_count(len(sheet.rows))
    metadata, warnings = typed_rows(sheet, without=[text] if name is None else [text, name])
    digits = len(str(len(sheet.rows)))
    names = [
        (name is not None and (cell := row[name]) is not None and as_text(cell)) or f"{prefix}{number:0{digits}}"
        for number, row in enumerate(sheet.rows, 1)
    ]
    if repeated := [name for name, count in Counter(names).items() if count > 1]:
        warnings.append(f"Several rows have the same name, and are numbered to keep them apart: {listing(repeated)}.")
    texts = ["" if row[text] is None else str(row[text]) for row in sheet.rows]
    return list(map(Row, names, texts, metadata)), warnings


def check_count(documents: int) -> None:
    """Refuse more documents than the limit."""
    if documents > limits.DOCUMENTS:
        raise LimitError(
            f"There are more than {limits.DOCUMENTS:,} documents, which is the limit. Give a part of them."
        )
