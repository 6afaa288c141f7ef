"""One measured comparison."""

import time
from collections.abc import Callable
from typing import NamedTuple


class Row(NamedTuple):
    job: str
    ours: float  # seconds
    peer_name: str
    peer: float
    target: str


def best_of(function: Callable[[], object], repeats: int = 3) -> float:
    """The shortest wall time of a few calls, in seconds."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        function()
        times.append(time.perf_counter() - start)
    return min(times)
