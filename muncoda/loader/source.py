"""Files and their metadata to a corpus."""

from __future__ import annotations

import os
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, Unpack

from muncoda.data.columns import unclashed
from muncoda.data.corpus import Corpus, File
from muncoda.data.keywords import Password, SettingKeywords, Source, Table
from muncoda.loader import options
from muncoda.loader.reading.word_lists import text_of
from muncoda.runtime import parallel
from muncoda.runtime.progress import log
from muncoda.settings import ABOUT


def read(
    source: Source,
    *,
    metadata: Table | None = None,
    strict: bool = False,
    pdf_password: Password = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    **settings: Unpack[SettingKeywords],
) -> Corpus:
    """The sentences of a path, several paths, a dict of name to text, or a DataFrame with a document per row.

    A file that cannot be read is named in a warning and in `Corpus.skipped`; `strict` makes it an error. The settings
    stay with the corpus for `build_network` and `Workspace.load`.
    """
    with parallel.using(jobs, scheduler):
        corpus = read_source(source, options.checked(settings), strict, pdf_password, {}, paths_in(metadata, settings))
    return corpus if metadata is None else with_metadata(corpus, metadata)


def paths_in(metadata: Table | None, settings: Mapping[str, Any]) -> list[Path]:
    """The files that describe a study, which are no documents even if they lie among them."""
    names = ["settings", "topics", *(name for name, about in ABOUT.items() if about["kind"] in ("words", "thesaurus"))]
    paths = [Path(value) for value in (metadata, *map(settings.get, names)) if isinstance(value, str | os.PathLike)]
    if file := settings.get("settings"):  # it may name word lists in turn
        inside = {key.lower().replace("-", "_"): own for key, own in tomllib.loads(text_of(Path(file))).items()}
        paths += [Path(file).parent / path for path in paths_in(None, inside | {"settings": None})]
    return paths


def read_source(
    source: Source,
    settings: dict[str, Any],
    strict: bool,
    password: Password,
    stored: Mapping[str, File],
    exclude: Sequence[Path],
) -> Corpus:
    from muncoda.loader.reading.files import read_files

    reading = {name: settings.get(name) for name in ("text_column", "name_column", "language")}
    corpus = read_files(source, strict=strict, password=password, stored=stored, exclude=exclude, **reading)
    corpus.settings = settings
    for file in corpus.files:
        file.metadata = unclashed(file.metadata)
    return corpus


def with_metadata(corpus: Corpus, table: Table) -> Corpus:
    """The corpus with the table's columns. For a file that has a row, they take the place of those it had."""
    from muncoda.loader.reading.metadata import attach

    bare = [replace(file, metadata={}) for file in corpus.files]
    matched, warnings = attach(bare, table, corpus.settings.get("name_pattern"), corpus.settings.get("key"))
    for warning in warnings:
        log.warning(warning)
    rows = [unclashed(file.metadata) for file in matched]
    columns = {column for row in rows for column in row}
    files = [
        replace(file, metadata={c: v for c, v in file.metadata.items() if c not in columns} | row) if row else file
        for file, row in zip(corpus.files, rows, strict=True)
    ]
    return Corpus(files, corpus.skipped, corpus.warnings + warnings, corpus.settings)
