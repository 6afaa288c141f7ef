"""How long steps report themselves. Silent unless a front end is watching; warnings go to the `muncoda` logger."""

from __future__ import annotations

import logging
import threading
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING, TypeVar

from muncoda.runtime.parallel import check_wanted

if TYPE_CHECKING:
    from rich.progress import Progress

Item = TypeVar("Item")

log = logging.getLogger("muncoda")

_displays: list[Progress] = []
_turn = threading.RLock()


@contextmanager
def shown_on(display: Progress) -> Iterator[None]:
    """Draw the bars of every step inside this block. Between steps the screen is free for output."""
    _displays.append(display)
    try:
        yield
    finally:
        _displays.remove(display)
        display.stop()


@contextmanager
def paused() -> Iterator[None]:
    """Clear the bars, for a prompt."""
    with _turn:
        for display in _displays:
            display.stop()
        try:
            yield
        finally:
            for display in _displays:
                if display.tasks:
                    display.start()


@contextmanager
def step(description: str) -> Iterator[None]:
    """A bar without an end, for work that cannot be counted."""
    with closing(track([None], description)) as bar:
        next(bar)
        yield


def track(items: Iterable[Item], description: str, total: int | None = None) -> Generator[Item, None, None]:
    """The items, with a bar that advances as they are taken."""
    if not _displays:
        for item in items:
            check_wanted()
            yield item
        return
    display = _displays[-1]
    with _turn:
        task = display.add_task(description, total=total)
        display.start()
    try:
        for item in items:
            check_wanted()
            yield item
            display.advance(task)
    finally:
        with _turn:
            display.remove_task(task)
            if not display.tasks:
                display.stop()
