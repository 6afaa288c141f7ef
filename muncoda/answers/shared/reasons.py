"""The terms that two documents' direct likeness is made of."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from muncoda.analytics.rates import excess
from muncoda.answers.shared.absence import sizes
from muncoda.answers.shared.terms import row_of, terms_of
from muncoda.data.layers import Floats, Integers
from muncoda.scores.likeness import direct_likeness
from muncoda.scores.multiplex import Multiplex
from muncoda.scores.once import once

REASONS = 5
_PHRASE = 6  # a phrase adds little itself, but speaks for its two words too


def contributions(multiplex: Multiplex, first: int, second: int) -> tuple[Integers, Floats]:
    """Every term of both documents, ascending, and what it adds to their direct likeness."""
    terms, shares = [], []
    words, pairs = direct_likeness(multiplex, [first, second])
    for matrix, start in ((words, 0), (pairs, len(multiplex.text.vocabulary))):
        (own, weights), (other, other_weights) = row_of(matrix, 0), row_of(matrix, 1)
        both, here, there = np.intersect1d(own, other, assume_unique=True, return_indices=True)
        terms.append(both + start)
        shares.append(weights[here].astype(float) * other_weights[there])
    return np.concatenate(terms), np.concatenate(shares)


def reasons(
    multiplex: Multiplex, document: int, others: Sequence[int] | Integers, count: int = REASONS
) -> list[list[int]]:
    """For each other document, the words and phrases that do most to make it like this one."""
    terms = terms_of(multiplex)
    return [
        terms.plain[columns[terms.varied(terms.plain[columns], merit, count)]].tolist()
        for columns, merit in _merits(multiplex, document, others)
    ]


def leading_terms(multiplex: Multiplex, first: int, second: int) -> tuple[Integers, Floats]:
    """The words and phrases of both documents, and how well each serves as a reason."""
    [(columns, merit)] = _merits(multiplex, first, [second])
    return terms_of(multiplex).plain[columns], merit


def _merits(multiplex: Multiplex, document: int, others: Sequence[int] | Integers) -> list[tuple[Integers, Floats]]:
    matrix = _reason_weights(multiplex)
    own = np.zeros(matrix.shape[1], matrix.dtype)
    columns, weights = row_of(matrix, document)
    own[columns] = weights
    found = []
    for other in others:
        columns, weights = row_of(matrix, other)
        products = own[columns] * weights
        both = products > 0
        found.append((columns[both], products[both]))
    return found


@once
def _reason_weights(multiplex: Multiplex) -> sparse.csr_array:
    """Documents by plain terms, whose products rank reasons.

    By likeness alone, odd words that both happen to use once would lead. So a term also needs to be one that the
    document uses often, and more than the others do.
    """
    terms = terms_of(multiplex)
    phrases = terms.plain[terms.first_pair :] - terms.first_pair
    dwelling = terms.counts.astype(np.float32)
    dwelling.data = np.log1p(dwelling.data) * (1 + excess(terms.counts, sizes(multiplex)))
    dwelling.data *= terms.appeal[terms.plain][dwelling.indices]
    is_phrase = np.zeros(len(multiplex.counts.first), bool)
    is_phrase[phrases] = True
    words, pairs = direct_likeness(multiplex, wanted_pairs=is_phrase)
    likeness = sparse.hstack([words, _PHRASE * pairs[:, phrases]], format="csr")
    return likeness.multiply(dwelling).sqrt().astype(np.float32).tocsr()
