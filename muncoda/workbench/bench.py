"""What the routes share: the workspace, its network as it is now, and the job that is changing it."""

from __future__ import annotations

import threading
from contextlib import suppress
from contextvars import copy_context
from typing import Any

from muncoda.cypher.state import ANALYZING, read_state, whole_state
from muncoda.errors import MuncodaError, StateError
from muncoda.network import multiplex_of
from muncoda.workbench.edition import Edition
from muncoda.workbench.jobs import Jobs
from muncoda.workbench.notices import failure
from muncoda.workbench.uploads import Uploads
from muncoda.workspace import Workspace, copy_of, database_of

EMPTY, WORKING, READY, BLOCKED = "empty", "working", "ready", "blocked"


class Bench:
    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.jobs = Jobs()
        self.uploads = Uploads(workspace.folder)
        self.pdf_passwords: list[str] = []  # never stored
        self.lock = threading.RLock()  # held while the network is read or changed
        self._edition: Edition | None = None

    def edition(self, expected: str | None = None) -> Edition:
        """The network as the graph has it now, whichever command changed that. `expected` is the page's."""
        self.jobs.check_idle()
        edition = self.read()
        if expected not in (None, edition.id):
            raise StateError("The workspace has changed since this page was drawn. Load the page again.")
        return edition

    def read(self) -> Edition:
        with self.lock:
            self._check_settled()
            multiplex = multiplex_of(self.workspace.network())
            if self._edition is None or self._edition.multiplex is not multiplex:
                self._edition = Edition(multiplex)
                threading.Thread(target=copy_context().run, args=[self._warm, self._edition], daemon=True).start()
            return self._edition

    def _warm(self, edition: Edition) -> None:
        def is_current() -> bool:
            with self.lock:  # waits for a change to end
                return self._edition is edition

        edition.warm(is_current)

    def status(self) -> dict[str, Any]:
        job = self.jobs.last and self.jobs.last.as_json()
        status: dict[str, Any] = {"state": WORKING, "edition": None, "failure": None, "job": job}
        status |= {"name": self.workspace.folder.name, "drop": self.uploads.last and self.uploads.last.id}
        status["can_purge"] = database_of(self.workspace).login is None
        if job and job["running"]:
            return status
        try:
            return status | {"state": READY, "edition": self.read().id}
        except MuncodaError as error:
            return status | ({"state": EMPTY} if self._is_empty() else {"state": BLOCKED, "failure": failure(error)})

    def _check_settled(self) -> None:
        """While another command writes its scores, the graph would be read anew for every request."""
        copy = copy_of(self.workspace)
        if copy.database.is_new or copy.at_hand():
            return
        if (state := whole_state(copy.database.connect())).state == ANALYZING:
            state.check_analyzed()

    def _is_empty(self) -> bool:
        database = database_of(self.workspace)
        with suppress(MuncodaError):
            return database.is_new or read_state(database.connect()) is None
        return False
