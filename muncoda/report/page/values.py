"""Numbers, metadata and messages in the form that the page holds them."""

from __future__ import annotations

import datetime
import re
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from muncoda.data.corpus import Value
from muncoda.data.names import FOUND_CLUSTER, our_clusters
from muncoda.report.colours import PALETTE
from muncoda.scores.metadata import column_values
from muncoda.scores.multiplex import Multiplex

DECIMALS = 3  # of a score. It is rounded here, to what the page shows, and never again
Part = dict[str, Any]

_PROSE_LENGTH = 100  # a longer value is an abstract or a remark, and no label
_FOLDERS = re.compile(
    r"""(?:(?<![^\s'"(=;])(?:file:/*)?(?:/|[A-Za-z]:[\\/]|\\\\)|(?<=:)/)(?:[^\s\\/:;'"<>][^\\/:;"<>]*[\\/])+"""
)


def rounded(values: ArrayLike, decimals: int = DECIMALS) -> Any:
    """A number or nested lists of them, with None for NaN."""
    return np.ma.masked_invalid(np.round(np.asarray(values, float), decimals)).tolist()


def steps(ascending: ArrayLike) -> list[int]:
    """Ascending numbers as the first and the steps between them, which compress far better."""
    return np.diff(np.asarray(ascending, np.int64), prepend=0).tolist()


def split(values: np.ndarray, offsets: np.ndarray) -> list[list[Any]]:
    """The runs values[offsets[i]:offsets[i + 1]]."""
    listed = values.tolist()
    return [listed[start:stop] for start, stop in pairwise(offsets.tolist())]


def without_folders(text: str) -> str:
    """Text with each absolute path cut to its last part: a reference manager's export lists them, for one."""
    return _FOLDERS.sub("…/", text)


def shown_columns(multiplex: Multiplex, quotes: bool) -> list[str]:
    """The cluster and the metadata columns that label documents, as opposed to those that quote them."""

    def labels(column: str) -> bool:
        is_title = "title" in column.casefold()
        longest = max(len(str(value)) for value in column_values(multiplex, column))
        return quotes or not (is_title or longest > _PROSE_LENGTH)

    return [our_clusters(multiplex.columns), *filter(labels, multiplex.columns)]


def colouring(name: str, values: Sequence[Value | None]) -> Part:
    """The distinct values as `levels`, and each item's place among them as `codes`; -1 where it has none.

    Numbers and dates are `ordered` when they outnumber the palette.
    """
    distinct = {value for value in values if value is not None}
    measured = all(isinstance(value, int | float | datetime.date) for value in distinct)
    levels = sorted(distinct, key=lambda v: (v, "") if isinstance(v, int | float) else (np.inf, str(v)))
    places = {level: place for place, level in enumerate(levels)}
    return {
        "name": name,
        "levels": [without_folders(str(level)) for level in levels],
        "codes": [-1 if value is None else places[value] for value in values],
        "ordered": measured and name not in ("cluster", FOUND_CLUSTER) and len(levels) > len(PALETTE),
    }
