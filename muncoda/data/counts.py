"""Every document's pair counts f(t, d), before any filter."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from muncoda.data.layers import Floats, Integers, Layer


@dataclass(frozen=True, eq=False)
class PairCounts:
    """Pair t joins the words first[t] < second[t]. The pairs are sorted, and so is each row of the matrix."""

    matrix: sparse.csr_array  # documents by pairs
    first: Integers
    second: Integers
    documents: Integers  # n_t, equation 1

    @cached_property
    def usable(self) -> int:
        """M: the number of documents that have a pair."""
        return int(np.count_nonzero(np.diff(self.matrix.indptr)))

    def of(self, document: int) -> tuple[Integers, Integers]:
        """A document's pairs and their counts."""
        entries = slice(self.matrix.indptr[document], self.matrix.indptr[document + 1])
        return self.matrix.indices[entries], self.matrix.data[entries]

    def summed(self, documents: Iterable[int], weight: Callable[[Integers], Floats]) -> Floats:
        """By pair: the sum over these documents of the weights of their counts."""
        sums = np.zeros(len(self.first))
        for document in documents:
            pairs, counts = self.of(document)
            np.add.at(sums, pairs, weight(counts))
        return sums

    def layer(self, document: int) -> Layer:
        """A document's whole network, weighted by count over the largest count."""
        pairs, counts = self.of(document)
        return Layer(self.first[pairs], self.second[pairs], counts / counts.max(initial=1))

    def find(self, word: int, other: int) -> int | None:
        """The number of a pair; None when no document has it."""
        low, high = sorted((word, other))
        start, stop = np.searchsorted(self.first, np.array([low, low + 1], self.first.dtype))
        pair = int(start + np.searchsorted(self.second[start:stop], high))
        return pair if pair < stop and self.second[pair] == high else None
