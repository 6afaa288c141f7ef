"""The pairs that mark a group of documents, or their order in time. Documents are counted, never uses."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from scipy import sparse

from muncoda.analytics.enrichment import (
    Chances,
    balanced_weights,
    chances_by_length,
    enrichment,
    false_discovery_rates,
    trend,
)
from muncoda.answers.shared.frames import Row
from muncoda.answers.shared.terms import row_of, terms_of
from muncoda.data.layers import Floats, Integers
from muncoda.scores.multiplex import Multiplex

LEVEL = 0.05
TREND_DOCUMENTS = 5  # that have the pair, and that lack it: with fewer, z is far from normal


class Presence(NamedTuple):
    """The pairs that can be tested: those that several of the documents have, and not all."""

    has: sparse.csr_array  # documents by those pairs, 0 or 1
    terms: Integers
    holders: Integers
    chances: Chances
    phrase: np.ndarray


def presence_in(multiplex: Multiplex, documents: Integers) -> Presence:
    own = multiplex.counts.matrix[documents] if len(documents) < len(multiplex.names) else multiplex.counts.matrix
    holders = np.bincount(own.indices)
    pairs = np.flatnonzero((holders >= (2 if len(documents) < 20 else 3)) & (holders < len(documents)))
    has = own[:, pairs]
    has.data[:] = 1
    chances = chances_by_length(holders[pairs], own.sum(axis=1).astype(float))
    terms = pairs + len(multiplex.text.vocabulary)
    return Presence(has, terms, holders[pairs], chances, terms_of(multiplex).is_phrase(terms))


def group_pairs(multiplex: Multiplex, presence: Presence, labels: Integers, limit: int | None) -> dict[int, list[Row]]:
    """For each group of two or more, the pairs that more of its members have than expected."""
    sizes = np.bincount(labels)
    belongs = sparse.csr_array((np.ones(len(labels), np.int32), (labels, np.arange(len(labels)))))
    counted = belongs @ presence.has
    tested = {}
    for group in np.flatnonzero(sizes > 1).tolist():
        pairs, inside = row_of(counted, group)
        several = np.flatnonzero(inside > 1)
        several = several[np.argsort(pairs[several])]
        pairs, inside = pairs[several], inside[several]
        tested[group] = (pairs, inside, *enrichment(presence.chances, labels == group, pairs, inside))
    every = [p for *_, p in tested.values()]
    weights = balanced_weights(presence.phrase)[np.concatenate([pairs for pairs, *_ in tested.values()])]
    rates = false_discovery_rates(np.concatenate(every), weights, len(tested) * len(presence.terms))
    each = np.split(rates, np.cumsum([len(p) for p in every])[:-1])

    found: dict[int, list[Row]] = {}
    for (group, (pairs, inside, ratio, p)), q in zip(tested.items(), each, strict=True):
        size, rest = sizes[group], len(labels) - sizes[group]
        share, rest_share = inside / size, (presence.holders[pairs] - inside) / rest
        found[group] = [
            terms_of(multiplex).columns(presence.terms[pairs[at]])
            | {"documents": inside[at], "share": share[at], "rest_share": rest_share[at], "odds_ratio": ratio[at]}
            | {"p": p[at], "q": q[at]}
            for at in _clearest(multiplex, presence.terms[pairs], (ratio > 1) & (share > rest_share), p, q, limit)
        ]
    return found


def trending_pairs(
    multiplex: Multiplex, presence: Presence, times: Floats, late: np.ndarray, limit: int | None, rising: bool
) -> list[Row]:
    """The pairs that ever more documents have, or ever fewer."""
    z, p = trend(presence.chances, presence.has, times)
    tested = np.minimum(presence.holders, len(times) - presence.holders) >= TREND_DOCUMENTS
    q = np.ones(len(p))
    q[tested] = false_discovery_rates(p[tested], balanced_weights(presence.phrase[tested]), int(tested.sum()))
    in_late = presence.has.T @ late.astype(np.int32)
    early_share, late_share = (presence.holders - in_late) / (~late).sum(), in_late / late.sum()
    return [
        {**terms_of(multiplex).columns(presence.terms[at]), "documents": presence.holders[at]}
        | {"early_share": early_share[at], "late_share": late_share[at], "p": p[at], "q": q[at]}
        for at in _clearest(multiplex, presence.terms, tested & (z > 0 if rising else z < 0), p, q, limit)
    ]


def _clearest(
    multiplex: Multiplex, own: Integers, wanted: np.ndarray, p: Floats, q: Floats, limit: int | None
) -> Integers:
    """Places of the pairs to show, by p. Those that pass the correction stand alone, if there are any."""
    terms, passing = terms_of(multiplex), wanted & (q <= LEVEL)
    places = np.flatnonzero(passing if limit is not None and passing.any() else wanted)
    merit = -np.log(np.maximum(p[places], 1e-300)) * terms.appeal[own[places]]
    chosen = places[terms.varied(own[places], merit, limit)]
    return chosen[np.argsort(p[chosen], kind="stable")]
