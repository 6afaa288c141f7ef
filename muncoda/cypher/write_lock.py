"""The lock that admits one writer to a database."""

from __future__ import annotations

import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any

import neo4j
from neo4j import exceptions

from muncoda.cypher.connection import Connection
from muncoda.cypher.schema import INDEXES
from muncoda.cypher.state import State
from muncoda.errors import ServerError, StateError
from muncoda.runtime.progress import log

WAIT_SECONDS = 60.0


class Writer:
    """The right to write, held as an open transaction, so that the server takes it back when a command dies."""

    def __init__(self, connection: Connection, lock: neo4j.Transaction) -> None:
        self.connection = connection
        self._lock: neo4j.Transaction | None = lock
        self._turn = threading.Lock()

    def write(self, *statements: tuple[str, Mapping[str, Any]]) -> None:
        with self._turn, self.connection.translated():
            if self._lock is None or self._lock.closed():
                raise ServerError("The right to write was lost with the connection. Run the command again.")
            self._lock.run("RETURN 1").consume()
        self.connection.write(*statements)

    def save(self, state: State) -> None:
        self.write(state.statement())

    def stop(self) -> None:
        """Refuse any further write, from whichever thread."""
        with self._turn:
            self._lock = None


@contextmanager
def writing(connection: Connection) -> Iterator[Writer]:
    """Wait for any other writer, and keep them out. The indexes are made first, if they are missing."""
    present = {record[0] for record in connection.read("SHOW INDEXES YIELD name")}
    if missing := [statement for name, statement in INDEXES.items() if name not in present]:
        connection.write(*((statement, {}) for statement in missing))
    session = connection.session(write=True)
    try:
        with connection.translated():
            writer = Writer(connection, _lock(session))
        try:
            yield writer
        finally:
            writer.stop()
    finally:
        with suppress(exceptions.Neo4jError, exceptions.DriverError):  # a lost connection has rolled back already
            session.close()


def _lock(session: neo4j.Session) -> neo4j.Transaction:
    """A node that is never committed: the uniqueness constraint makes a second one wait for the first."""
    claim = "CREATE (:Corpus {format: 0})"
    notice = threading.Timer(2, log.warning, ["Waiting for another command that is writing to this graph."])
    notice.daemon = True
    notice.start()
    try:
        # A time limit covers a transaction's whole life, so the one that waits cannot be the one that holds.
        trial = session.begin_transaction(timeout=WAIT_SECONDS)
        trial.run(claim).consume()
        trial.rollback()
        lock = session.begin_transaction(timeout=0)
        lock.run(claim).consume()
    except exceptions.Neo4jError as error:
        if (error.code or "").endswith(("LockClientStopped", "LockAcquisitionTimeout")) or "TimedOut" in str(
            error.code
        ):
            raise StateError(
                "Another command is writing to this graph. Run this one again when it has ended."
            ) from error
        raise
    finally:
        notice.cancel()
    return lock
