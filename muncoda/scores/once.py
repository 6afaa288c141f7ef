"""Results that are computed once for a network, whichever thread asks first."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from functools import update_wrapper
from typing import Concatenate, Generic, ParamSpec, Protocol, TypeVar

from muncoda.runtime.results import Results as Results


class HasResults(Protocol):
    results: Results


Owner = TypeVar("Owner", bound=HasResults)
Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


class once(Generic[Owner, Arguments, Result]):
    """Decorates a function of a multiplex and of hashable arguments, so that the multiplex keeps its result.

    The result must not depend on `settings.clusters`, which a network can change, unless that is an argument.
    A workspace keeps it on disk too, if it is made of arrays, plain values, dataclasses and named tuples.
    """

    _is_shelved = True

    def __init__(self, function: Callable[Concatenate[Owner, Arguments], Result]) -> None:
        self._function = function
        self._name = f"{function.__module__}.{function.__qualname__}"
        update_wrapper(self, function)

    def __call__(self, owner: Owner, /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        key = self.key(*args, **kwargs)
        return owner.results.get(key, lambda: self._function(owner, *args, **kwargs), self._is_shelved)

    def remember(self, result: Result, owner: Owner, /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> None:
        """Take a result that is there already, such as a score that the graph stores."""
        owner.results.put(self.key(*args, **kwargs), result, self._is_shelved)

    def key(self, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Hashable:
        """What the result is filed under."""
        return (self._name, *args, *sorted(kwargs.items()))


class once_in_memory(once[Owner, Arguments, Result]):
    """As `once`, for results that are too many and too cheap to be worth a file each."""

    _is_shelved = False
