"""The workspace's outputs, which must not outlive the text that they quote."""

from __future__ import annotations

import shutil
from pathlib import Path

from muncoda.errors import listing
from muncoda.runtime.folders import CACHE, REPORT, writing_to
from muncoda.runtime.outputs import BlockedError, discard
from muncoda.runtime.progress import log


def discard_outputs(workspace: Path) -> None:
    """Delete the report, the tables, the figures and the cache. A file that the user made or edited is only named."""
    folders = [workspace / "tables", workspace / "figures"]
    with writing_to(workspace):
        half_written = [path for folder in (workspace, *folders) for path in folder.glob(".partial-*")]
        for folder in (workspace / CACHE, *half_written):
            if folder.is_dir():
                shutil.rmtree(folder)
        files = [workspace / REPORT, *(path for folder in folders for path in sorted(folder.glob("[!.]*")))]
        left = [path.relative_to(workspace).as_posix() for path in files if not _is_discarded(path)]
    if left:
        log.warning(
            "These may still hold text that the graph no longer has. They are yours, edited or open, and so they were"
            " not deleted: %s.",
            listing(left),
        )


def _is_discarded(path: Path) -> bool:
    try:
        return discard(path)
    except BlockedError:
        return False
