"""CSV and TSV text to rows of cells."""

import csv
import io
import re
from collections import Counter
from itertools import islice
from typing import Any

from muncoda.errors import InputError, LimitError
from muncoda.runtime import limits

SEPARATORS = "\t;,|"

_DECLARATION = re.compile(r'"?sep=([^"\r\n])"?[,;\t]*(?:\r\n?|\n)', re.IGNORECASE)
_QUOTED = r' *"((?:[^"]++|"")*+)" *'


def delimited_rows(text: str) -> list[list[str]]:
    """The rows, cut at the separator that the text declares or else at the most regular one."""
    csv.field_size_limit(max(csv.field_size_limit(), limits.TEXT_CHARACTERS))
    if declared := _DECLARATION.match(text):
        text, separator = text[declared.end() :], declared[1]
    else:
        separator = max(SEPARATORS, key=lambda separator: _regularity(text, separator))
    return _loose_rows(text, "\t") if separator == "\t" else _strict_rows(text, separator)


def one_column_rows(text: str) -> list[list[str]]:
    """Each line as one cell, whatever separators it holds. A quoted cell may run over several lines."""
    return _loose_rows(text, "")


def _loose_rows(text: str, separator: str) -> list[list[str]]:
    """Such files often leave their quotation marks unescaped, so one counts only around a whole cell."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    quoted, plain = re.compile(rf"{_QUOTED}(?![^\n{separator}])"), re.compile(rf"[^\n{separator}]*")
    rows: list[list[str]] = [[]]
    position = line_start = 0
    while position <= len(text):
        cell = quoted.match(text, position)
        if cell and not (separator and _joins_rows(text, line_start, cell, rows)):
            rows[-1].append(cell[1].replace('""', '"'))
        else:
            cell = plain.match(text, position)
            assert cell is not None
            rows[-1].append(cell[0])
        position = cell.end() + 1
        if text[cell.end() : position] == "\n":
            rows.append([])
            line_start = position
    return rows


def _joins_rows(text: str, line_start: int, cell: re.Match[str], rows: list[list[str]]) -> bool:
    """Whether two stray quotation marks only look like one cell: each line from one to the other is a full row."""
    if "\n" not in cell[1] or "\t" not in cell[1] or '""' in cell[1]:
        return False
    line_end = text.find("\n", cell.end())
    lines = text[line_start : len(text) if line_end < 0 else line_end].split("\n")
    widths = {line.count("\t") + 1 for line in lines if line}
    return len(widths) == 1 and any(len(row) in widths for row in rows[-4:-1])


def _strict_rows(text: str, separator: str) -> list[list[str]]:
    """A misplaced quotation mark is borne within a line. Across lines it would merge rows."""
    reader = _reader(text, separator, strict=True)
    rows: list[list[str]] = []
    is_sloppy = False
    while True:
        line = reader.line_num + 1
        try:
            rows.append(next(reader))
        except StopIteration:
            return list(_reader(text, separator, strict=False)) if is_sloppy else rows
        except csv.Error as error:
            if "limit" in str(error):
                raise LimitError(f"A cell has more than {limits.TEXT_CHARACTERS:,} characters. Split it.") from error
            if reader.line_num > line or "end of data" in str(error):
                raise InputError(
                    f"A quotation mark in line {line} is never closed. Close it, or save the table as XLSX."
                ) from error
            is_sloppy = True


def _reader(text: str, separator: str, strict: bool) -> Any:
    return csv.reader(
        io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=separator != " ", strict=strict
    )


def _regularity(text: str, separator: str) -> float:
    """The share of the first rows that this separator cuts into the same number of cells, two or more."""
    rows = islice(_reader(text[: 2**20], separator, strict=False), 200)
    widths = [len(row) for row in rows if any(row)]
    return max(Counter(width for width in widths if width > 1).values(), default=0) / (len(widths) or 1)
