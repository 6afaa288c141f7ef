"""Files from the browser. Each drop gets a new folder in the workspace, and no file in it is ever replaced."""

from __future__ import annotations

import hashlib
import os
import re
import secrets
import shutil
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from pathlib import Path, PureWindowsPath

from muncoda.errors import InputError, LimitError, MuncodaError
from muncoda.runtime import limits
from muncoda.runtime.folders import make_workspace, writing_to
from muncoda.study.originals import ARRIVED, KEPT, UPLOADS

DOCUMENTS, METADATA = "documents", "metadata"
_LOOSE = ".files"  # hidden, so that its name is not taken for that of the user's own folder
DROP_BYTES = 20 * 2**30
DROP_FILES = 2 * limits.DOCUMENTS
SPARE_BYTES = 2**29  # of the disk, for the graph
_DEEPEST = 20
_NAME_BYTES = 255


class Drop:
    """Documents with their paths, and sheets of metadata."""

    def __init__(self, workspace: Path) -> None:
        self.id = secrets.token_hex(8)
        self._workspace, self._folder = workspace, workspace / ARRIVED / self.id
        self._bytes = self._files = 0
        self.sheets: list[Path] = []

    @property
    def source(self) -> Path | None:
        """A folder that was dropped alone is the source itself, so documents are named as `muncoda run` names them."""
        folder = self._folder / _LOOSE
        if not folder.is_dir():
            return None
        first, *others = folder.iterdir()
        return folder if others else first

    async def receive(self, kind: str, name: str, chunks: AsyncIterator[bytes]) -> None:
        """The file takes its place only once it is whole."""
        parts = _parts(name)
        self._files += 1
        if self._files > DROP_FILES:
            raise LimitError(f"More than {DROP_FILES:,} files were dropped at once. Drop fewer.")
        place = self._folder.joinpath(_LOOSE, *parts) if kind == DOCUMENTS else self._folder / METADATA / parts[-1]
        partial = self._folder / secrets.token_hex(8)
        with writing_to(Path(name)):
            self._folder.mkdir(parents=True, exist_ok=True)
            try:
                await self._write(partial, name, chunks)
                if place.exists():
                    raise InputError(f"Two of the dropped files are called {name}. Rename one.")
                place.parent.mkdir(parents=True, exist_ok=True)
                partial.rename(place)
            finally:
                partial.unlink(missing_ok=True)
        if kind == METADATA:
            self.sheets.append(place)

    async def _write(self, path: Path, name: str, chunks: AsyncIterator[bytes]) -> None:
        room = shutil.disk_usage(self._folder).free - SPARE_BYTES
        with path.open("xb") as file:
            async for chunk in chunks:
                self._bytes += len(chunk)
                check_size(name, file.tell() + len(chunk))
                if self._bytes > DROP_BYTES:
                    raise LimitError(f"More than {DROP_BYTES >> 30} GB were dropped at once. Drop fewer files.")
                if file.tell() + len(chunk) > room:
                    raise LimitError(f"The workspace's disk has no room for {name}. Make room on it.")
                file.write(chunk)

    @contextmanager
    def keeping_pdfs(self) -> Iterator[None]:
        """They are kept under their hashes, for showing their pages, unless the block refuses the drop."""
        kept, new = self._workspace / KEPT, []
        with writing_to(kept):
            kept.mkdir(exist_ok=True)
            for path in filter(Path.is_file, (self._folder / _LOOSE).rglob("*.[pP][dD][fF]")):
                with path.open("rb") as file:
                    copy = kept / f"{hashlib.file_digest(file, 'sha256').hexdigest()}.pdf"
                if not copy.exists():
                    new.append(copy)
                shutil.copyfile(path, copy)
        try:
            yield
        except MuncodaError:
            for copy in new:
                copy.unlink(missing_ok=True)
            raise

    def kept_sheets(self) -> list[Path]:
        """The workspace reads a sheet again for documents that come later, so sheets outlast their drop."""
        folder = self._workspace / UPLOADS / METADATA
        with writing_to(folder):
            for sheet in self.sheets:
                (folder / self.id).mkdir(parents=True, exist_ok=True)
                if sheet.exists():
                    shutil.copyfile(sheet, folder / self.id / sheet.name)
        return [folder / self.id / sheet.name for sheet in self.sheets]


class Uploads:
    """The last drop is kept until the next, so that a remedy can read it again."""

    def __init__(self, workspace: Path) -> None:
        self._workspace = workspace
        self.last: Drop | None = None

    def begin(self) -> Drop:
        make_workspace(self._workspace)
        with writing_to(self._workspace):
            (self._workspace / UPLOADS).mkdir(mode=0o700, exist_ok=True)
        self.discard()
        self.last = Drop(self._workspace)
        return self.last

    def named(self, drop: str) -> Drop:
        if self.last is None or self.last.id != drop:
            raise InputError("Those files are no longer at hand. Drop them again.")
        return self.last

    def discard(self) -> None:
        if self.last is not None:
            shutil.rmtree(self._workspace / ARRIVED / self.last.id, ignore_errors=True)
            self.last = None


def check_size(name: str, size: int) -> None:
    if size > limits.FILE_BYTES:
        raise LimitError(f"{name} is over {limits.FILE_BYTES >> 20} MB, which is the limit for a file. Split it.")


def _parts(name: str) -> list[str]:
    """The folders and the file name of a path that leads only downwards, on any system."""
    parts = name.split("/")
    refused = r'[\x00-\x1f\\<>:"|?*]' if os.name == "nt" else r"[\x00-\x1f\\]"
    is_plain = (
        len(parts) <= _DEEPEST
        and not re.search(refused, name)
        and not re.match("[A-Za-z]:/", name)
        and all(part.strip(". ") and len(part.encode(errors="replace")) <= _NAME_BYTES for part in parts)
        and not (os.name == "nt" and any(PureWindowsPath(part).is_reserved() for part in parts))
    )
    if not is_plain:
        raise InputError(f"{name!r} cannot be the name of a dropped file. Rename the file or its folder.")
    return parts
