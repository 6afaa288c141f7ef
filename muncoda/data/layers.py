"""Weighted graphs of words, as plain arrays."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

Integers = NDArray[np.integer]
Floats = NDArray[np.floating]


@dataclass(frozen=True, eq=False)
class Layer:
    """An undirected graph on word numbers: each edge once, with first < second, sorted by (first, second)."""

    first: Integers
    second: Integers
    weight: Floats

    def __len__(self) -> int:
        return len(self.first)

    @cached_property
    def words(self) -> Integers:
        """The words that have an edge, ascending. Results for a layer follow this order."""
        has_edge = np.zeros(self.second.max(initial=0) + 1, bool)
        has_edge[self.first] = has_edge[self.second] = True
        return np.flatnonzero(has_edge).astype(np.int32)


@dataclass(frozen=True, eq=False)
class Layers:
    """The kept pairs of all documents. Document d has the edges offsets[d]:offsets[d + 1], sorted as in a Layer."""

    offsets: Integers
    first: Integers
    second: Integers
    count: Integers
    tf: Floats
    tfidf: Floats

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def __getitem__(self, document: int) -> Layer:
        edges = slice(self.offsets[document], self.offsets[document + 1])
        return Layer(self.first[edges], self.second[edges], self.tf[edges])

    @cached_property
    def each(self) -> list[Layer]:
        """Every document's layer, weighted by tf."""
        return [self[document] for document in range(len(self))]

    @property
    def document(self) -> Integers:
        """The document of each edge."""
        return np.repeat(np.arange(len(self), dtype=np.int32), np.diff(self.offsets))
