"""Files that we write for the user: whole, never on top of the user's own, and never read back as documents.

A folder's ledger holds the size and SHA-256 of everything that was written there. A file that fits it is our unedited
output, and may be replaced. Outputs in the formats of documents also carry a stamp, which a copy keeps.
"""

from __future__ import annotations

import hashlib
import os
import shutil
import uuid
import zipfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from muncoda.errors import InputError
from muncoda.runtime.folders import LEDGER, WORKSPACE_MARKER, writing_to

_STAMP = b"muncoda:output"
_PAGE_STAMP = b'<meta name="generator" content="MUNCoDA '  # in the report's own head
_STAMPED = (".html", ".htm", ".md", ".markdown", ".pdf", ".docx")
_STAMP_REACH = 4096  # bytes from either end

# The first release kept no hashes: it listed an export's files by name, and gave a workspace's fixed names.
_OLD_LIST = ".muncoda-export"
_OLD_TABLES = ("documents", "words", "pairs", "clusters", "subjects", "similarity", "similarity-ls")
_OLD_FIGURES = ("dendrogram", "dendrogram-ls", "map", "map-ls")
_OLD_RESULTS = {
    "tables": [f"{name}.csv" for name in _OLD_TABLES],
    "figures": [f"{name}.{extension}" for name in _OLD_FIGURES for extension in ("svg", "png")],
}


class BlockedError(InputError):
    """The place of an output holds a file of the user's, or one that another program has open."""


class Ledger:
    """What we wrote in one folder."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._is_kept = os.path.exists(folder / LEDGER)  # noqa: PTH110 (Path.exists raises in a locked folder)
        self._entries = set(_lines(folder / LEDGER) if self._is_kept else map(_entry, _old_outputs(folder)))
        self._sizes = {entry.partition(" ")[0] for entry in self._entries}

    def wrote(self, path: Path) -> bool:
        """Whether this file of the folder is, byte for byte, something that we wrote there."""
        return path.is_file() and str(path.stat().st_size) in self._sizes and _entry(path) in self._entries

    def holds(self, path: Path) -> bool:
        """Whether this file of the folder is an output, written there or copied there, and so no document."""
        try:
            return self.wrote(path) or _is_stamped(path)
        except OSError:
            return False  # reading it as a document names the cause

    def add(self, entries: Iterable[str]) -> None:
        """Lines are only ever appended, so neither a crash nor a second writer can make an output look foreign."""
        new = set(entries) - self._entries if self._is_kept else self._entries.union(entries)
        with (self._folder / LEDGER).open("ab") as stream:
            stream.write("".join(f"{entry}\n" for entry in sorted(new)).encode())


@contextmanager
def output_file(out: str | os.PathLike[str]) -> Iterator[Path]:
    """A path to write to. The file moves to `out` when the block ends, unless a file of the user's is there."""
    path = Path(out).expanduser()
    if path.is_dir():
        raise InputError(f"{path} is a folder, and this is one file. Give the file's name.")
    with writing_to(path), _staging(path.parent) as staging:
        yield staging / path.name
        _deliver([staging / path.name], path.parent)


@contextmanager
def output_folder(out: str | os.PathLike[str]) -> Iterator[Path]:
    """A folder to write files in. All move to `out` when the block ends, or none if one of the user's is in the way."""
    folder = Path(out).expanduser()
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file, and this is a folder of files. Give a folder's name.")
    with writing_to(folder), _staging(folder) as staging:
        yield staging
        _deliver(sorted(file for file in staging.iterdir() if file.name != LEDGER), folder)


def discard(path: Path) -> bool:
    """Delete an output that is out of date, unless the user has changed it. Returns whether the place is now free."""
    with _unless_open(path):
        if Ledger(path.parent).wrote(path):
            path.unlink()
    return not path.exists()


def write_each(steps: Iterable[Callable[[], object]]) -> None:
    """Take every step, so that one blocked file leaves no other out of date; then name those that were blocked."""
    blocked = []
    for step in steps:
        try:
            step()
        except BlockedError as error:
            blocked.append(str(error))
    if blocked:
        raise BlockedError("\n".join([*blocked, "The other files are up to date."]))


@contextmanager
def _staging(folder: Path) -> Iterator[Path]:
    # Not tempfile's folder: that is for its owner only, and on Windows files keep those rights when they move.
    staging = folder / f".partial-{uuid.uuid4().hex[:12]}"
    staging.mkdir(parents=True)
    try:
        yield staging
    finally:
        shutil.rmtree(staging, ignore_errors=True)


def _deliver(files: list[Path], folder: Path) -> None:
    ledger = Ledger(folder)
    entries = []
    for file in files:
        _stamp(file)
        entries.append(_entry(file))
        _check_place(folder / file.name, entries[-1], ledger)
    ledger.add(entries)
    for file in files:
        with _unless_open(folder / file.name):
            file.replace(folder / file.name)


def _check_place(path: Path, new_entry: str, ledger: Ledger) -> None:
    if not path.exists():
        return
    with _unless_open(path):
        loses_nothing = path.is_file() and (path.stat().st_size == 0 or _entry(path) == new_entry)
        if not (ledger.wrote(path) or loses_nothing):
            raise BlockedError(
                f"{path} is left as it is: MUNCoDA did not write it, or it has been changed since. "
                "Give another name, or move that file away."
            )
        path.open("r+b").close()  # fails now, before any file has moved, if Excel has it open


@contextmanager
def _unless_open(path: Path) -> Iterator[None]:
    try:
        yield
    except PermissionError as error:
        raise BlockedError(
            f"Cannot replace {path}: another program, such as Excel, has it open, or it is read-only. "
            "Close it, and run the command again."
        ) from error


def _entry(path: Path) -> str:
    with path.open("rb") as stream:
        return f"{path.stat().st_size} {hashlib.file_digest(stream, 'sha256').hexdigest()}"


def _lines(path: Path) -> list[str]:
    try:
        return path.read_text(encoding="utf-8", errors="replace").splitlines()
    except OSError:
        return []


def _old_outputs(folder: Path) -> list[Path]:
    names = _lines(folder / _OLD_LIST)
    if _is_old_workspace(folder):
        names.append("report.html")
    if folder.name in _OLD_RESULTS and _is_old_workspace(folder.parent):
        names += _OLD_RESULTS[folder.name]
    return [folder / name for name in names if (folder / name).is_file()]


def _is_old_workspace(folder: Path) -> bool:
    """Its marker is empty."""
    marker = folder / WORKSPACE_MARKER
    return os.path.isfile(marker) and marker.stat().st_size == 0  # noqa: PTH113 (as above)


def _stamp(file: Path) -> None:
    """Each stamp is a comment in its format, which no reader shows."""
    suffix = file.suffix.lower()
    if suffix not in _STAMPED or _is_stamped(file):
        return
    if suffix == ".docx" and zipfile.is_zipfile(file):
        with zipfile.ZipFile(file, "a") as archive:
            archive.comment = _STAMP
        return
    data = file.read_bytes()
    if suffix == ".pdf" and data.startswith(b"%PDF"):
        body, last_keyword, end = data.rpartition(b"startxref")  # after every object, so that no offset moves
        file.write_bytes(body + b"%" + _STAMP + b"\n" + last_keyword + end)
    elif suffix in (".md", ".markdown") or data[:15].lower() == b"<!doctype html>":
        file.write_bytes(data + b"\n<!-- " + _STAMP + b" -->\n")


def _is_stamped(path: Path) -> bool:
    if path.suffix.lower() not in _STAMPED:
        return False
    with path.open("rb") as stream:
        head = stream.read(_STAMP_REACH)
        stream.seek(max(0, path.stat().st_size - _STAMP_REACH))
        return _PAGE_STAMP in head or _STAMP in stream.read()
