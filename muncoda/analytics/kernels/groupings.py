"""Sums of squared distances within groups, for many groupings."""

from numba import njit

from muncoda.data.layers import Floats, Integers


@njit(nogil=True, cache=True)
def within_sums(squares: Floats, members: Integers, sizes: Integers, sums: Floats) -> None:
    """Add each group's sum over its pairs, divided by its size. A row of `members` lists one group after another."""
    for grouping in range(len(members)):
        start = 0
        for size in sizes:
            group = members[grouping, start : start + size]
            total = 0.0
            for at in range(size):
                row = squares[group[at]]
                for other in group[:at]:
                    total += row[other]
            sums[grouping] += total / size
            start += size
