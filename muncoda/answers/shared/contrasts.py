"""The pairs that mark a group of documents, or their order in time. Documents are counted, never uses."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from muncoda.analytics.enrichment import (
    Chances,
    balanced_weights,
    chances_by_length,
    enrichment,
    false_discovery_rates,
    trend,
)
from muncoda.analytics.themes.runs import numbered
from muncoda.answers.shared.frames import Row
from muncoda.answers.shared.terms import terms_of
from muncoda.data.layers import Floats, Integers
from muncoda.data.text import run_sums, tally
from muncoda.scores.multiplex import Multiplex

LEVEL = 0.05
TREND_DOCUMENTS = 5  # that have the pair, and that lack it: with fewer, z is far from normal


class Presence(NamedTuple):
    """The pairs that can be tested: those that several of the documents have, and not all."""

    pairs: list[Integers]  # by document: all that it has
    is_tested: np.ndarray  # by pair
    place: Integers  # by pair: its place among those that can be tested, or -1
    terms: Integers  # from here on, by that place
    holders: Integers
    chances: Chances
    phrase: np.ndarray


class _Tests(NamedTuple):
    """A group's tests. Millions of pairs are of a few kinds, by how many documents have them inside it and in all."""

    pairs: Integers  # those that several members have, by their `Presence.place`
    kind: Integers  # of each of them
    example: Integers  # from here on by kind: one of its pairs
    inside: Integers
    ratio: Floats
    p: Floats


def presence_in(multiplex: Multiplex, documents: Integers) -> Presence:
    counts, holders = multiplex.counts, multiplex.counts.documents
    own = [counts.of(document)[0] for document in documents]
    if len(documents) < len(multiplex.names):
        holders = np.zeros_like(holders)
        for held in own:
            np.add.at(holders, held, holders.dtype.type(1))
    is_tested = (holders >= (2 if len(documents) < 20 else 3)) & (holders < len(documents))
    pairs = np.flatnonzero(is_tested)
    place = np.full(len(holders), -1, np.int32)
    place[pairs] = np.arange(len(pairs))
    lengths = run_sums(counts.matrix.data, counts.matrix.indptr)[documents]
    chances = chances_by_length(holders[pairs], lengths.astype(float))
    terms = pairs + len(multiplex.text.vocabulary)
    return Presence(own, is_tested, place, terms, holders[pairs], chances, terms_of(multiplex).is_phrase(terms))


def group_pairs(multiplex: Multiplex, presence: Presence, labels: Integers, limit: int | None) -> dict[int, list[Row]]:
    """For each group of two or more, the pairs that more of its members have than expected."""
    sizes = np.bincount(labels)
    weights = balanced_weights(presence.phrase)
    tests = {group: _group_tests(presence, labels == group) for group in np.flatnonzero(sizes > 1).tolist()}
    rates = false_discovery_rates(
        np.concatenate([own.p for own in tests.values()]),
        weights[np.concatenate([own.example for own in tests.values()])],
        len(tests) * len(presence.terms),
        np.concatenate([tally(own.kind, len(own.p)) for own in tests.values()]),
    )
    each = np.split(rates, np.cumsum([len(own.p) for own in tests.values()])[:-1])

    found: dict[int, list[Row]] = {}
    for (group, (pairs, kind, example, inside, ratio, p)), q in zip(tests.items(), each, strict=True):
        size, rest = sizes[group], len(labels) - sizes[group]
        share, rest_share = inside / size, (presence.holders[example] - inside) / rest
        wanted = (ratio > 1) & (share > rest_share)
        shown = np.flatnonzero(_shown(wanted, q, limit)[kind])
        chosen = shown[_clearest(multiplex, presence.terms[pairs[shown]], p[kind[shown]], limit)]
        found[group] = [
            terms_of(multiplex).columns(presence.terms[pair])
            | {"documents": inside[at], "share": share[at], "rest_share": rest_share[at], "odds_ratio": ratio[at]}
            | {"p": p[at], "q": q[at]}
            for pair, at in zip(pairs[chosen], kind[chosen], strict=True)
        ]
    return found


def _group_tests(presence: Presence, members: np.ndarray) -> _Tests:
    holders = np.zeros(len(presence.place), np.min_scalar_type(members.sum()))  # narrow, since each group scans it
    for member in np.flatnonzero(members).tolist():
        np.add.at(holders, presence.pairs[member], holders.dtype.type(1))
    several = np.flatnonzero((holders > 1) & presence.is_tested)
    pairs, inside = presence.place[several], holders[several]
    kind = numbered(presence.chances.level[pairs], inside, presence.phrase[pairs])
    one = np.empty(kind.max(initial=-1) + 1, int)
    one[kind] = np.arange(len(kind))
    ratio, p = enrichment(presence.chances, members, pairs[one], inside[one].astype(int))
    return _Tests(pairs, kind.astype(np.int32), pairs[one], inside[one].astype(np.int32), ratio, p)


def trending_pairs(
    multiplex: Multiplex, presence: Presence, times: Floats, late: np.ndarray, limit: int | None, rising: bool
) -> list[Row]:
    """The pairs that ever more documents have, or ever fewer."""
    observed, in_late = np.zeros(len(presence.place)), np.zeros(len(presence.place), np.int32)
    for document, time in enumerate(times):
        pairs = presence.pairs[document]
        np.add.at(observed, pairs, time)
        if late[document]:
            np.add.at(in_late, pairs, np.int32(1))
    observed, in_late = observed[presence.is_tested], in_late[presence.is_tested]
    z, p = trend(presence.chances, observed, times)
    tested = np.minimum(presence.holders, len(times) - presence.holders) >= TREND_DOCUMENTS
    q = np.ones(len(p))
    q[tested] = false_discovery_rates(p[tested], balanced_weights(presence.phrase[tested]), int(tested.sum()))
    early_share, late_share = (presence.holders - in_late) / (~late).sum(), in_late / late.sum()
    shown = np.flatnonzero(_shown(tested & (z > 0 if rising else z < 0), q, limit))
    return [
        {**terms_of(multiplex).columns(presence.terms[at]), "documents": presence.holders[at]}
        | {"early_share": early_share[at], "late_share": late_share[at], "p": p[at], "q": q[at]}
        for at in shown[_clearest(multiplex, presence.terms[shown], p[shown], limit)]
    ]


def _shown(wanted: np.ndarray, q: Floats, limit: int | None) -> np.ndarray:
    """Under a limit, those that pass the correction stand alone, if there are any."""
    passing = wanted & (q <= LEVEL)
    return passing if limit is not None and passing.any() else wanted


def _clearest(multiplex: Multiplex, own: Integers, p: Floats, limit: int | None) -> Integers:
    """Places among these terms of those to show, by p."""
    terms = terms_of(multiplex)
    chosen = np.array(terms.varied(own, -np.log(np.maximum(p, 1e-300)) * terms.appeal[own], limit), int)
    return chosen[np.argsort(p[chosen], kind="stable")]
