"""How often the results came back when each document's sentences were resampled."""

from typing import NamedTuple

from muncoda.layers import Floats


class Support(NamedTuple):
    """Each is from 0 to 1, and NaN for a document that is not in the tree."""

    merges: Floats  # by row of the tree's linkage
    cluster: Floats  # by document, that of its cluster
    neighbor: Floats  # by document, that of its nearest neighbour
