"""The multilayer network as arrays, and the names that lead into them."""

from __future__ import annotations

from functools import cached_property
from typing import Any

import pandas as pd

from muncoda.analytics.projection import Projection, project
from muncoda.data.corpus import Corpus, Value
from muncoda.data.counts import PairCounts
from muncoda.data.labels import Labels, find_labels, labelled
from muncoda.data.layers import Layer, Layers
from muncoda.data.names import document_named
from muncoda.data.text import Text
from muncoda.errors import NoAnswerError
from muncoda.loader.layers.cautions import Cautions
from muncoda.loader.layers.passages import Passages, find_passages
from muncoda.loader.words.lookup import Lookup
from muncoda.loader.words.name_forms import Name
from muncoda.runtime.progress import log
from muncoda.runtime.results import Results
from muncoda.scores.once import once, once_in_memory
from muncoda.settings import Settings


class Multiplex:
    """Documents are numbered in the order of `names`, and words in the order of `text.vocabulary`."""

    def __init__(
        self,
        settings: Settings,
        text: Text,
        layers: Layers,
        cautions: Cautions,
        usable: int,
        results: Results | None = None,
    ) -> None:
        self.settings, self.text, self.layers, self.cautions = settings, text, layers, cautions
        self.usable = usable  # M: the number of documents that have a pair before filtering
        self.names = [document.name for document in text.documents]
        self.results = results or Results()

    def __reduce__(self) -> tuple[Any, ...]:
        return Multiplex, (self.settings, self.text, self.layers, self.cautions, self.usable, self.results)

    @property
    def counts(self) -> PairCounts:
        """Every pair of every document, before the filter."""
        return pair_counts(self)

    @property
    def projection(self) -> Projection:
        return _projection(self)

    @property
    def passages(self) -> Passages:
        return _passages(self)

    @cached_property
    def lookup(self) -> Lookup:
        """Finds the number of a word as it is typed."""
        return Lookup(self.text.vocabulary, self.settings)

    def document(self, name: str) -> int:
        """The number of a document."""
        return self.names.index(document_named(name, self.names, aliases=self._aliases))

    @cached_property
    def _aliases(self) -> dict[str, str]:
        paths = {own.files[0].path: own.name for own in self.text.documents if len(own.files) == 1}
        return paths | dict(zip(self.labels, self.names, strict=True))

    @cached_property
    def labelling(self) -> Labels:
        return find_labels(self.names, self.metadata, self.settings.label)

    @property
    def labels(self) -> list[str]:
        """What people call each document. Prose and pictures use these, and a table's column `document` the names."""
        return self.labelling.shown

    def labelled(self, table: pd.DataFrame) -> pd.DataFrame:
        """A table as users get it."""
        return labelled(table, self.names, self.labelling)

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


def build_multiplex(corpus: Corpus, settings: Settings) -> Multiplex:
    """The layers of a corpus. What may distort their scores is logged."""
    from muncoda.loader.building import build

    built = build(corpus, settings)
    for warning in built.cautions.overall:
        log.warning(warning)
    built.cautions.overall[:0] = corpus.warnings
    multiplex = Multiplex(built.settings, built.text, built.layers, built.cautions, built.counts.usable)
    if (column := multiplex.labelling.column) and not multiplex.labelling.asked_for:
        log.info(
            "Documents are called by the column %r. `label=COLUMN` chooses another, and `label='none'` none.", column
        )
    pair_counts.remember(built.counts, multiplex)
    _passages.remember(built.passages, multiplex)
    if built.own_names is not None:
        own_names_by_file.remember(built.own_names, multiplex)
    return multiplex


@once
def pair_counts(multiplex: Multiplex) -> PairCounts:
    from muncoda.loader.layers.pairs import count_pairs

    return count_pairs(multiplex.text, multiplex.settings)


@once_in_memory
def own_names_by_file(multiplex: Multiplex) -> list[Name | None]:
    from muncoda.loader.words.own_names import find_own_names
    from muncoda.loader.words.usage import Usage

    return find_own_names(Usage(multiplex.text.files), multiplex.settings.drop_own)


@once
def _projection(multiplex: Multiplex) -> Projection:
    return project(multiplex.layers, multiplex.usable)


@once
def _passages(multiplex: Multiplex) -> Passages:
    return find_passages(multiplex.text.documents)
