"""How often the results came back when each document's sentences were resampled."""

from typing import NamedTuple

from muncoda.data.layers import Floats


class Support(NamedTuple):
    """Shares of the rounds, from 0 to 1. A document that is not in the tree has NaN."""

    merges: Floats  # by row of the tree's linkage
    cluster: Floats  # by document, that of its cluster
    neighbor: Floats  # by document, that of its nearest neighbour
