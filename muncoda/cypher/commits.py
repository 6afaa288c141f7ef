"""Whether another client has committed while we wrote. Neo4j numbers its transactions, and we count our own.

A label, relationship type or property key that is new to a database is a transaction of its own, and one query may
make several in one. So we make ours beforehand, singly. A commit that cannot be accounted for passes for another's.
"""

from __future__ import annotations

import base64
import re
from collections.abc import Iterable
from contextlib import suppress

from muncoda.cypher.connection import Connection
from muncoda.cypher.schema import LAYER, NODES, OWN, RELATIONSHIPS
from muncoda.cypher.state import STATE_PROPERTIES
from muncoda.errors import QueryError, ServerError

_KINDS = (*NODES, *RELATIONSHIPS)
_LABELS = ("Corpus", "ThemeEdit", *(kind.name for kind in NODES))
_TYPES = ("VERDICT", *(kind.name for kind in RELATIONSHIPS if kind is not LAYER))
_KEYS = (
    OWN,
    "accepted",
    *STATE_PROPERTIES.values(),
    *(key for kind in _KINDS for key in (kind.key, *kind.properties) if key),
)

# In PackStream: a list of one database, its 16 bytes of id, an integer in one of four sizes, and an empty list.
_BOOKMARK = re.compile(rb"\x91\xcc\x10.{16}(?:([\x00-\x7f])|\xc9(.{2})|\xca(.{4})|\xcb(.{8}))\x90", re.DOTALL)


class Watch:
    """From now on."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._before = self._by_others()

    def is_alone(self, connection: Connection) -> bool:
        """Whether it is certain that all commits so far were this connection's."""
        return connection is self._connection and self._before is not None and self._before == self._by_others()

    def _by_others(self) -> int | None:
        number = _number_in(self._connection.last_transaction() or "")
        return None if number is None else number - self._connection.commits


def _number_in(bookmark: str) -> int | None:
    """The id of its transaction, or None for a bookmark of another form. SHOW DATABASE gives none in Community."""
    with suppress(ValueError):
        if found := _BOOKMARK.fullmatch(base64.b64decode(bookmark.removeprefix("FB:"), validate=True)):
            return int.from_bytes(found[found.lastindex or 0], signed=True)
    return None


def make_names(connection: Connection, layers: Iterable[str] = (), columns: Iterable[str] = ()) -> None:
    """Make the names that our writes may use, with those of these layers and metadata columns.

    A node's relationships are kept in a chain of their types, the earliest made first. So the types that all words
    have come first, and the layers in reverse: each is then near the head while it is written.
    """
    wanted = {
        ("labels", "createLabel"): _LABELS,
        ("relationshipTypes", "createRelationshipType"): (*_TYPES, *reversed(list(layers))),
        ("propertyKeys", "createProperty"): (*_KEYS, *columns),
    }
    with suppress(QueryError, ServerError):  # a user without these rights only loses time
        present = connection.read("CALL db.stats.retrieve('TOKENS') YIELD data RETURN data")[0][0]
        for (section, procedure), names in wanted.items():
            known = set(present[section])
            if missing := [name for name in dict.fromkeys(names) if name not in known]:
                connection.write((f"UNWIND $names AS name CALL db.{procedure}(name) FINISH", {"names": missing}))
                connection.count_commits(len(missing))
