"""Named topics as people write them down, to each topic's words and phrases."""

from __future__ import annotations

import csv
import io
import json
import os
import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from muncoda.errors import InputError, SettingsError
from muncoda.loader.reading.cleaning import clean
from muncoda.loader.reading.sheets import WORKBOOKS, Cell, Sheet, cell_of, fold, frame_sheet, read_sheet
from muncoda.loader.reading.word_lists import text_of
from muncoda.runtime.progress import log

Topics = dict[str, list[str]]

_FORMS = "Write lines such as 'Water: water, rivers', or a table of two columns with the header 'topic,words'."
_NAME_COLUMN = re.compile(r"(topic|theme|subject|category|goal|sdg|area)?(name|title|label|s)?")
_WORD_COLUMN = re.compile(r"(?:topic|key|search|seed)?(?:word|term|phrase)(?:s|\(s\)|list)?\d*")
_SEPARATOR = re.compile(r"[,;|\t\r\n，、；]")
_NAMED_LINE = re.compile(r"([^\t]+?)\s*[:：=](?!.*[:：=])(.*)")


def read_topics(source: Any) -> Topics:
    """From a mapping of name to words, a DataFrame, or a file: a table, JSON, TOML, or `Name: word, word` lines."""
    if isinstance(source, Mapping):
        return _gathered(source.items(), "the topics given")
    if hasattr(source, "columns"):
        return _gathered(_table_entries(frame_sheet(source), "the table"), "the table")
    if not isinstance(source, str | os.PathLike):
        raise SettingsError(f"`topics=` must be the path of a file or map names to words, not {source!r}.")
    return _gathered(_file_entries(Path(source)), str(source))


def _file_entries(path: Path) -> Iterable[tuple[Any, Any]]:
    extension = path.suffix.lower()
    if extension in WORKBOOKS:
        return _table_entries(read_sheet(path), str(path))
    text = text_of(path)
    if extension in (".json", ".toml"):
        try:
            loaded = json.loads(text) if extension == ".json" else tomllib.loads(text)
        except ValueError as error:
            raise InputError(f"{path} is not valid {extension[1:].upper()}: {error}. Correct it.") from None
        if not isinstance(loaded, dict):
            raise InputError(f"{path} must map each topic's name to a list of words.")
        return loaded.items()
    lines = [line for line in map(str.strip, text.splitlines()) if line and not line.startswith("#")]
    named = [_NAMED_LINE.fullmatch(line) for line in lines]
    if extension in (".csv", ".tsv"):
        is_table = not all(match and not _SEPARATOR.search(match[1]) for match in named)
    else:
        is_table = not any(named)
    return _table_entries(_ragged_sheet(text) or _sheet(path), str(path)) if is_table else _line_entries(lines, path)


def _sheet(path: Path) -> Sheet:
    try:
        return read_sheet(path)
    except InputError as error:
        raise InputError(f"{error} {_FORMS}") from None


def _ragged_sheet(text: str) -> Sheet | None:
    """Under the header 'topic,words', a row's words may run on without quotation marks. None for another header."""
    header = re.match(r'"?([\w ]+)"?([,;\t])\s*"?([\w ]+)"?[,;\t]*[\r\n]', text)
    if not (header and _NAME_COLUMN.fullmatch(fold(header[1])) and _WORD_COLUMN.fullmatch(fold(header[3]))):
        return None
    body = io.StringIO(text[header.end() :], newline="")
    try:
        rows = list(csv.reader(body, delimiter=header[2], skipinitialspace=True, strict=True))
    except csv.Error:
        return None  # read_sheet explains it
    cells = ([cell_of(row[0]), ",".join(row[1:])] for row in rows if "".join(row).strip())
    return Sheet([header[1], header[3]], [row for row in cells if row[0] != header[1]])


def _line_entries(lines: list[str], path: Path) -> Iterator[tuple[str, str]]:
    """A line without a name goes on with the topic above it."""
    name = None
    for line in lines:
        words = re.sub(r"^(?:[-*•]\s+)|\s#\s.*", "", line)
        if match := _NAMED_LINE.fullmatch(words):
            name, words = match[1].strip("\"'*"), match[2]
        if name is None:
            log.warning(f"{path}: the line {line!r} names no topic, and is skipped.")
        else:
            yield name, words


def _table_entries(sheet: Sheet, where: str) -> Iterator[tuple[Cell, list[Cell]]]:
    """A row or several for each topic when the header says so, and otherwise a column for each."""
    header = [fold(name) for name in sheet.header]
    named = {i: match for i, name in enumerate(header) if (match := _NAME_COLUMN.fullmatch(name))}
    words = [i for i, name in enumerate(header) if _WORD_COLUMN.fullmatch(name)]
    others = [i for i in range(len(header)) if i not in words]
    if not (words or 0 in named):
        if len(header) == 2 and _SEPARATOR.search(sheet.header[1]) and not _SEPARATOR.search(sheet.header[0]):
            yield sheet.header[0], [sheet.header[1]]  # there is no header
            yield from ((row[0], row[1:]) for row in sheet.rows)
            return
        if _runs_across(sheet):
            raise InputError(f"Cannot tell the topics from the words in {where}. {_FORMS}")
        yield from ((name, [row[i] for row in sheet.rows]) for i, name in enumerate(sheet.header))
        return
    if not others or len(header) < 2:
        raise InputError(f"{where} needs a column of topics and one of words. {_FORMS}")

    def numbers(column: int) -> bool:
        cells = [str(row[column]) for row in sheet.rows if row[column] is not None]
        return 2 * sum(cell[0].isdigit() and " " not in cell for cell in cells) >= len(cells)

    name_column = min(others, key=lambda i: (numbers(i), i not in named))
    # Words may run on under an empty header.
    unheaded = [i for i in others if header[i] == f"column{i + 1}" and i > name_column]
    words = sorted(words + unheaded) if words else [i for i in others if i > name_column]
    name = None
    for row in sheet.rows:
        name = name if row[name_column] is None else row[name_column]  # as merged cells are saved
        if name is None:
            raise InputError(f"The first row of {where} has no topic. Give it one.")
        yield name, [row[i] for i in words]


def _runs_across(sheet: Sheet) -> bool:
    """Whether a table without a known header looks like rows of topics, the first of which was taken for a header."""
    first = [str(row[0]) for row in sheet.rows if row[0] is not None]
    cells = [str(cell) for row in sheet.rows for cell in row if cell is not None]
    return (
        not first
        or len(sheet.header) < 2
        or any(name.startswith("column_") or _SEPARATOR.search(name) for name in sheet.header[1:])
        or any(map(_SEPARATOR.search, cells))
        or 2 * len(set(first)) <= len(first)
        or (not any(map(str.islower, first)) and all(map(str.islower, sheet.header[1:])))
    )


def _gathered(entries: Iterable[tuple[Any, Any]], where: str) -> Topics:
    topics: Topics = {}
    spelled: dict[str, str] = {}
    for name, given in entries:
        cells = [given] if isinstance(given, str) or not isinstance(given, Iterable) else list(given)
        if isinstance(given, Mapping) or any(isinstance(cell, list | dict) for cell in cells):
            raise InputError(f"In {where}, the topic {name!r} must be a plain list of words.")
        parts = (part for cell in cells if cell is not None for part in _SEPARATOR.split(str(cell)))
        terms = [term for part in parts if (term := clean(part).lower().strip("\"'“”‘’[]`. "))]
        name = clean(str(name))
        if terms or any(map(str.isalnum, name)):
            topics.setdefault(spelled.setdefault(name.casefold().rstrip("."), name), []).extend(terms)
    if not any(topics.values()):
        raise InputError(f"There is no topic with a word in {where}. {_FORMS}")
    if all(len(terms) <= 1 for terms in topics.values()) and any(" " in "".join(terms) for terms in topics.values()):
        log.warning(f"No topic in {where} has a comma, so spaces part the words. With commas, phrases stay whole.")
        topics = {name: "".join(terms).split() for name, terms in topics.items()}
    return {name: list(dict.fromkeys(terms)) for name, terms in topics.items()}
