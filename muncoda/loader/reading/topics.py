"""A codebook, in any form that people write one down, to its topics."""

from __future__ import annotations

import json
import os
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from muncoda.data.codebook import Codebook, Topic
from muncoda.errors import InputError, LimitError, SettingsError
from muncoda.loader.reading.sheets import WORKBOOKS, Sheet, frame_sheet, read_sheet
from muncoda.loader.reading.topic_entries import FORMS, SEPARATOR, Entry, field_named, gathered, mapping_entries
from muncoda.loader.reading.topic_lines import NAMED_LINE, line_entries, lines_of
from muncoda.loader.reading.topic_tables import column_sheet, ragged_sheet, table_entries
from muncoda.loader.reading.word_lists import text_of
from muncoda.runtime.progress import log

_BUILT_IN = {"sdg": Path(__file__).with_name("codebooks") / "sdg.txt"}
_MOST_BYTES = 5_000_000


def read_codebook(source: Any) -> Codebook:
    """From "sdg", a file (text, a table, JSON or TOML), a DataFrame, a list of names, or a mapping of name to terms."""
    if isinstance(source, str | os.PathLike):
        path = Path(source).expanduser()
        if not os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises for a name that is too long)
            path = _built_in(str(source))
        return gathered(_file_entries(path), str(source))
    if isinstance(source, tuple) and source and all(isinstance(topic, Topic) for topic in source):
        return source
    if hasattr(source, "columns"):
        return gathered(table_entries(frame_sheet(source), "the table"), "the table")
    if not isinstance(source, Iterable) or isinstance(source, bytes):
        raise SettingsError(f'Topics must be a file, "sdg", a list of names, or map names to terms; not {source!r}.')
    return gathered(_given_entries(source, "the topics given"), "the topics given")


def read_topics(source: Any) -> dict[str, list[str]]:
    """Each topic's terms, for the answers that take plain lists of words."""
    codebook = read_codebook(source)
    if all(len(topic.terms) <= 1 for topic in codebook) and any(" " in "".join(topic.terms) for topic in codebook):
        log.warning("No topic has a comma, so spaces part the words. With commas, phrases stay whole.")
        return {topic.name: "".join(topic.terms).split() or list(topic.sought) for topic in codebook}
    return {topic.name: list(topic.sought) for topic in codebook}


def _built_in(name: str) -> Path:
    if name.casefold().removesuffix("s") not in _BUILT_IN:
        raise InputError(f"Cannot read {name}: there is no such file. Give the path of a codebook, or sdg.")
    return _BUILT_IN[name.casefold().removesuffix("s")]


def _given_entries(given: Iterable[Any], where: str) -> Iterator[Entry]:
    if isinstance(given, Mapping):
        for name, terms in given.items():
            yield from mapping_entries(name, terms, where)
        return
    for topic in sorted(given, key=str) if isinstance(given, set | frozenset) else given:
        fields = vars(topic) if isinstance(topic, Topic) else topic
        if isinstance(fields, str):
            yield Entry(fields, "terms", None)
        elif isinstance(fields, Mapping) and (names := [key for key in fields if field_named(str(key)) == "name"]):
            yield from mapping_entries(fields[names[0]], fields, where)
        else:
            raise InputError(f"In {where}, {topic!r} is not the name of a topic. Give names, or map names to terms.")


def _file_entries(path: Path) -> Iterable[Entry]:
    extension = path.suffix.lower()
    if extension in (".docx", ".doc", ".pdf", ".odt", ".ods", ".rtf"):
        raise InputError(f"{path} cannot be read as a codebook. Save it as plain text, CSV or XLSX.")
    if path.stat().st_size > _MOST_BYTES:
        raise LimitError(
            f"{path} is over {_MOST_BYTES // 10**6} MB, which is too large for a codebook. Check the path."
        )
    if extension in WORKBOOKS:
        return table_entries(_sheet(path), str(path))
    text = text_of(path)
    if extension in (".json", ".toml"):
        try:
            loaded = json.loads(text) if extension == ".json" else tomllib.loads(text)
        except ValueError as error:
            raise InputError(f"{path} is not valid {extension[1:].upper()}: {error}. Correct it.") from None
        if not isinstance(loaded, dict | list):
            raise InputError(f"{path} must list names, or map each topic's name to a list of words.")
        return _given_entries(loaded, str(path))
    lines = lines_of(text, path)
    if not lines:
        return []
    named = [NAMED_LINE.fullmatch(line.text) for line in lines]
    if extension in (".csv", ".tsv"):
        if (sheet := column_sheet([line.text for line in lines])) and not all(named):
            return table_entries(sheet, str(path))
        is_table = not all(match and not SEPARATOR.search(match[1]) for match in named)
    else:
        is_table = _has_header(lines[0].text) or (not any(named) and _has_columns([line.text for line in lines]))
    return table_entries(ragged_sheet(text) or _sheet(path), str(path)) if is_table else line_entries(lines, path)


def _has_header(line: str) -> bool:
    fields = {field_named(cell.strip('"')) for cell in SEPARATOR.split(line)}
    return "name" in fields and len(fields - {None}) > 1


def _has_columns(lines: list[str]) -> bool:
    """A few commas may be within names, as in "Peace, justice and institutions"."""
    parted = [line for line in lines if SEPARATOR.search(line.rstrip(",;")) and " and " not in line.rpartition(",")[2]]
    return any("\t" in line for line in lines) or (len(lines) > 1 and 2 * len(parted) > len(lines))


def _sheet(path: Path) -> Sheet:
    try:
        return read_sheet(path)
    except InputError as error:
        raise type(error)(f"{error} {FORMS}") from None
