"""The themes that two documents both dwell on."""

from __future__ import annotations

import numpy as np

from muncoda.data.layers import Floats, Integers
from muncoda.scores.multiplex import Multiplex
from muncoda.scores.theme_likeness import theme_likeness
from muncoda.scores.theme_rates import theme_rates
from muncoda.scores.themes import themes


def shared_themes(multiplex: Multiplex, first: int, second: int) -> tuple[Integers, Floats]:
    """The themes that both have sentences on, the best reason first; and what each adds to the measure `themes`.

    A good reason is a clear theme to which both give more room than is usual, in more than a passing mention.
    """
    found, rates = themes(multiplex), theme_rates(multiplex)
    both = [first, second]
    likeness = theme_likeness(multiplex, first, second)
    adds = np.where(likeness.stressed, likeness.by_theme, 0)
    unusual = np.log1p(rates[both].min(axis=0) / np.maximum(rates.mean(axis=0), 1e-9))
    merit = unusual * np.log1p(found.counts[both].min(axis=0)) * found.clarity
    if adds.any():
        merit *= np.sqrt(adds / adds.max()) + 0.1
    order = np.argsort(-merit, kind="stable")[: np.count_nonzero(merit)]
    return order, adds[order]
