"""A workspace's settings.toml, which we write and the user may edit; and what else the folder remembers.

An edit is whatever differs from the values that were last written. It counts as if it had been given as an option.
"""

from __future__ import annotations

import hashlib
import json
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from filelock import FileLock

from muncoda.errors import MuncodaError
from muncoda.loader import options
from muncoda.runtime.folders import SETTINGS, make_workspace, replacing, writing_to
from muncoda.runtime.progress import log
from muncoda.settings import Settings

LOCAL, REMOTE, NO_GRAPH = "local", "remote", "none"  # where the graph of the recorded settings is
_RECORD = ".muncoda-settings.json"
_NO_QUOTES = ".muncoda-no-quotes"
_HEADER = """\
# The settings in use. Edit them, and `muncoda run` or `muncoda load` applies the edit and writes this file anew.
# Give the file to --settings to use them in another workspace.
"""


def edits(folder: Path, in_graph: Mapping[str, Any] | None = None) -> dict[str, Any]:
    """The settings that were edited by hand; None for a line that was deleted.

    The first release kept no record of what it wrote. Its file is compared with the settings `in_graph`.
    """
    if not (folder / SETTINGS).is_file():
        return {}
    record, found = _record(folder), options.checked({"settings": folder / SETTINGS})

    def differing(written: Mapping[str, Any]) -> dict[str, Any]:
        checked = options.checked(written)
        return {name: value for name, value in found.items() if value != checked.get(name)}

    if "written" in record:
        changes = min(map(differing, record["written"]), key=len)
    else:
        changes = {name: value for name, value in differing(in_graph).items() if value is not None} if in_graph else {}
    return options.checked(record.get("edits", {})) | options.checked(changes)


def has_edits(folder: Path, in_graph: Mapping[str, Any]) -> bool:
    record = _record(folder)
    with suppress(OSError):  # every question asks, and most files are byte for byte as they were written
        if record.get("sha256") == _sha256(folder / SETTINGS) and not record.get("edits"):
            return False
    try:
        return bool(edits(folder, in_graph))
    except MuncodaError:
        return True


def write_settings(folder: Path, settings: Settings, graph: str, lasting: Mapping[str, Any] | None = None) -> None:
    """`lasting` are edits that go on counting, since no graph keeps them."""
    make_workspace(folder)
    path, values = folder / SETTINGS, settings.values()
    with writing_to(folder), FileLock(folder / f"{_RECORD}.lock"):
        earlier = _record(folder).get("written", [])
        if not earlier and graph == NO_GRAPH and path.is_file():
            # The first release wrote it, and without a graph nothing tells whether it was edited.
            log.info("The earlier %s is kept as %s.", SETTINGS, path.replace(folder / f".earlier-{SETTINGS}").name)
        record = {"graph": graph, "edits": dict(lasting or {})}
        # Both versions count as ours until the file is replaced, so that a kill does not look like an edit.
        if earlier:
            _save(folder, record | {"written": [*earlier, values]})
        if earlier != [values] or not path.is_file() or has_edits(folder, values):
            with replacing(path) as partial:
                partial.write_text(_HEADER + settings.toml(), encoding="utf-8")
        _save(folder, record | {"written": [values], "sha256": _sha256(path)})


def recorded_graph(folder: Path) -> str | None:
    """LOCAL, REMOTE or NO_GRAPH; None if no command of this release has finished here."""
    return _record(folder).get("graph")


def with_quotes(folder: Path, quotes: bool | None) -> bool:
    """Whether outputs may quote the documents. A choice is remembered until the opposite one is made."""
    marker = folder / _NO_QUOTES
    if quotes is None:
        return not marker.exists()
    make_workspace(folder)
    with writing_to(marker):
        if quotes:
            marker.unlink(missing_ok=True)
        else:
            marker.touch()
    return quotes


def _sha256(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


def _record(folder: Path) -> dict[str, Any]:
    try:
        return dict(json.loads((folder / _RECORD).read_bytes()))
    except (OSError, ValueError, TypeError):
        return {}


def _save(folder: Path, record: Mapping[str, Any]) -> None:
    with replacing(folder / _RECORD) as partial:
        partial.write_text(json.dumps(record), encoding="utf-8")
