"""The fine subjects of a corpus, numbered from 0 with the clearest first."""

from __future__ import annotations

from typing import NamedTuple

from scipy import sparse

from muncoda.data.layers import Floats, Integers


class Themes(NamedTuple):
    """There are none when the documents are too few or too short to share a subject."""

    names: list[str]  # no two are the same
    terms: list[list[str]]  # as they are written, the name's own first
    words: list[list[tuple[int, ...]]]  # each term's kept words
    sentences: sparse.csc_array  # sentences by themes: 1 where a sentence has one of the terms, in the theme's sense
    counts: Integers  # documents by themes: the number of such sentences
    centres: Floats  # themes by dimensions: the direction of each one's sentences, at length 1
    clarity: Floats  # by theme, from 0 to 1: how surely it is a subject with a good name

    def sentences_on(self, theme: int) -> Integers:
        """Ascending."""
        return self.sentences.indices[self.sentences.indptr[theme] : self.sentences.indptr[theme + 1]]
