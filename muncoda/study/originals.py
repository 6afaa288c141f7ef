"""Where the files that a workspace has read lie, so that a PDF's page can be shown."""

from __future__ import annotations

import hashlib
import json
import os
import shutil
from collections.abc import Iterable, Iterator
from pathlib import Path

from muncoda.data.corpus import File
from muncoda.errors import NotFoundError
from muncoda.runtime.folders import replacing, writing_to

UPLOADS = ".uploads"  # hidden, so that a run on the folder around the workspace does not read them again
ARRIVED = f"{UPLOADS}/arrived"  # the files last dropped on the workbench
KEPT = f"{UPLOADS}/pdf"  # the PDFs among all that were, each under its SHA-256
_PLACES = ".muncoda-sources"


def remember_places(workspace: Path, paths: Iterable[Path]) -> None:
    """The files and folders that a command was given. They are kept relative, to move together with the workspace."""
    home = workspace.resolve()
    given = [path.resolve() for path in paths if not path.resolve().is_relative_to(home / UPLOADS)]
    new = [os.path.relpath(path, home) if path.drive == home.drive else str(path) for path in given]
    if new:
        with replacing(workspace / _PLACES) as partial:
            partial.write_text(json.dumps(list(dict.fromkeys([*new, *_places(workspace)]))), encoding="utf-8")


def discard_copies(workspace: Path, staying: Iterable[File]) -> None:
    """When stored text goes, so do the uploaded copies that may hold it."""
    shutil.rmtree(workspace / ARRIVED, ignore_errors=True)
    discard_unused_pdfs(workspace, staying)


def discard_unused_pdfs(workspace: Path, files: Iterable[File]) -> None:
    wanted = {file.sha256 for file in files}
    with writing_to(workspace):
        for path in (workspace / KEPT).glob("*.pdf"):
            if path.stem not in wanted:
                path.unlink()


def original(workspace: Path, file: File) -> bytes:
    """The very bytes that were read."""
    has_changed = False
    for path in _candidates(workspace, file):
        try:
            data = path.read_bytes()
        except OSError:
            continue
        if hashlib.sha256(data).hexdigest() == file.sha256:
            return data
        has_changed = True
    cause = "has changed since it was read" if has_changed else "is no longer where it was read"
    raise NotFoundError(f"{file.path} {cause}, so its page cannot be shown. Add the file again to see its pages.")


def _candidates(workspace: Path, file: File) -> Iterator[Path]:
    """Files of the same name from different folders have their folders' names in front of their paths."""
    yield workspace / KEPT / f"{file.sha256}.pdf"
    parts = file.path.split("/")
    for place in (workspace / own for own in _places(workspace)):
        if place.name == parts[-1]:
            yield place
        yield from (place.joinpath(*parts[start:]) for start in range(len(parts)))


def _places(workspace: Path) -> list[str]:
    try:
        return list(json.loads((workspace / _PLACES).read_bytes()))
    except (OSError, ValueError):
        return []
