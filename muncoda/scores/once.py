"""Results that are computed once for a network, whichever thread asks first."""

from __future__ import annotations

import threading
from collections import defaultdict
from collections.abc import Callable, Hashable
from functools import update_wrapper
from typing import Any, Concatenate, Generic, ParamSpec, Protocol, TypeVar


class Results:
    """What has been computed, by function and arguments."""

    def __init__(self, known: dict[Hashable, Any] | None = None) -> None:
        self.known = {} if known is None else known
        self._locks: dict[Hashable, threading.Lock] = defaultdict(threading.Lock)

    def __reduce__(self) -> tuple[Any, ...]:
        return Results, (self.known,)

    def get(self, key: Hashable, compute: Callable[[], Any]) -> Any:
        with self._locks[key]:
            if key not in self.known:
                self.known[key] = compute()
        return self.known[key]


class HasResults(Protocol):
    results: Results


Owner = TypeVar("Owner", bound=HasResults)
Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


class once(Generic[Owner, Arguments, Result]):
    """Decorates a function of a multiplex and of hashable arguments, so that the multiplex keeps its result.

    The result must not depend on `settings.clusters`, which a network can change, unless that is an argument.
    """

    def __init__(self, function: Callable[Concatenate[Owner, Arguments], Result]) -> None:
        self._function = function
        self._name = f"{function.__module__}.{function.__qualname__}"
        update_wrapper(self, function)

    def __call__(self, owner: Owner, /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        return owner.results.get(self._key(args, kwargs), lambda: self._function(owner, *args, **kwargs))

    def remember(self, result: Result, owner: Owner, /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> None:
        """Take a result that is there already, such as a score that the graph stores."""
        owner.results.known[self._key(args, kwargs)] = result

    def _key(self, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Hashable:
        return (self._name, *args, *sorted(kwargs.items()))
