"""Erasing removed text by rebuilding the store: Neo4j only marks a deleted record as free, and logs every write."""

from __future__ import annotations

from contextlib import closing

from muncoda.cypher import copying
from muncoda.cypher.connection import Connection, Login
from muncoda.cypher.state import whole_state
from muncoda.errors import ServerError, SettingsError
from muncoda.server import Address
from muncoda.study.database import Database, local_server

ON_ANOTHER_SERVER = "fill an empty database with `muncoda copy URI`, and delete the old one with its logs and backups"


def check_own(database: Database) -> None:
    if database.login is not None:
        raise SettingsError(f"Only the workspace's own Neo4j can be purged. On a server of yours, {ON_ANOTHER_SERVER}.")


def purge(database: Database) -> None:
    check_own(database)
    whole_state(database.connect())
    database.close()
    local_server(database.folder).rebuild(_fill)


def _fill(old: Address, new: Address) -> None:
    with closing(Connection(Login(**vars(old)))) as source, closing(Connection(Login(**vars(new)))) as target:
        copying.copy_graph(source, target, "muncoda purge")
        copying.copy_schema(source, target)
        if copying.size(target) != copying.size(source):
            raise ServerError("The new store came out different from the old one, which stays. Run the command again.")
