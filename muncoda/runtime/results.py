"""Results that are computed once, whichever thread asks first, and that a workspace also keeps on its disk."""

from __future__ import annotations

import threading
from collections import defaultdict
from collections.abc import Callable, Container, Hashable
from contextlib import suppress
from typing import Any, Protocol, TypeVar

from muncoda.runtime.memory import giving_back

Result = TypeVar("Result")


class Shelf(Protocol):
    """Where results outlast the program."""

    def take(self, key: Hashable) -> Any:
        """Raises KeyError for a result that is not there."""

    def put(self, key: Hashable, result: Any) -> None: ...


class Results:
    """What has been computed, by function and arguments."""

    def __init__(self, known: dict[Hashable, Any] | None = None) -> None:
        self.known = {} if known is None else known
        self.shelf: Shelf | None = None
        self._adds_to_shelf = True
        self._unshelved: set[Hashable] = set()
        self._locks: dict[Hashable, threading.RLock] = defaultdict(threading.RLock)

    def __reduce__(self) -> tuple[Any, ...]:
        return Results, (self.known,)

    def get(self, key: Hashable, compute: Callable[[], Result], shelved: bool = True) -> Result:
        if not shelved:
            self._unshelved.add(key)
        with self._locks[key]:
            if key not in self.known and shelved and self.shelf is not None:
                with suppress(KeyError):
                    self.known[key] = self.shelf.take(key)
            if key not in self.known:
                self.put(key, giving_back(compute))
        return self.known[key]

    def put(self, key: Hashable, result: Any, shelved: bool = True) -> None:
        if not shelved:
            self._unshelved.add(key)
        self.known[key] = result
        if self.shelf is not None and self._adds_to_shelf and key not in self._unshelved:
            self.shelf.put(key, result)

    def shelve_known(self, but: Container[Hashable]) -> None:
        """Put what was computed before there was a shelf on it."""
        for key, result in dict(self.known).items():
            if key not in but:
                self.put(key, result)

    def branch(self) -> Results:
        """For a variant of the network: it has these results, and what it computes stays its own."""
        branch = Results(dict(self.known))
        branch.shelf, branch._adds_to_shelf = self.shelf, False
        return branch
