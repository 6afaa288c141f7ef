"""How much memory there is, and giving back what is free."""

import ctypes
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

Result = TypeVar("Result")

_ARENA_MAX = -8  # an option of glibc's mallopt
_SMALL_BYTES = 2**30
_LONG_SECONDS = 0.25


def machine_memory() -> int:
    """Physical memory, or a container's limit, which psutil does not report."""
    import psutil

    sizes = [psutil.virtual_memory().total]
    for limit in ("memory.max", "memory/memory.limit_in_bytes"):
        with suppress(OSError, ValueError):
            sizes.append(int(Path("/sys/fs/cgroup", limit).read_bytes()))
    return min(sizes)


def process_memory() -> int:
    """What this process may take: the machine's memory, or less under `ulimit`."""
    if sys.platform == "win32":
        return machine_memory()
    import resource

    caps = [resource.getrlimit(kind)[0] for kind in (resource.RLIMIT_AS, resource.RLIMIT_DATA)]
    return min([machine_memory(), *(cap for cap in caps if cap != resource.RLIM_INFINITY)])


def share_one_heap() -> None:
    """Let every thread reuse what another has freed. It holds for the whole process, so it is not a library's to do."""
    _call_glibc("mallopt", _ARENA_MAX, 1)


def give_back() -> None:
    """After a step that freed many arrays. Linux's allocator would keep their memory, which no larger one can use.

    A small process keeps it, since taking it again costs time.
    """
    import psutil

    if psutil.Process().memory_info().rss > _SMALL_BYTES:
        _call_glibc("malloc_trim", 0)


def giving_back(step: Callable[[], Result]) -> Result:
    """Take a step, and `give_back` if it took long enough to have freed much."""
    start = time.monotonic()
    result = step()
    if time.monotonic() - start > _LONG_SECONDS:
        give_back()
    return result


def _call_glibc(name: str, *arguments: int) -> None:
    if sys.platform == "linux" and (function := getattr(ctypes.CDLL(None), name, None)):
        function(*arguments)
