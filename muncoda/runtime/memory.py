"""How much memory there is, and giving back what is free."""

import ctypes
import sys
from contextlib import suppress
from pathlib import Path

_ARENA_MAX = -8  # an option of glibc's mallopt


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
    """After a step that freed many arrays. Linux's allocator would keep their memory, which no larger one can use."""
    _call_glibc("malloc_trim", 0)


def _call_glibc(name: str, *arguments: int) -> None:
    if sys.platform == "linux" and (function := getattr(ctypes.CDLL(None), name, None)):
        function(*arguments)
