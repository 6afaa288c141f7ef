"""What stands between the spaces of a text, each distinct piece under a number."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from itertools import count

import numpy as np

from muncoda.data.layers import Integers

KERNEL_BYTES = 1_000_000  # a shorter text does not repay loading Numba
_FIRST_ROOM = 2**17  # distinct pieces


def numbered_pieces(texts: Iterable[str]) -> tuple[list[str], Integers]:
    """The distinct pieces in the order in which they first come, and the number of each piece of the texts."""
    data = bytearray()
    for text in texts:
        data += text.encode("utf-8", "surrogatepass")
        data += b" "
    if len(data) < KERNEL_BYTES:
        known: dict[str, int] = defaultdict(count().__next__)
        numbers = np.fromiter(map(known.__getitem__, _pieces(data)), np.int32)
        return list(known), numbers

    from muncoda.analytics.kernels.pieces import number_pieces

    codes, room = np.frombuffer(data, np.uint8), _FIRST_ROOM
    numbers, distinct = np.empty(len(codes) // 2, np.int32), np.empty_like(codes)  # only what is filled takes memory
    while True:
        starts = np.zeros(room + 1, np.int64)
        if (size := number_pieces(codes, numbers, np.zeros(2 * room, np.int32), distinct, starts)) >= 0:
            return _pieces(distinct[: starts.max()].tobytes()), numbers[:size]
        room *= 4


def _pieces(data: bytes | bytearray) -> list[str]:
    return list(filter(None, data.decode("utf-8", "surrogatepass").split(" ")))
