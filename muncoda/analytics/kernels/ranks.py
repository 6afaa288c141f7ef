"""Rank correlations from the table that crosses two layers' levels, which is small where values often tie."""

import math

import numpy as np
from numba import njit

from muncoda.data.layers import Floats, Integers


@njit(nogil=True, cache=True)
def correlate_earlier(
    layer: int,
    offsets: Integers,
    words: Integers,
    levels: Integers,
    sizes: Integers,
    heights: Integers,
    own: Integers,
    table: Integers,
    margins: Integers,
    results: Floats,
) -> None:
    """Set results[0] to tau-b and results[1] to rho, between this layer and each earlier one.

    Layer d has heights[d] levels, of which level 0 is the value 0, and sizes[d, v] words at level v. `own` holds this
    layer's level of every word; `table` and `margins` are scratch space.
    """
    rows = heights[layer]
    in_row, in_column, above = margins[0], margins[1], margins[2]
    for other in range(layer):
        columns = heights[other]
        table[: rows * columns] = 0
        shared = 0
        for at in range(offsets[other], offsets[other + 1]):
            level = own[words[at]]
            shared += level >= 0
            table[max(level, 0) * columns + levels[at]] += 1
        total = offsets[layer + 1] - offsets[layer] + offsets[other + 1] - offsets[other] - shared
        in_row[:rows], in_column[:columns] = sizes[layer, :rows], sizes[other, :columns]
        in_row[0] += total - (offsets[layer + 1] - offsets[layer])
        in_column[0] += total - (offsets[other + 1] - offsets[other])

        # Ranks are doubled and centred, so that they are whole numbers.
        above[:columns] = 0
        agreement = products = lower_rows = 0
        for row in range(rows):
            cells = table[row * columns : (row + 1) * columns]
            cells[0] += in_row[row] - np.sum(cells)  # the words that the other layer lacks
            above_left = lower_columns = ranks = 0
            for column in range(columns):
                agreement += cells[column] * (2 * above_left + above[column] - lower_rows)
                ranks += cells[column] * (2 * lower_columns + in_column[column] - total)
                above_left += above[column]
                lower_columns += in_column[column]
                above[column] += cells[column]
            products += ranks * (2 * lower_rows + in_row[row] - total)
            lower_rows += in_row[row]

        row_pairs, row_squares = _spread(in_row[:rows], total)
        column_pairs, column_squares = _spread(in_column[:columns], total)
        if row_pairs > 0 and column_pairs > 0:
            results[0, other] = agreement / math.sqrt(row_pairs * column_pairs)
            results[1, other] = products / math.sqrt(row_squares * column_squares)
        else:
            results[:, other] = 1.0 if row_pairs == column_pairs else math.nan


@njit(nogil=True, cache=True)
def _spread(sizes: Integers, total: int) -> tuple[float, float]:
    """The number of pairs that do not tie, and the sum of squares of the doubled, centred ranks."""
    squares = cubes = 0
    for size in sizes:
        squares += size * size
        cubes += size * size * size
    return (total * total - squares) / 2, (total * total * total - cubes) / 3
