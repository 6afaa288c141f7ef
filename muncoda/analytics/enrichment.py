"""Whether more documents of a group, or more late ones, have a pair than their lengths would explain."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from muncoda.data.layers import Floats, Integers
from muncoda.data.text import tally


class Chances(NamedTuple):
    """Document d has pair t with the probability table[level[t], d], if only its length matters."""

    holders: Integers  # by level: the number of documents with the pair
    level: Integers
    table: Floats


def chances_by_length(holders: Integers, lengths: Floats) -> Chances:
    """1 - exp(-rate x length), at the rate for which a pair is expected in as many documents as have it.

    Every length is above 0, and no pair is in none of the documents or in all.
    """
    occurs = tally(holders, len(lengths)) > 0
    counts, level = np.flatnonzero(occurs), (np.cumsum(occurs, dtype=np.int32) - 1)[holders]
    relative = lengths / lengths.mean()
    rates = counts / len(lengths)
    # Newton's method, from below on a concave function, rises steadily to the root.
    for _ in range(100):
        absent = np.exp(-np.outer(rates, relative))
        short = counts - len(lengths) + absent.sum(axis=1)
        if short.max(initial=0) < 1e-9:
            break
        rates += short / (absent @ relative)
    return Chances(counts, level, np.clip(1 - absent, 1e-12, 1 - 1e-12))


def enrichment(chances: Chances, members: np.ndarray, pairs: Integers, inside: Integers) -> tuple[Floats, Floats]:
    """For pairs that `inside` of a group's members have: the odds ratio against the rest, and the one-sided p-value.

    Fisher's exact test, whose null odds ratio is not 1 but what the members' greater length gives (never under 1).
    The odds ratio is divided by that, and has a half added to each cell.
    """
    levels, level = np.unique(chances.level[pairs], return_inverse=True)
    size, rest, holders = int(members.sum()), int((~members).sum()), chances.holders[levels]
    here = chances.table[np.ix_(levels, members)].sum(axis=1)
    there = np.clip(holders - here, 1e-12, rest - 1e-12)
    log_odds = np.maximum(np.log(here / (size - here)) - np.log(there / (rest - there)), 0)

    k = np.arange(size + 1)
    others = holders[:, None] - k
    possible = (others >= 0) & (others <= rest)
    log_mass = _log_choose(size, k) + _log_choose(rest, np.arange(rest + 1))[np.clip(others, 0, rest)]
    log_mass = np.where(possible, log_mass + log_odds[:, None] * k, -np.inf)
    tails = np.exp(log_mass - log_mass.max(axis=1, keepdims=True))[:, ::-1].cumsum(axis=1)[:, ::-1]
    outside = holders[level] - inside
    ratio = (inside + 0.5) * (rest - outside + 0.5) / ((size - inside + 0.5) * (outside + 0.5))
    return ratio / np.exp(log_odds[level]), tails[level, inside] / tails[level, 0]


def trend(chances: Chances, observed: Floats, times: Floats) -> tuple[Floats, Floats]:
    """For each pair: z of the Cochran-Armitage test over times, and its two-sided p.

    `observed` is the sum of the times of the documents that have it.
    The test is made with and without allowing for length, and the weaker result stands.
    """
    from scipy.special import ndtr

    even = np.broadcast_to((chances.holders / len(times))[:, None], chances.table.shape)
    scores = []
    for table in (chances.table, even):
        spread = table * (1 - table)
        variance = spread @ times**2 - (spread @ times) ** 2 / spread.sum(axis=1)
        scores.append((observed - (table @ times)[chances.level]) / np.sqrt(np.maximum(variance, 1e-9))[chances.level])
    z = np.clip(0, np.minimum(*scores), np.maximum(*scores))
    return z, 2 * ndtr(-np.abs(z))


def balanced_weights(favoured: np.ndarray) -> Floats:
    """Weights with mean 1 that give the favoured tests half of the error rate, if they are the fewer."""
    share = favoured.mean() if favoured.any() else 1
    return np.where(favoured, 0.5 / share, 0.5 / (1 - share)) if share < 0.5 else np.ones(len(favoured))


def false_discovery_rates(p: Floats, weights: Floats, tests: int, times: Integers | None = None) -> Floats:
    """Benjamini and Hochberg's q-values of p / weight, never under p. Tests that are not given count as p = 1.

    `times` says how many tests each p stands for.
    """
    values, which = np.unique(p / weights, return_inverse=True)
    ties = np.bincount(which, times)
    return np.clip(np.minimum.accumulate((values * tests / ties.cumsum())[::-1])[::-1][which], p, 1)


def _log_choose(n: int, k: Integers) -> Floats:
    from scipy.special import gammaln

    return gammaln(n + 1) - gammaln(k + 1) - gammaln(n - k + 1)
