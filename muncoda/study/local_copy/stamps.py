"""What a copy is keyed by: the graph's last transaction, and the code that computed from it."""

from __future__ import annotations

import os
import zlib
from functools import cache
from pathlib import Path

import numpy as np
import scipy

from muncoda import version
from muncoda.cypher.state import read_state
from muncoda.runtime.folders import SERVER
from muncoda.study.database import Database
from muncoda.study.local_copy.pieces import fingerprint

_LOGS = "data/transactions/neo4j"
_END_BYTES = 4096
_ZEROS = bytes(64)


def graph_stamp(database: Database) -> str | None:
    """Changes with every commit, by any client, and differs from store to store. None when it cannot be told."""
    if database.login is None:
        return _log_stamp(database.folder / SERVER / _LOGS)
    connection = database.connect()
    transaction = connection.last_transaction()
    return transaction and fingerprint([transaction, repr(read_state(connection))])


def _log_stamp(folder: Path) -> str | None:
    """Neo4j appends a transaction to its newest log before it commits, so this holds whether or not it runs.

    The log's head has the store's id, and each transaction ends in a checksum that follows from the one before.
    """
    try:
        newest = max(folder.glob("neostore.transaction.db.*"), key=lambda path: int(path.suffix[1:]))
        with newest.open("rb") as log:
            head, size = log.read(_END_BYTES), log.seek(0, os.SEEK_END)
            log.seek(max(0, size - _END_BYTES))
            tail = log.read()
        if tail.endswith(_ZEROS):  # a server with other settings makes its logs at their full size
            tail = newest.read_bytes()
    except (OSError, ValueError):
        return None
    return fingerprint([newest.name, size, np.frombuffer(head + tail, np.uint8)])


@cache
def code_stamp() -> str:
    """Differs from release to release, and after an edit of the source."""
    checksum = 0
    for folder, folders, names in os.walk(Path(version.__file__).parent):
        folders[:] = sorted(name for name in folders if name != "__pycache__")
        for name in sorted(names):
            checksum = zlib.crc32(Path(folder, name).read_bytes(), checksum)
    return f"{version.__version__} {checksum:08x} {np.__version__} {scipy.__version__}"
