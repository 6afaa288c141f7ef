"""The terms that two documents' direct likeness is made of."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from muncoda.analytics.rates import excess
from muncoda.answers.shared.absence import sizes
from muncoda.answers.shared.terms import row_of, terms_of
from muncoda.data.layers import Floats, Integers
from muncoda.scores import Scores

REASONS = 5
_PHRASE = 6  # a phrase adds little itself, but speaks for its two words too


def contributions(self: Scores, first: int, second: int) -> tuple[Integers, Floats]:
    """Every term of both documents, ascending, and what it adds to their direct likeness."""
    terms, shares = [], []
    for matrix, start in ((self.likeness.words, 0), (self.likeness.pairs, len(self.text.vocabulary))):
        (own, weights), (other, other_weights) = row_of(matrix, first), row_of(matrix, second)
        both, here, there = np.intersect1d(own, other, assume_unique=True, return_indices=True)
        terms.append(both + start)
        shares.append(weights[here].astype(float) * other_weights[there])
    return np.concatenate(terms), np.concatenate(shares)


def reasons(self: Scores, document: int, others: Sequence[int] | Integers, count: int = REASONS) -> list[list[int]]:
    """For each other document, the words and phrases that do most to make it like this one."""
    terms = terms_of(self)
    return [
        terms.plain[columns[terms.varied(terms.plain[columns], merit, count)]].tolist()
        for columns, merit in _merits(self, document, others)
    ]


def leading_terms(self: Scores, first: int, second: int) -> tuple[Integers, Floats]:
    """The words and phrases of both documents, and how well each serves as a reason."""
    [(columns, merit)] = _merits(self, first, [second])
    return terms_of(self).plain[columns], merit


def _merits(self: Scores, document: int, others: Sequence[int] | Integers) -> list[tuple[Integers, Floats]]:
    matrix = self.remembered("reason weights", lambda: _reason_weights(self))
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


def _reason_weights(self: Scores) -> sparse.csr_array:
    """Documents by plain terms, whose products rank reasons.

    By likeness alone, odd words that both happen to use once would lead. So a term also needs to be one that the
    document uses often, and more than the others do.
    """
    terms = terms_of(self)
    phrases = terms.plain[terms.first_pair :] - terms.first_pair
    dwelling = terms.counts.astype(np.float32)
    dwelling.data = np.log1p(dwelling.data) * (1 + excess(terms.counts, sizes(self)))
    dwelling.data *= terms.appeal[terms.plain][dwelling.indices]
    likeness = sparse.hstack([self.likeness.words, _PHRASE * self.likeness.pairs[:, phrases]], format="csr")
    return likeness.multiply(dwelling).sqrt().astype(np.float32).tocsr()
