"""The lock that admits one writer to a database."""

from __future__ import annotations

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

from muncoda.cypher.connection import IDLE_SECONDS, Connection, Statement
from muncoda.cypher.schema import INDEXES
from muncoda.cypher.state import State
from muncoda.errors import ServerError, StateError
from muncoda.runtime.lazy import LazyModule
from muncoda.runtime.progress import log

if TYPE_CHECKING:
    import neo4j
    from neo4j import exceptions
else:
    exceptions = LazyModule("neo4j.exceptions")

WAIT_SECONDS = 60.0


class Writer:
    """The right to write, held as an open transaction, so that the server takes it back when a command dies.

    A thread keeps that transaction's connection busy, and ends it only after the last write has ended.
    """

    def __init__(self, connection: Connection, lock: neo4j.Transaction) -> None:
        self.connection = connection
        self._lock = lock
        self._is_stopped = False
        self._under_way = 0
        self._changed = threading.Condition()  # guards the three above

    def write(self, *statements: Statement) -> None:
        with self._changed, self.connection.translated():
            if self._is_stopped or self._lock.closed():
                raise ServerError("The right to write was lost with the connection. Run the command again.")
            self._lock.run("RETURN 1").consume()
            self._under_way += 1
        try:
            self.connection.write(*statements)
        finally:
            with self._changed:
                self._under_way -= 1
                self._changed.notify_all()

    def save(self, state: State) -> None:
        self.write(state.statement())

    def stop(self) -> None:
        """Refuse any further write, from whichever thread."""
        with self._changed:
            self._is_stopped = True
            self._changed.notify_all()

    def hold(self, session: neo4j.Session) -> None:
        """Keep the lock until `stop`, and until no write is under way. Then close its session."""
        with self._changed:
            while not self._changed.wait_for(lambda: self._is_stopped and not self._under_way, IDLE_SECONDS):
                with suppress(
                    exceptions.Neo4jError, exceptions.DriverError
                ):  # the next write finds the lock closed, and says so
                    self._lock.run("RETURN 1").consume()
        _close(session)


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
    except BaseException:
        _close(session)
        raise
    holder = threading.Thread(target=writer.hold, args=[session], name="write lock", daemon=True)
    try:
        holder.start()
        yield writer
    finally:
        writer.stop()
        holder.join()


def _close(session: neo4j.Session) -> None:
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
        if any(cause in str(error.code) for cause in ("LockClientStopped", "LockAcquisitionTimeout", "TimedOut")):
            raise StateError(
                "Another command is writing to this graph. Run this one again when it has ended."
            ) from error
        raise
    finally:
        notice.cancel()
    return lock
