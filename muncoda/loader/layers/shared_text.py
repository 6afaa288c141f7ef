"""The text that documents share: whose it is, how much, and whether many have it or few."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from muncoda.analytics.alignment import WORD, Matches, Words, align_all, align_one, has_all_pairs
from muncoda.data.layers import Floats, Integers
from muncoda.data.text import Document, offsets_of
from muncoda.loader.words.written import written_words

TEMPLATE_DOCUMENTS = 4  # text that this many have is a template; what fewer have is borrowed
_FORMULA = 0.65  # a passage with this share of its words in stock phrases counts as a template


class Shares(NamedTuple):
    """A row for each pair of documents that share a passage."""

    document1: Integers
    document2: Integers
    share1: Floats  # of the words of document1
    share2: Floats
    passages: Integers
    words: Integers  # in the passages, on the side that has fewer
    borrowed_words: Integers  # those that are no template's

    def take(self, rows: np.ndarray) -> Shares:
        return Shares(*(column[rows] for column in self))

    def facing(self, first: np.ndarray) -> Shares:
        """The same rows, each turned so that this document of the two is document1."""
        turn = self.document1 != first
        documents = np.where(turn, [self.document2, self.document1], [self.document1, self.document2])
        shares = np.where(turn, [self.share2, self.share1], [self.share1, self.share2])
        return self._replace(document1=documents[0], document2=documents[1], share1=shares[0], share2=shares[1])


@dataclass(frozen=True, eq=False)
class SharedText:
    """An exact duplicate is no second document: only its original is aligned, and stands for it."""

    words: Words
    weights: Integers  # by word
    original: Integers  # by document
    matches: Matches  # of a template's many copies, each is matched with some of the others
    holders: Integers  # by word: the documents that have it in a passage, its own too, up to TEMPLATE_DOCUMENTS

    @property
    def has_all_pairs(self) -> bool:
        return has_all_pairs(len(np.unique(self.original)))

    def lengths(self) -> Floats:
        """By document: its words."""
        return np.diff(offsets_of(self.words.sizes)[self.words.offsets]) / WORD

    def sentences(self, holders: int = 2) -> np.ndarray:
        """By sentence: whether half of its words or more lie in passages that so many documents have."""
        offsets = self.words.sentence_offsets
        inside = np.diff(offsets_of(self.holders >= holders)[offsets])
        return 2 * inside >= np.maximum(np.diff(offsets), 1)

    def matches_of(self, document: int, others: Integers) -> Matches:
        """All passages between a document's original and the originals of these others."""
        own = int(self.original[document])
        others = np.setdiff1d(self.original[others], [own])
        first, second = self.matches.document1, self.matches.document2
        found = self.matches.take(
            ((first == own) & np.isin(second, others)) | ((second == own) & np.isin(first, others))
        )
        # A pair that was not tried can share only what many have.
        if self.has_all_pairs or np.isin(others, [found.document1, found.document2]).all():
            return found
        return align_one(self.words, self.weights, own, others)

    def shares(self, matches: Matches) -> Shares:
        """These passages, summed by pair."""
        pairs = matches.pairs()
        _, rows, passages = np.unique(pairs, return_index=True, return_counts=True)
        sizes = offsets_of(self.words.sizes)
        borrowed_sizes = offsets_of(np.where(self.holders < TEMPLATE_DOCUMENTS, self.words.sizes, 0))
        words, borrowed = [], []
        for owners, starts, stops in _sides(matches, pairs):
            words.append(np.bincount(owners, sizes[stops] - sizes[starts]) / WORD)
            borrowed.append(np.bincount(owners, borrowed_sizes[stops] - borrowed_sizes[starts]) / WORD)
        first, second, lengths = matches.document1[rows], matches.document2[rows], self.lengths()
        counts = (np.rint(np.minimum(*both)).astype(int) for both in (words, borrowed))
        return Shares(first, second, words[0] / lengths[first], words[1] / lengths[second], passages, *counts)


def find_shared_text(documents: list[Document], original: Integers) -> SharedText:
    words = written_words([text for file in own.files for text in file.sentences.text] for own in documents)
    matches, weights, stock = align_all(words, np.unique(original))
    holders = np.minimum(1 + _partners(matches, len(stock)), TEMPLATE_DOCUMENTS).astype(np.uint8)
    # Many documents have the phrases of a greeting or a treaty's title, though few may join them in just one way.
    stock_words = offsets_of(stock)
    formulas = stock_words[matches.stop1] - stock_words[matches.start1] >= _FORMULA * (matches.stop1 - matches.start1)
    holders[_partners(matches.take(formulas), len(stock)) > 0] = TEMPLATE_DOCUMENTS
    by_document = np.split(holders, words.offsets[1:-1])
    for duplicate in np.flatnonzero(original != np.arange(len(original))):
        by_document[duplicate][:] = np.resize(by_document[original[duplicate]], len(by_document[duplicate]))
    return SharedText(words, weights, original, matches, holders)


def _partners(matches: Matches, words: int) -> Integers:
    """By word: the number of other documents with which it is in a match."""
    steps = np.zeros(words + 1, np.int32)
    for _, starts, stops in _sides(matches, matches.pairs()):
        np.add.at(steps, starts, 1)
        np.add.at(steps, stops, -1)
    return np.cumsum(steps[:-1], dtype=np.int32)


def _sides(matches: Matches, pairs: Integers) -> list[tuple[Integers, Integers, Integers]]:
    """For each side, the pairs, starts and stops of the passages, cut so that no word is in two of one pair."""
    sides = []
    for starts, stops in ((matches.start1, matches.stop1), (matches.start2, matches.stop2)):
        order = np.lexsort((starts, pairs))
        apart = pairs[order].astype(np.int64) << 32
        reached = np.maximum.accumulate(apart + stops[order])
        cut = np.maximum(apart + starts[order], np.append(0, reached)[:-1])
        sides.append((pairs[order], cut - apart, reached - apart))
    return sides
