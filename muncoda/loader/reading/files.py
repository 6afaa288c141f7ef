"""Paths, tables or texts to a corpus."""

from __future__ import annotations

import hashlib
import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import BrokenExecutor
from dataclasses import replace
from itertools import chain, takewhile
from pathlib import Path
from typing import Any, NamedTuple

from muncoda.data.corpus import Corpus, File, Skipped, Value
from muncoda.errors import InputError, listing
from muncoda.loader.reading import formats, records
from muncoda.loader.reading.discovery import Found, bytes_of, discover, names_of, paths_of
from muncoda.loader.reading.formats.decoding import decode
from muncoda.loader.reading.formats.extract import LockedError, Options
from muncoda.loader.reading.languages import language_name
from muncoda.loader.reading.parsing import Content, parse_each
from muncoda.loader.reading.recognition import with_scans_read
from muncoda.loader.reading.rows import TABLES, Columns, Row, check_count, documents_in, table_documents
from muncoda.loader.reading.sheets import frame_sheet, has_column
from muncoda.loader.reading.values import as_text
from muncoda.runtime import parallel
from muncoda.runtime.progress import log, track
from muncoda.version import __version__

Prompt = Callable[[str], str | None]

BATCH_BYTES = 2**19
POOL_BYTES = 8 * 2**20  # less plain text than this is read before workers would have started and sent it back
PASSWORD_TRIES = 3


class _Document(NamedTuple):
    name: str
    path: str
    source: Found | str
    metadata: dict[str, Value]
    title: str = ""


def read_files(
    source: Any,
    *,
    text_column: str | None = None,
    name_column: str | None = None,
    language: str | None = None,
    strict: bool = False,
    password: str | Prompt | None = None,
    stored: Mapping[str, File] | None = None,
    exclude: Sequence[Path] = (),
) -> Corpus:
    """Read a path, several paths, a dict of name to text, or a DataFrame.

    `password` is a PDF password, or a function that is asked for one with a locked file's path. A file is not parsed
    again if one in `stored` has its bytes and was read in the same way. Warnings and skipped files are logged too.
    """
    known = password if isinstance(password, str) else os.environ.get("MUNCODA_PDF_PASSWORD")
    options = Options(known, language and language_name(language), recognised={})
    reading = _Reading(options, password if callable(password) else None, strict, {} if stored is None else stored)
    if isinstance(source, Mapping):
        where = "the texts given"
        for name, text in source.items():
            if not isinstance(text, str):
                raise InputError(f"The text of {name!r} is a {type(text).__name__}. Give a dict of name to text.")
        reading.add_rows([Row(as_text(name), text, {}) for name, text in source.items()], [])
    elif hasattr(source, "columns"):
        where = "the table"
        reading.add_rows(*documents_in(frame_sheet(source), Columns(text_column, name_column)))
    else:
        paths = paths_of(source)
        where = listing([str(path) for path in paths]) or "an empty list of paths"
        reading.add_files(discover(paths, exclude), Columns(text_column, name_column))
    corpus = reading.finish()
    if not corpus.files:
        causes = [f"\n{skipped.path}: {skipped.cause}" for skipped in corpus.skipped[:5]]
        remedy = "".join(causes) or " Give PDF, DOCX, ODT, HTML, EPUB, Markdown or text files."
        raise InputError(f"There is nothing to read in {where}.{remedy}")
    return corpus


class _Reading:
    """The documents of one call, and what has become of them."""

    def __init__(self, options: Options, prompt: Prompt | None, strict: bool, stored: Mapping[str, File]) -> None:
        self.options, self.prompt, self.strict = options, prompt, strict
        self.stored = {(file.sha256, file.reading): file for file in stored.values()}
        self.documents: dict[str, _Document] = {}
        self.corpus = Corpus([])
        self.passwords: list[str] = []

    def add_files(self, files: list[Found], columns: Columns) -> None:
        kinds = {file: _kind_of_records(file) for file in files}
        tables = {file for file in files if _is_table(file, columns.text, len(files) == 1)}
        of_records = {file for file in files if kinds[file] or file.extension in records.RECORDS}
        if columns.text is not None:  # records that are parted by tabs are then a table like any other
            of_records -= {file for file in tables if kinds[file] is records.TABBED}
        with_rows = tables | of_records
        whole = [file for file in files if file.extension in formats.READERS and file not in with_rows]
        check_count(len(whole))
        for file, name in zip(whole, names_of(whole), strict=True):
            self.documents[name] = _Document(name, file.path, file, {})
        found_records: list[Row] = []
        for file in files:
            try:
                if file in of_records:
                    found_records += records.records_in(bytes_of(file.location), kinds[file], columns)
                elif file not in tables:
                    formats.check_supported(file.extension)
                elif columns.text is None and not file.given:
                    raise InputError("It is a table. Give it as `metadata=`, or read its rows with `text_column=`.")
                else:
                    self.add_rows(*table_documents(bytes_of(file.location), file.extension, columns, file.stem))
            except InputError as error:
                if len(files) == 1:
                    raise type(error)(f"Cannot read {file.path}: {error}") from error
                self._skip(file.path if file.stem in self.documents else file.stem, file.path, error)
            check_count(len(self.documents))
        self.add_rows(*records.distinct(found_records))
        check_count(len(self.documents))
        if columns.text is not None and whole and not with_rows:
            self.add_rows([], [f"No file is a table with the column {columns.text}, so each is read as one document."])

    def add_rows(self, rows: list[Row], warnings: list[str]) -> None:
        check_count(len(rows))
        copies: dict[str, int] = {}
        for row in rows:
            name = row.name
            while name in self.documents:
                copies[row.name] = copies.get(row.name, 1) + 1
                name = f"{row.name} ({copies[row.name]})"
            self.documents[name] = _Document(name, name, row.text, row.metadata, row.title)
        self.corpus.warnings += warnings
        for warning in warnings:
            log.warning("%s", warning)

    def finish(self) -> Corpus:
        documents = list(self.documents.values())
        batches = self._batches(track(documents, "Reading", len(documents)))
        parse = self._parse_in_workers if parallel.on_cluster() or _repays_workers(documents) else self._parse_here
        unlocked = (
            (content, self._unlock(content, result) if isinstance(result, LockedError) else result)
            for content, result in parse(batches)
        )
        for content, result in with_scans_read(unlocked):
            if isinstance(result, File):
                self._keep(result)
            else:
                self._skip(content.name, content.path, result)
        self.corpus.files.sort(key=lambda file: file.name)
        self.corpus.skipped.sort(key=lambda skipped: skipped.path)
        return self.corpus

    def _batches(self, documents: Iterable[_Document]) -> Iterator[list[Content]]:
        """The documents that need parsing, with their bytes, small ones together."""
        batch: list[Content] = []
        size = 0
        for document in documents:
            name, path, source, _, title = document
            try:
                data = _encoded(source, title) if isinstance(source, str) else bytes_of(source.location)
            except InputError as error:
                self._skip(name, path, error)
                continue
            sha256 = hashlib.sha256(data).hexdigest()
            # Pages that were unread then may be read now, if Tesseract has been installed since.
            if (known := self.stored.get((sha256, self._way_of_reading(document)))) and not known.unread_pages:
                self._keep(replace(known, name=name, path=path, warnings=list(known.warnings)))
                continue
            extension, body = ("", source) if isinstance(source, str) else (source.extension, data)
            batch.append(Content(name, path, sha256, extension, body, title))
            size += len(data)
            if size >= BATCH_BYTES or extension == ".pdf":
                yield batch
                batch, size = [], 0
        if batch:
            yield batch

    def _parse_here(self, batches: Iterator[list[Content]]) -> Iterator[tuple[Content, File | InputError]]:
        for batch in batches:
            yield from zip(batch, parse_each(batch, self.options), strict=True)

    def _parse_in_workers(self, batches: Iterator[list[Content]]) -> Iterator[tuple[Content, File | InputError]]:
        """When a worker dies, the files in hand are tried one by one, so that only the one at fault is lost."""
        in_hand: deque[list[Content]] = deque()

        def handed_out() -> Iterator[list[Content]]:
            for batch in batches:
                in_hand.append(batch)
                yield batch

        while True:
            try:
                for results in parallel.processes(parse_each, handed_out(), self.options):
                    yield from zip(in_hand.popleft(), results, strict=True)
                return
            except BrokenExecutor:
                while in_hand:
                    yield from ((content, _parse_alone(content, self.options)) for content in in_hand.popleft())

    def _unlock(self, content: Content, result: File | InputError) -> File | InputError:
        """Try the passwords that opened other files, then ask."""
        answers = (self.prompt(content.path) for _ in range(PASSWORD_TRIES)) if self.prompt else ()
        for password in takewhile(bool, chain(list(self.passwords), answers)):
            result = _parse_alone(content, self.options._replace(password=password))
            if not isinstance(result, LockedError):
                self.passwords += {str(password)}.difference(self.passwords)
                break
        return result

    def _way_of_reading(self, document: _Document) -> str:
        """All but the bytes that decides what text comes out."""
        reader = "cell" if isinstance(document.source, str) else formats.READERS[document.source.extension]
        return f"{__version__} {reader} {self.options.language or ''}".strip()

    def _keep(self, file: File) -> None:
        document = self.documents[file.name]
        file.metadata, file.reading = document.metadata, self._way_of_reading(document)
        file.folder = "" if isinstance(document.source, str) else document.source.folder
        self.corpus.files.append(file)
        for warning in file.warnings:
            log.warning("%s: %s", file.path, warning)

    def _skip(self, name: str, path: str, error: InputError) -> None:
        if self.strict:
            raise type(error)(f"Cannot read {path}: {error} Without `strict=True`, the other files go on.") from error
        self.corpus.skipped.append(Skipped(name, path, str(error)))
        log.warning("Skipped %s: %s", path, error)


def _kind_of_records(file: Found) -> records.Kind | None:
    """Exports of records come under any extension that text has."""
    if formats.READERS.get(file.extension, "text") != "text":
        return None
    try:
        with file.location.open("rb") as stream:
            return records.kind_of(stream.read(records.HEAD_BYTES))
    except OSError:
        return None  # reading it whole names the cause


def _is_table(file: Found, text_column: str | None, is_only_file: bool) -> bool:
    """A text file is a table too if its header has the text column."""
    if file.extension in TABLES:
        return True
    if text_column is None or formats.READERS.get(file.extension, "text") != "text":
        return False
    try:
        text = decode(bytes_of(file.location))
    except InputError:
        return False
    return has_column(text, text_column) or (is_only_file and text.splitlines()[:1] == [text_column])


def _encoded(text: str, title: str) -> bytes:
    return (f"{title}\0{text}" if title else text).encode("utf-8", "surrogatepass")


def _repays_workers(documents: list[_Document]) -> bool:
    """PDFs always go to workers, where a crash of the parser cannot end the run."""
    size = 0
    for document in documents:
        if isinstance(document.source, str):
            size += len(document.source)
        elif document.source.extension == ".pdf":
            return True
        else:
            size += document.source.size * (1 if formats.READERS[document.source.extension] == "text" else 10)
    return size >= POOL_BYTES


def _parse_alone(content: Content, options: Options) -> File | InputError:
    try:
        return next(parallel.processes(parse_each, [[content]], options))[0]
    except BrokenExecutor:
        return InputError("Its parser crashed or ran out of memory. Open the file and save it again.")
