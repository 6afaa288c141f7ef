"""Samples of a network's text, in which each document's sentences are drawn with replacement."""

from __future__ import annotations

from dataclasses import replace

import numpy as np
from scipy import sparse

from muncoda.data.counts import PairCounts
from muncoda.data.layers import Integers
from muncoda.data.text import Text, blocks, offsets_of, rows_of, spans, union
from muncoda.loader.layers.contexts import contexts
from muncoda.runtime import parallel
from muncoda.scores.multiplex import Multiplex


class Resampler:
    """Draws sentences, or paragraphs or sections where those are the context, and counts words and pairs from them.

    Only those that hold a pair are drawn, so every document that has a pair keeps one.
    """

    def __init__(self, multiplex: Multiplex) -> None:
        text, self._counts = multiplex.text, multiplex.counts
        holds, self._context_sentences = contexts(text, multiplex.settings)
        self._leaders = np.arange(len(text.offsets) - 1)
        if multiplex.settings.context in ("paragraph", "section"):
            self._leaders = np.repeat(self._context_sentences, np.diff([*self._context_sentences, len(self._leaders)]))
        self._drawn = union(self._context_sentences[np.diff(holds.indptr) > 1])
        borders = np.searchsorted(self._drawn, text.document_offsets)
        self._firsts, self._sizes = borders[:-1][rows_of(borders)], np.diff(borders)[rows_of(borders)]

        # Which contexts make up each count is found once, so a sample's counts are one sparse product.
        borders = np.searchsorted(self._context_sentences, text.document_offsets)
        found = parallel.threads(_contexts_by_pair, range(len(text.documents)), holds, borders)
        sources, matrix = np.concatenate(list(found)), self._counts.matrix
        by_entry = sparse.csr_array(
            (np.ones(len(sources), np.int32), sources, offsets_of(matrix.data).astype(np.int32)),
            shape=(matrix.nnz, holds.shape[0]),
        )
        self._entries = sparse.csr_array((np.arange(matrix.nnz), matrix.indices, matrix.indptr), matrix.shape).tocsc()
        self._sources = by_entry[self._entries.data]

    def draw(self, random: np.random.Generator) -> Integers:
        """How often each sentence is in a new sample."""
        times = np.ones(len(self._leaders), np.int32)
        times[self._drawn] = np.bincount(self._firsts + random.integers(self._sizes), minlength=len(self._drawn))
        return times[self._leaders]

    def pairs(self, times: Integers) -> sparse.csc_array:
        """A sample's counts, documents by pairs."""
        counts, entries = self._sources @ times[self._context_sentences], self._entries
        matrix = sparse.csc_array((counts, entries.indices.copy(), entries.indptr.copy()), shape=entries.shape)
        matrix.eliminate_zeros()
        return matrix

    def counts(self, times: Integers) -> PairCounts:
        """The same for the filter. Pairs keep their numbers, also those that the sample lacks."""
        matrix = self.pairs(times)
        return replace(self._counts, matrix=matrix.tocsr(), documents=np.diff(matrix.indptr))


def repeated(text: Text, times: Integers) -> Text:
    """The text in which each sentence holds its words so many times over."""
    sizes = np.diff(text.offsets)
    starts, lengths = np.repeat(text.offsets[:-1], times), np.repeat(sizes, times)
    tokens = np.concatenate([text.tokens[spans(starts[a:b], lengths[a:b])] for a, b in blocks(offsets_of(lengths))])
    return replace(text, tokens=tokens, offsets=offsets_of(sizes * times))


def _contexts_by_pair(document: int, holds: sparse.csr_array, borders: Integers) -> Integers:
    """The contexts that hold each of a document's pairs, in the order of the pairs."""
    own = holds[borders[document] : borders[document + 1]]
    context, after = rows_of(own.indptr), np.arange(own.nnz) + 1
    following = own.indptr[context + 1] - after
    pairs = np.repeat(own.indices.astype(np.int64) << 32, following) | own.indices[spans(after, following)]
    return np.repeat(context + np.int32(borders[document]), following)[np.argsort(pairs)]
