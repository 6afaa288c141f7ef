"""One Neo4j database, with the driver's errors turned into ours."""

from __future__ import annotations

import re
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from muncoda.errors import LimitError, MuncodaError, QueryError, ServerError
from muncoda.runtime.lazy import LazyModule

if TYPE_CHECKING:
    import neo4j
    from neo4j import exceptions
else:  # a question that the local copy answers needs no driver
    neo4j, exceptions = LazyModule("neo4j"), LazyModule("neo4j.exceptions")

OLDEST = (5, 26)
IDLE_SECONDS = 1.0  # a proxy may close a connection that has been quiet for longer
_SCHEMES = ("bolt", "bolt+s", "bolt+ssc", "neo4j", "neo4j+s", "neo4j+ssc")

Statement = tuple[str, Mapping[str, Any]]  # a query and its parameters


class MemoryShortage(ServerError):
    """The server had too little memory for one transaction."""


@dataclass(frozen=True)
class Login:
    uri: str
    username: str = "neo4j"
    password: str | None = field(default=None, repr=False)
    database: str | None = None


class Connection:
    def __init__(self, login: Login) -> None:
        if "@" in login.uri:
            raise ServerError("The URI must not hold a user or password. Set NEO4J_USERNAME and NEO4J_PASSWORD.")
        not_a_uri = ServerError(
            f"{login.uri!r} is not a Neo4j URI. Give the server's Bolt address, such as bolt://localhost:7687 or"
            " neo4j+s://ID.databases.neo4j.io. An http:// address is that of its Browser."
        )
        if login.uri.partition("://")[0].lower() not in _SCHEMES:
            raise not_a_uri
        self.login = login
        self.commits = 0  # those of `write` that changed something; see commits.py
        self._counting = threading.Lock()
        try:
            self.driver = neo4j.GraphDatabase.driver(
                login.uri,
                auth=None if login.password is None else (login.username, login.password),
                connection_timeout=15,
                initial_retry_delay=0.1,
                liveness_check_timeout=IDLE_SECONDS,
                max_transaction_retry_time=5,
                notifications_min_severity="OFF",
                telemetry_disabled=True,
            )
        except (exceptions.ConfigurationError, ValueError) as error:
            raise not_a_uri from error
        try:
            self._check_version()
        except BaseException:
            self.close()
            raise

    def _check_version(self) -> None:
        with self.translated():
            agent = self.driver.get_server_info().agent
        if tuple(map(int, re.findall(r"\d+", agent.partition("/")[2])[:2])) < OLDEST:
            raise ServerError(
                f"The server at {self.login.uri} is {agent}, and Neo4j {OLDEST[0]}.{OLDEST[1]} or later is needed."
                " Upgrade it, or leave out `uri=` to use the workspace's own."
            )

    def close(self) -> None:
        self.driver.close()

    def session(self, write: bool = False) -> neo4j.Session:
        return self.driver.session(
            database=self.login.database,
            default_access_mode=neo4j.WRITE_ACCESS if write else neo4j.READ_ACCESS,
            bookmark_manager=self.driver.execute_query_bookmark_manager,  # a cluster's readers then see our writes
        )

    def records(self, query: str, /, **parameters: Any) -> Iterator[neo4j.Record]:
        """The records of a read, as they arrive."""
        with self.translated(), self.session() as session:
            yield from session.run(query, parameters)

    def read(self, query: str, /, **parameters: Any) -> list[neo4j.Record]:
        return list(self.records(query, **parameters))

    def write(self, *statements: Statement) -> None:
        """Run queries with their parameters in one transaction, which the driver tries again after a passing fault."""

        def work(transaction: neo4j.ManagedTransaction) -> bool:
            try:
                done = [transaction.run(query, dict(parameters)).consume() for query, parameters in statements]
            except exceptions.Neo4jError as error:
                if _is_memory(error):  # the same transaction would only fail again
                    raise self._ours(error) from error
                raise
            return any(summary.counters.contains_updates for summary in done)

        before = self.last_transaction()
        with self.translated(), self.session(write=True) as session:
            # Setting the value that a property has is reported as an update, but some releases commit nothing.
            if session.execute_write(work) and _bookmark(session) != before:
                self.count_commits(1)

    def count_commits(self, number: int) -> None:
        with self._counting:
            self.commits += number

    def last_transaction(self) -> str | None:
        """A bookmark, which names the database and its last commit by any client. Later reads see that commit."""
        with self.translated(), self.session() as session:
            session.run("MATCH (c:Corpus) RETURN count(c)").consume()
            return _bookmark(session)

    @contextmanager
    def translated(self) -> Iterator[None]:
        try:
            yield
        except (exceptions.Neo4jError, exceptions.DriverError) as error:
            raise self._ours(error) from error

    def _ours(self, error: Exception) -> MuncodaError:
        where = f"Neo4j at {self.login.uri}"
        if not isinstance(error, exceptions.Neo4jError):
            return ServerError(
                f"{where} cannot be reached, or dropped the connection: {str(error).splitlines()[0]}"
                " Check that it runs and that the address is right, and run the command again."
            )
        code, message = error.code or "", (error.message or "").strip()
        if isinstance(error, exceptions.AuthError) or code.endswith(("RateLimit", "CredentialsExpired")):
            return ServerError(
                f"{where} refused the user {self.login.username!r} with that password. {message.splitlines()[0]}"
                " Set NEO4J_USERNAME and NEO4J_PASSWORD."
            )
        if _is_memory(error):
            return MemoryShortage(
                f"{where} is short of memory: {message.splitlines()[0]}"
                " Raise its server.memory.heap.max_size, or ask for less, and run the command again."
            )
        if code.endswith("DatabaseNotFound"):
            return ServerError(f"{where} has no database {self.login.database!r}. Set NEO4J_DATABASE to one it has.")
        if code.endswith("AccessMode"):
            return QueryError("Queries are read-only, and this one would change the graph. Add `write=True`.")
        if "ReadOnly" in code or code.endswith(("Forbidden", "NotALeader")) or "read-only" in message:
            return ServerError(f"{where} is read-only for this user: {message} Use a database that you may write to.")
        if "too large to index" in message:
            return LimitError(
                f"{where} cannot index a value of over 8,000 bytes, such as a very long name. Shorten it."
            )
        if isinstance(error, exceptions.ClientError) and ".Transaction." not in code:
            return QueryError(message)
        if ".Statement." in code and "space" not in message:
            return QueryError(f"{where} could not carry out a query: {message}")
        return ServerError(
            f"{where} failed: {message} Check that its disk has room and that it runs, and run the command again."
        )


def _bookmark(session: neo4j.Session) -> str | None:
    return " ".join(sorted(session.last_bookmarks().raw_values)) or None


def _is_memory(error: exceptions.Neo4jError) -> bool:
    return "Memory" in (error.code or "")
