"""What the last `run` was given and what it left, by which the next one tells that it has nothing to do."""

from __future__ import annotations

import hashlib
import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import pandas as pd

from muncoda.loader.reading.discovery import discover
from muncoda.report.results import ReportOptions
from muncoda.runtime import limits
from muncoda.runtime.folders import REPORT, SETTINGS, side_files
from muncoda.study.changes import Change
from muncoda.study.local_copy.encoding import NotDataError
from muncoda.study.local_copy.keeper import LocalCopy, Snapshot
from muncoda.study.local_copy.pieces import fingerprint, read_piece, write_piece
from muncoda.study.local_copy.stamps import code_stamp


class Request:
    """A `run`'s arguments and files. They are looked at before it reads them, so an edit meanwhile is a change."""

    def __init__(self, change: Change, report: ReportOptions, copy: LocalCopy) -> None:
        self._change, self._copy, self._workspace = change, copy, copy.database.folder
        self._record = copy.folder / "last-run"
        self._side_files = _hashes([*change.side_files, *side_files(self._workspace)])
        self._given: str | None = None
        with suppress(NotDataError):
            documents = [[own.path, own.folder, _hash(own.location)] for own in discover(change.paths)]
            settings = sorted(change.given.items()), change.settings.get("settings") is None
            arguments = _plain([change.paths or change.source, change.metadata, list(report), change.theme_edits])
            given_files = _hashes(change.side_files)
            self._given = fingerprint([documents, settings, arguments, given_files, change.reset, change.strict])

    def already_done(self) -> Snapshot | None:
        """The graph's snapshot, if it and the outputs are as this very request left them."""
        try:
            code, stamp, given, files = read_piece(self._record)
        except KeyError:
            return None
        if (code, given) != (code_stamp(), self._given) or files != self._files_now():
            return None
        snapshot = self._copy.at_hand()
        return snapshot if snapshot and snapshot.stamp == stamp and not self._may_read_more(snapshot) else None

    def record(self) -> None:
        """After the run."""
        if self._given is None or self._copy.written is None:
            return
        files = self._files_now()
        if all(files.get(path, before) == before for path, before in self._side_files.items()):
            write_piece(self._record, (code_stamp(), self._copy.written, self._given, files))

    def _files_now(self) -> dict[str, str | None]:
        folder = self._workspace
        outputs = [path for name in ("tables", "figures") for path in (folder / name).glob("[!.]*")]
        snapshot = self._copy.at_hand()
        tables = [folder / table for table in snapshot.state.tables] if snapshot else []
        return _hashes([folder / REPORT, folder / SETTINGS, *outputs, *side_files(folder), *tables])

    def _may_read_more(self, snapshot: Snapshot) -> bool:
        """A file or a page that gave no text may give some now, with a password or with Tesseract."""
        multiplex = snapshot.multiplex
        warnings = [warning for file in multiplex.text.files for warning in file.warnings]
        causes = " ".join([*(own.cause for own in multiplex.cautions.skipped), *warnings])
        has_password = self._change.pdf_password is not None or "MUNCODA_PDF_PASSWORD" in os.environ
        return "Install Tesseract" in causes or ("password" in causes and has_password)


def _plain(value: Any) -> Any:
    """As data that has a fingerprint."""
    if isinstance(value, os.PathLike):
        return os.path.realpath(Path(value).expanduser())
    if isinstance(value, pd.DataFrame):
        return [value.to_csv(), value.map(lambda cell: type(cell).__name__).to_csv()]
    if isinstance(value, Mapping):
        return {key: _plain(item) for key, item in value.items()}
    return list(map(_plain, value)) if isinstance(value, list) else value


def _hashes(paths: list[Path]) -> dict[str, str | None]:
    return {_plain(path): _hash(path.expanduser()) for path in paths}


def _hash(path: Path) -> str | None:
    """None for a file that cannot be read."""
    with suppress(OSError, ValueError):
        if path.is_file() and path.stat().st_size <= limits.FILE_BYTES:
            with path.open("rb") as stream:
                return hashlib.file_digest(stream, "sha256").hexdigest()
    return None
