"""Neo4j's offline importer, which makes a workspace's first store from files.

The store is made aside and renamed into place with the marker `incomplete`. No other command gets to the server while
that is there, so a marked store that a killed command left holds nobody's work, and is discarded.
"""

from __future__ import annotations

import os
import secrets
import shutil
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import psutil

from muncoda.errors import ServerError
from muncoda.server import jars, java
from muncoda.server.class_archive import class_options
from muncoda.server.config import configure
from muncoda.server.home import Home, end_process, marker
from muncoda.server.releases import Release

_PAGE = 4096
_COMMAND = ("org.neo4j.cli.AdminTool", "database", "import", "full", "neo4j", "--high-parallel-io=off")


class ImportFailed(ServerError):
    """The importer made no store."""


class Importer:
    """Its input goes into `folder`, which only the owner can open."""

    def __init__(self, home: Home, release: Release, text_bytes: int) -> None:
        self._home, self._release, self._text_bytes = home, release, text_bytes
        self._token = secrets.token_hex(8)
        self.folder = home.importing / self._token
        home.importing.mkdir(mode=0o700, exist_ok=True)
        self.folder.mkdir(mode=0o700)

    def run(self, options: Sequence[str]) -> None:
        """Make the store from the files that these options name, and put it in its place."""
        aside, classes = Home(self.folder), jars.fetch(version=self._release.version)
        own = [
            *configure(aside, self._release, 0, self._text_bytes, is_kept=False),
            *class_options(self._release, classes),
        ]
        command = java.command([marker(self._token), *own])
        folder = java.home_folder(aside)
        (folder / "options").write_text("\n".join(options), encoding="utf-8")  # too many for a command line
        places = {"NEO4J_HOME": str(folder), "NEO4J_CONF": str(folder / "conf")}
        if code := java.run([*command, *_COMMAND, "@options"], folder, places):
            raise ImportFailed(f"Neo4j's importer ended with the code {code}.")
        for log in (aside.data / "transactions").glob("*/neostore.transaction.db.*"):
            _cut_padding(log)
        aside.incomplete.touch()
        aside.data.rename(self._home.data)
        shutil.rmtree(self._home.importing, ignore_errors=True)

    def complete(self) -> None:
        """From now on the store is the workspace's, also after a power cut."""
        self._home.incomplete.unlink(missing_ok=True)
        with suppress(OSError):  # Windows cannot open a folder
            _flush(self._home.data)


def discard_import(home: Home) -> None:
    """End and delete what an unfinished import left. The caller holds the import lock and the guard."""
    for folder in home.importing.glob("*"):
        for process in filter(None, (Home(folder).process(pid, folder.name) for pid in psutil.pids())):
            end_process(process, gently=False)
    if home.incomplete.exists():
        if run := home.last_run():
            home.end(run)
        home.importing.mkdir(mode=0o700, exist_ok=True)
        home.data.rename(home.importing / secrets.token_hex(8))
    shutil.rmtree(home.importing, ignore_errors=True)


def _cut_padding(log: Path) -> None:
    """Whatever the settings, 5.26 pads its few bytes with 256 MB of zeros, which each question would have to read."""
    with log.open("r+b") as file:
        start = file.read(4 * _PAGE)
        if len(start) == 4 * _PAGE and not any(start[_PAGE:]):
            file.truncate(2 * _PAGE)


def _flush(folder: Path) -> None:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
