"""The themes that mark a group of documents, or their order in time. Each document counts once, by its rate."""

from __future__ import annotations

import numpy as np

from muncoda.analytics.enrichment import false_discovery_rates
from muncoda.analytics.rank_tests import rank_association, rank_associations
from muncoda.answers.shared.contrasts import LEVEL
from muncoda.answers.shared.frames import Row
from muncoda.answers.shared.theme_evidence import evidence_for, named_theme
from muncoda.data.layers import Floats, Integers
from muncoda.scores.multiplex import Multiplex
from muncoda.scores.theme_rates import theme_rates

_UNSURE_ROWS = 3  # shown of a list in which nothing passes the correction


def group_themes(
    multiplex: Multiplex, documents: Integers, labels: Integers, limit: int | None
) -> dict[int, list[Row]]:
    """For each group of two or more, the themes to which its members give more room than the other documents do."""
    rates = theme_rates(multiplex)[documents]
    groups = np.flatnonzero(np.bincount(labels) > 1).tolist()
    tests = rank_associations(rates, ((labels == group).astype(float) for group in groups))
    q_values = _corrected(np.concatenate([p for _, p in tests])).reshape(len(groups), -1)
    found: dict[int, list[Row]] = {}
    used: set[int] = set()
    for group, (z, p), q in zip(groups, tests, q_values, strict=True):
        members = labels == group
        holders = np.count_nonzero(rates[members], axis=0)
        rate, rest_rate = rates[members].mean(axis=0), rates[~members].mean(axis=0)
        found[group] = [
            named_theme(multiplex, theme)
            | {"documents": holders[theme], "rate": rate[theme], "rest_rate": rest_rate[theme]}
            | {"p": p[theme], "q": q[theme]}
            | evidence_for(multiplex, theme, documents[members], used)
            for theme in _clearest((z > 0) & (holders > 1) & (rate > rest_rate), p, q, limit)
        ]
    return found


def trending_themes(multiplex: Multiplex, documents: Integers, times: Floats, limit: int | None) -> list[Row]:
    """The themes that gain room as time goes on, and then those that lose it. The later half has times above 0."""
    rates, late = theme_rates(multiplex)[documents], times > 0
    z, p = rank_association(rates, times)
    q = _corrected(p)
    early_rate, late_rate = rates[~late].mean(axis=0), rates[late].mean(axis=0)
    directions = (
        ("rising", (z > 0) & (late_rate > early_rate), late),
        ("falling", (z < 0) & (late_rate < early_rate), ~late),
    )
    used: set[int] = set()
    return [
        named_theme(multiplex, theme)
        | {"change": change, "early_rate": early_rate[theme], "late_rate": late_rate[theme]}
        | {"p": p[theme], "q": q[theme]}
        | evidence_for(multiplex, theme, documents[half], used)
        for change, wanted, half in directions
        for theme in _clearest(wanted, p, q, limit)
    ]


def _corrected(p: Floats) -> Floats:
    return false_discovery_rates(p, np.ones(len(p)), len(p))


def _clearest(wanted: np.ndarray, p: Floats, q: Floats, limit: int | None) -> list[int]:
    """By p. Under a limit, those that pass the correction stand alone, or else a few that do not."""
    order = [theme for theme in np.argsort(p, kind="stable").tolist() if wanted[theme]]
    if limit is None:
        return order
    return ([theme for theme in order if q[theme] <= LEVEL] or order[:_UNSURE_ROWS])[:limit]
