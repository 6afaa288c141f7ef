"""The text that documents share: whose it is, how much, and whether many have it or few."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from muncoda.analytics.alignment import WORD, Matches, Words, align_all, align_one, has_all_pairs
from muncoda.data.layers import Floats, Integers
from muncoda.data.text import Document, offsets_of, run_sums, sums_before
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

    def turned(self) -> Shares:
        """With the two documents of each pair exchanged."""
        return self._replace(document1=self.document2, document2=self.document1, share1=self.share2, share2=self.share1)


class Partner(NamedTuple):
    document: int
    other: int
    share: float  # of the document's words
    sentences: int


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

    def words_in(self, starts: Integers, stops: Integers, holders: int = 1) -> Floats:
        """For each range of words: how many of them so many documents have. A character may be part of one."""
        before = sums_before(self.words.sizes * (self.holders >= holders), np.array([starts, stops])) / WORD
        return before[1] - before[0]

    def lengths(self, holders: int = 1) -> Floats:
        """By document: its words that so many documents have."""
        return self.words_in(self.words.offsets[:-1], self.words.offsets[1:], holders)

    def sentences(self, holders: int = 2) -> np.ndarray:
        """By sentence: whether half of its words or more lie in passages that so many documents have."""
        return _mostly(self.holders >= holders, self.words.sentence_offsets)

    def matches_of(self, document: int, others: Integers) -> Matches:
        """All passages between a document's original, as document1, and the originals of these others."""
        own = int(self.original[document])
        others = np.setdiff1d(self.original[others], [own])
        found = self.matches.take((self.matches.document1 == own) | (self.matches.document2 == own)).facing(own)
        found = found.take(np.isin(found.document2, others))
        # Two documents that were not tried on each other can share only a template.
        has_template = self.holders[self.words.offsets[own] : self.words.offsets[own + 1]] == TEMPLATE_DOCUMENTS
        if self.has_all_pairs or not has_template.any() or np.isin(others, found.document2).all():
            return found
        return align_one(self.words, self.weights, own, others).facing(own)

    def inside(self, matches: Matches, first: int, last: int) -> np.ndarray:
        """For the sentences first:last of document1: whether half of their words or more lie in these passages."""
        offsets = self.words.sentence_offsets[first : last + 1]
        covered = np.zeros(offsets[-1] - offsets[0], bool)
        for start, stop in zip(matches.start1 - offsets[0], matches.stop1 - offsets[0], strict=True):
            covered[start:stop] = True
        return _mostly(covered, offsets - offsets[0])

    @cached_property
    def all_shares(self) -> Shares:
        """Document1 is the later of the two."""
        return self.shares(self.matches)

    @cached_property
    def main_partners(self) -> list[Partner]:
        """For each document that shares a passage, the one with which it shares most; the largest share first."""
        pairs, offsets = self.matches.pairs(), self.words.sentence_offsets
        middles, shares = (offsets[:-1] + offsets[1:]) // 2, self.all_shares
        sentences = [
            np.bincount(owners, np.searchsorted(middles, stops) - np.searchsorted(middles, starts)).astype(int)
            for owners, starts, stops in _sides(self.matches, pairs)
        ]
        documents, others = np.append(shares.document1, shares.document2), np.append(shares.document2, shares.document1)
        share, counts = np.append(shares.share1, shares.share2), np.concatenate(sentences)
        order = np.lexsort((others, documents, -share))
        best = order[np.sort(np.unique(documents[order], return_index=True)[1])]
        return list(map(Partner, *(column[best].tolist() for column in (documents, others, share, counts))))

    def shares(self, matches: Matches) -> Shares:
        """These passages, summed by pair."""
        pairs = matches.pairs()
        _, rows, passages = np.unique(pairs, return_index=True, return_counts=True)
        first, second, offsets = matches.document1[rows], matches.document2[rows], self.words.offsets
        # Only these documents' words are summed, one document after another.
        sizes = np.where(np.isin(np.arange(len(offsets) - 1), [first, second]), np.diff(offsets), 0)
        places, new_offsets = np.repeat(sizes > 0, np.diff(offsets)), offsets_of(sizes)
        weights = self.words.sizes[places]
        borrowed_weights = weights * (self.holders[places] < TEMPLATE_DOCUMENTS)
        words: list[np.ndarray] = []
        borrowed: list[np.ndarray] = []
        for documents, (owners, *ends) in zip((first, second), _sides(matches, pairs), strict=True):
            moved = np.array(ends) + (new_offsets - offsets)[documents[owners]]
            for sums, counted in ((words, weights), (borrowed, borrowed_weights)):
                before = sums_before(counted, moved) / WORD
                sums.append(np.bincount(owners, before[1] - before[0]))
        lengths = np.diff(sums_before(weights, new_offsets) / WORD)
        counts = (np.rint(np.minimum(*both)).astype(int) for both in (words, borrowed))
        return Shares(first, second, words[0] / lengths[first], words[1] / lengths[second], passages, *counts)


def find_shared_text(documents: list[Document], original: Integers) -> SharedText:
    words = written_words([text for file in own.files for text in file.sentences.text] for own in documents)
    matches, weights, stock = align_all(words, np.unique(original))
    holders = np.minimum(1 + partner_counts(matches, len(stock)), TEMPLATE_DOCUMENTS).astype(np.uint8)
    # Many documents have the phrases of a greeting or a treaty's title, though few may join them in just one way.
    stock_before = sums_before(stock, np.array([matches.start1, matches.stop1]))
    formulas = stock_before[1] - stock_before[0] >= _FORMULA * (matches.stop1 - matches.start1)
    holders[partner_counts(matches.take(formulas), len(stock)) > 0] = TEMPLATE_DOCUMENTS
    by_document = np.split(holders, words.offsets[1:-1])
    for duplicate in np.flatnonzero(original != np.arange(len(original))):
        by_document[duplicate][:] = np.resize(by_document[original[duplicate]], len(by_document[duplicate]))
    return SharedText(words, weights, original, matches, holders)


def partner_counts(matches: Matches, words: int) -> Integers:
    """By word: the number of other documents with which it is in a match."""
    steps = np.zeros(words + 1, np.int32)
    for _, starts, stops in _sides(matches, matches.pairs()):
        np.add.at(steps, starts, 1)
        np.add.at(steps, stops, -1)
    return np.cumsum(steps, out=steps)[:-1]


def _mostly(chosen: np.ndarray, offsets: Integers) -> np.ndarray:
    return 2 * run_sums(chosen, offsets) >= np.maximum(np.diff(offsets), 1)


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
