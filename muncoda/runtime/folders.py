"""What lies in a workspace's folder."""

from __future__ import annotations

import errno
import json
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from muncoda.errors import InputError

WORKSPACE_MARKER = ".muncoda-workspace"
LEDGER = ".muncoda-outputs"  # in any folder that holds outputs
SERVER = "neo4j"
SETTINGS = "settings.toml"
REPORT = "report.html"
QUERIES = "queries"
QUERY_EXTENSIONS = (".cypher", ".cql")
CACHE = "cache"
NO_DOCUMENTS = (SERVER, SETTINGS, CACHE)  # of a workspace, besides its outputs and its hidden files
_SIDE_FILES = ".muncoda-side-files"


def workspace_folder(given: str | os.PathLike[str] | None) -> Path:
    return Path(given or os.environ.get("MUNCODA_WORKSPACE") or "muncoda-workspace").expanduser().absolute()


def make_workspace(folder: Path) -> None:
    """Claim a new or empty folder. One that holds other things could lose its `tables` or `report.html` to ours."""
    if (folder / WORKSPACE_MARKER).exists():
        return
    with writing_to(folder):
        ours = [name for name in (SERVER, SETTINGS, REPORT, CACHE, "figures", "tables") if (folder / name).exists()]
        # The marker again, since a command that started at the same moment may have claimed the folder meanwhile.
        if ours and not (folder / SERVER / "conf" / "neo4j.conf").exists() and not (folder / WORKSPACE_MARKER).exists():
            raise InputError(
                f"{folder} is no workspace, and its {ours[0]} would be overwritten. Choose another `folder=`."
            )
        folder.mkdir(parents=True, exist_ok=True)
        (folder / WORKSPACE_MARKER).write_text("This folder is a MUNCoDA workspace.\n", encoding="utf-8")


def side_files(workspace: Path) -> list[Path]:
    """The files of metadata, settings, words and topics that a workspace was given. They are no documents."""
    try:
        return [workspace / path for path in json.loads((workspace / _SIDE_FILES).read_bytes())]
    except (OSError, ValueError):
        return []


def remember_side_files(workspace: Path, paths: Iterable[Path], reset: bool = False) -> None:
    """Paths are kept relative, so that a workspace can move together with its documents."""
    earlier = [] if reset else side_files(workspace)
    kept = sorted({_from(workspace, path.expanduser()) for path in (*earlier, *paths)})
    if kept or side_files(workspace):
        with replacing(workspace / _SIDE_FILES) as partial:
            partial.write_text(json.dumps(kept), encoding="utf-8")


def _from(folder: Path, path: Path) -> str:
    folder, path = folder.resolve(), path.resolve()
    return os.path.relpath(path, folder) if path.drive == folder.drive else str(path)


@contextmanager
def writing_to(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        remedy = "Make room on its disk, or choose" if error.errno in (errno.ENOSPC, errno.EDQUOT) else "Choose"
        raise InputError(f"Cannot write to {path}: {error.strerror or error}. {remedy} another place.") from error


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A file to write in the place of `path`, which is whole or as it was. An output takes `output_file` instead."""
    partial = path.with_name(f".{os.getpid()}-{path.name}")
    with writing_to(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            yield partial
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)
