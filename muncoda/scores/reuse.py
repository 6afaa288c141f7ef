"""Shared text by pair of documents and by passage."""

from __future__ import annotations

import numpy as np

from muncoda.analytics.copies import Copies, group_copies
from muncoda.data.layers import Integers
from muncoda.loader.layers.shared_text import Shares, partner_counts
from muncoda.scores.multiplex import Multiplex
from muncoda.scores.once import once

STORED_PARTNERS = 10


@once
def listed_shares(multiplex: Multiplex) -> Shares:
    """The pairs that share a passage, the most borrowed words first. Document1 is the first by name.

    An exact duplicate is paired with its original alone. Among many documents, a template's copies are each paired
    with some of the others.
    """
    shared = multiplex.passages.shared_text
    duplicates = np.flatnonzero(shared.original != np.arange(len(shared.original)))
    return _ranked(shared.all_shares.turned(), _whole(multiplex, shared.original[duplicates], duplicates))


def stored_shares(multiplex: Multiplex) -> Shares:
    """The listed pairs, less those that share only a template and are among the first few of neither document."""
    shares = listed_shares(multiplex)
    ends = np.column_stack([shares.document1, shares.document2]).ravel()
    order = np.argsort(ends, kind="stable")
    ranks = np.empty(len(ends), int)
    ranks[order] = np.arange(len(ends)) - np.searchsorted(ends[order], ends[order])
    is_template = pair_kinds(multiplex, shares) == "template"
    return shares.take(~is_template | (ranks.reshape(-1, 2).min(axis=1) < STORED_PARTNERS))


def shares_of(multiplex: Multiplex, document: int, others: Integers) -> Shares:
    """The same for one document, as document1, and each of these others that shares a passage with it."""
    shared, others = multiplex.passages.shared_text, np.setdiff1d(others, [document])
    aligned = shared.shares(shared.matches_of(document, others))
    partners = others[np.isin(shared.original[others], aligned.document2)]
    aligned = aligned.take(np.searchsorted(aligned.document2, shared.original[partners]))
    aligned = aligned._replace(document1=np.full(len(partners), document), document2=partners)
    duplicates = others[shared.original[others] == shared.original[document]]
    return _ranked(aligned, _whole(multiplex, np.full(len(duplicates), document), duplicates))


def _whole(multiplex: Multiplex, first: Integers, second: Integers) -> Shares:
    """Exact duplicates share all their words, in one passage."""
    lengths = multiplex.passages.shared_text.lengths()[first] if len(first) else np.empty(0)
    words, ones = np.rint(lengths).astype(int), np.ones(len(first))
    return Shares(first, second, ones, ones, ones.astype(int), words, words)


def _ranked(*parts: Shares) -> Shares:
    shares = Shares(*map(np.concatenate, zip(*parts, strict=True)))
    return shares.take(np.lexsort((shares.document2, shares.document1, -shares.words, -shares.borrowed_words)))


def pair_kinds(multiplex: Multiplex, shares: Shares) -> np.ndarray:
    """By pair: duplicate, template or borrowed, by what most of its shared words are."""
    original = multiplex.passages.original
    same = original[shares.document1] == original[shares.document2]
    return np.select([same, 2 * shares.borrowed_words < shares.words], ["duplicate", "template"], "borrowed")


@once
def passage_copies(multiplex: Multiplex) -> Copies:
    shared = multiplex.passages.shared_text
    return group_copies(shared.matches, partner_counts(shared.matches, len(shared.holders)))
