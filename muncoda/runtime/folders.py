"""What lies in a workspace's folder."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from muncoda.errors import InputError

WORKSPACE_MARKER = ".muncoda-workspace"  # a folder that holds this is never read as documents
SERVER = "neo4j"
SETTINGS = "settings.toml"
REPORT = "report.html"


def workspace_folder(given: str | os.PathLike[str] | None) -> Path:
    return Path(given or os.environ.get("MUNCODA_WORKSPACE") or "muncoda-workspace").expanduser().absolute()


def make_workspace(folder: Path) -> None:
    """Claim a new or empty folder. One that holds other things could lose its `tables` or `report.html` to ours."""
    if (folder / WORKSPACE_MARKER).exists():
        return
    with writing_to(folder):
        ours = [name for name in (SERVER, SETTINGS, REPORT, "figures", "tables") if (folder / name).exists()]
        # The marker again, since a command that started at the same moment may have claimed the folder meanwhile.
        if ours and not (folder / SERVER / "conf" / "neo4j.conf").exists() and not (folder / WORKSPACE_MARKER).exists():
            raise InputError(
                f"{folder} is no workspace, and its {ours[0]} would be overwritten. Choose another `folder=`."
            )
        folder.mkdir(parents=True, exist_ok=True)
        (folder / WORKSPACE_MARKER).touch()


@contextmanager
def writing_to(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(
            f"Cannot write to {path}: {error.strerror or error}. Make room on its disk, or choose another place."
        ) from error


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A file to write in the place of `path`, which is whole or as it was."""
    partial = path.with_name(f".{os.getpid()}-{path.name}")
    with writing_to(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            yield partial
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)
