"""The multilayer network as arrays, and the names that lead into them."""

from __future__ import annotations

import threading
from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import cached_property
from typing import Any, TypeVar

import numpy as np

from muncoda.analytics.projection import Projection, project
from muncoda.data.corpus import Value
from muncoda.data.counts import PairCounts
from muncoda.data.layers import Layer, Layers
from muncoda.data.names import Conditions, column_named, document_named, meeting_among
from muncoda.data.text import Text
from muncoda.errors import NoAnswerError
from muncoda.loader.layers.cautions import Cautions
from muncoda.loader.layers.passages import Passages, find_passages
from muncoda.loader.words.lookup import Lookup
from muncoda.settings import Settings

Result = TypeVar("Result")


class Multiplex:
    """Documents are numbered in the order of `names`, and words in the order of `text.vocabulary`."""

    def __init__(
        self, settings: Settings, text: Text, layers: Layers, cautions: Cautions, known: Mapping[Hashable, Any]
    ) -> None:
        """`known` holds results for `remembered` that are there already, such as the scores stored in the graph."""
        self.settings, self.text, self.layers, self.cautions = settings, text, layers, cautions
        self.names = [document.name for document in text.documents]
        self._known = dict(known)
        self._locks: dict[Hashable, threading.Lock] = defaultdict(threading.Lock)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.settings, self.text, self.layers, self.cautions, self._known)

    def remembered(self, key: Hashable, compute: Callable[[], Result]) -> Result:
        """A result that is computed once, whichever thread asks first."""
        with self._locks[key]:
            if key not in self._known:
                self._known[key] = compute()
        return self._known[key]

    @property
    def counts(self) -> PairCounts:
        """Every pair of every document, before the filter."""

        def count() -> PairCounts:
            from muncoda.loader.layers.pairs import count_pairs

            return count_pairs(self.text, self.settings)

        return self.remembered("counts", count)

    @property
    def projection(self) -> Projection:
        return self.remembered("projection", lambda: project(self.layers, self.usable))

    @property
    def usable(self) -> int:
        """M: the number of documents that have a pair before filtering."""
        return self.remembered("usable", lambda: self.counts.usable)

    @property
    def passages(self) -> Passages:
        return self.remembered("passages", lambda: find_passages(self.text.documents))

    @cached_property
    def lookup(self) -> Lookup:
        """Finds the number of a word as it is typed."""
        return Lookup(self.text.vocabulary, self.settings)

    def document(self, name: str) -> int:
        """The number of a document."""
        return self.names.index(document_named(name, self.names))

    def layer(self, name: str | None = None) -> Layer:
        """A document's layer, or the projection "max" (the default) or "mean". It is never empty."""
        if name is None or (name in ("max", "mean") and name not in self.names):
            return self.projection.mean if name == "mean" else self.projection.maximum
        layer = self.layers.each[self.document(name)]
        if not len(layer):
            raise NoAnswerError(f"The layer of {name} is empty: the filter kept none of its pairs. Loosen the filter.")
        return layer

    @cached_property
    def metadata(self) -> list[dict[str, Value]]:
        return [document.metadata for document in self.text.documents]

    @cached_property
    def columns(self) -> list[str]:
        """The metadata columns."""
        return sorted({column for row in self.metadata for column in row})

    def rows(self, columns: Sequence[str]) -> list[dict[str, Value]]:
        """Each document's metadata, which holds at least these columns if they exist."""
        return self.metadata

    def column(self, name: str) -> list[Value | None]:
        """Each document's value in a column."""
        rows = self.rows([name])
        column = column_named(name, rows)
        return [row.get(column) for row in rows]

    def among(self, among: Conditions) -> np.ndarray:
        """By document, whether it meets COLUMN=VALUE, a list of such, or a mapping. None is met by all."""
        return np.array(meeting_among(among, self.rows))
