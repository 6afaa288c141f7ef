"""How much memory there is."""

import sys
from contextlib import suppress
from pathlib import Path

import psutil


def machine_memory() -> int:
    """Physical memory, or a container's limit, which psutil does not report."""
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
