"""One state of the network, and the page's data for it, which is prepared before the reader asks."""

from __future__ import annotations

import secrets
from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import suppress
from functools import lru_cache, partial

import numpy as np

from muncoda.errors import MuncodaError, NotFoundError
from muncoda.network import Network
from muncoda.report.page.assembly import as_json
from muncoda.report.page.parts import Parts
from muncoda.scores.multiplex import Multiplex
from muncoda.scores.once import once
from muncoda.scores.themes import theme_edits
from muncoda.study.local_copy.warming import warm
from muncoda.workbench import coding

# The families of parts that are about all documents. They take longest, and the local copy keeps them.
_OF_THE_CORPUS = ("corpus", "measure", "matrix", "common", "neighbors", "groups", "subjects", "word-map")
_OF_EACH_DOCUMENT = ("document", "uses", "layer", "sentences")
_REMEMBERED = 500  # parts


class Edition:
    """A page knows documents, themes and sentences by numbers that hold only for one edition."""

    def __init__(self, multiplex: Multiplex) -> None:
        self.multiplex = multiplex
        self.id = secrets.token_hex(8)
        self._parts = Parts(multiplex)
        self._remembered = lru_cache(_REMEMBERED)(self._made)

    def part(self, name: str, arguments: Mapping[str, str]) -> bytes:
        """As JSON."""
        return self._remembered(name) if name in self._parts.names else as_json(self._parts.get(name, **arguments))

    def _made(self, name: str) -> bytes:
        if name.partition("/")[0] not in _OF_THE_CORPUS:
            return as_json(self._parts.get(name))
        choices = self.multiplex.settings.clusters, theme_edits(self.multiplex)
        return _corpus_json(self.multiplex, name, choices).tobytes()

    def sentence(self, number: int) -> int:
        if not 0 <= number < self.multiplex.text.document_offsets[-1]:
            raise NotFoundError(f"There is no sentence {number}.")
        return number

    def warm(self, is_wanted: Callable[[], bool]) -> None:
        """Compute what the views need, before they ask. An error comes again when one does."""
        for prepare in self._preparations():
            if not is_wanted():
                return
            with suppress(MuncodaError):
                prepare()

    def _preparations(self) -> Iterator[Callable[[], object]]:
        """The first views come first. One document's parts compute what those of the others need."""
        multiplex, network = self.multiplex, Network(self.multiplex)
        first, last, word = multiplex.names[0], multiplex.names[-1], multiplex.text.vocabulary.words[:1]

        def turn(name: str) -> int:
            family = name.partition("/")[0]
            return _OF_THE_CORPUS.index(family) if family in _OF_THE_CORPUS else 1

        for name in sorted(self._parts.names, key=turn):
            family, _, key = name.partition("/")
            if family not in _OF_EACH_DOCUMENT or key == "0":
                yield partial(self.part, name, {})
        yield partial(coding.matrix, multiplex)
        yield partial(warm, multiplex)
        yield self._sharing_most
        yield partial(network.words, first, limit=1)
        yield partial(network.changes, first, last, limit=1)
        yield partial(network.topic, *word, limit=1)
        yield partial(network.groups, "cluster", limit=1)

    def _sharing_most(self) -> None:
        """Only a pair with much shared text needs the likeness of all documents without it."""
        for row in Network(self.multiplex).reuse(limit=1).to_dict("records"):
            self.part("pair", {"first": row["document1"], "second": row["document2"]})


@once
def _corpus_json(multiplex: Multiplex, name: str, _choices: Hashable) -> np.ndarray:
    """`_choices` are what the analyst can change without changing the network."""
    return np.frombuffer(as_json(Parts(multiplex).get(name)), np.uint8)
