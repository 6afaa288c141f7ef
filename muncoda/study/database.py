"""A workspace's folder, and the way to its Neo4j."""

from __future__ import annotations

import os
import weakref
from contextlib import AbstractContextManager
from pathlib import Path

from muncoda.cypher.connection import Connection, Login
from muncoda.runtime.folders import SERVER, make_workspace, workspace_folder
from muncoda.server import LocalServer
from muncoda.server.importer import Importer


def login_from(uri: str | None, username: str | None, password: str | None, database: str | None) -> Login | None:
    """The user's own server, from arguments or else the environment; None for the workspace's."""
    uri = uri or os.environ.get("NEO4J_URI")
    if not uri:
        return None
    username = username or os.environ.get("NEO4J_USERNAME") or "neo4j"
    return Login(
        uri,
        username,
        password or os.environ.get("NEO4J_PASSWORD"),
        database or os.environ.get("NEO4J_DATABASE") or None,
    )


def local_server(folder: Path) -> LocalServer:
    make_workspace(folder)
    return LocalServer(folder / SERVER)


class Database:
    """Nothing is started or connected until it is needed."""

    def __init__(self, folder: str | os.PathLike[str] | None, login: Login | None) -> None:
        self.folder = workspace_folder(folder)
        self.login = login
        self._server: LocalServer | None = None
        self._connection: Connection | None = None

    @property
    def is_new(self) -> bool:
        """Whether there is certainly no graph yet."""
        return self.login is None and self._connection is None and not (self.folder / SERVER).exists()

    @property
    def has_local_store(self) -> bool:
        return (self._server or LocalServer(self.folder / SERVER)).has_store()

    def start(self, text_bytes: int = 0) -> None:
        """Begin to start the workspace's own server, if that is the one in use."""
        if self.login is None:
            self._own_server().acquire(text_bytes)

    def importing(self, text_bytes: int) -> AbstractContextManager[Importer | None]:
        """As `LocalServer.importing`."""
        return self._own_server().importing(text_bytes)

    def connect(self) -> Connection:
        """The connection. A local server that has died is started again, perhaps on another port."""
        self.start()
        login = Login(**vars(self._server.address())) if self._server else self.login
        assert login is not None
        if self._connection is None or self._connection.login != login:
            self._disconnect()
            self._connection = Connection(login)
        return self._connection

    def close(self) -> None:
        try:
            self._disconnect()
        finally:
            if self._server is not None:
                self._server.release()

    def _own_server(self) -> LocalServer:
        if self._server is None:
            self._server = local_server(self.folder)
            weakref.finalize(self, self._server.release)
        return self._server

    def _disconnect(self) -> None:
        connection, self._connection = self._connection, None
        if connection is not None:
            connection.close()
