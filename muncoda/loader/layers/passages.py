"""Sentences that stand more than once: within a file, or in several documents."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

import numpy as np
from scipy import sparse

from muncoda.analytics.alignment import SHORT_WORDS, WORD
from muncoda.data.layers import Integers
from muncoda.data.text import Document, offsets_of, presence, rows_of, run_sums
from muncoda.loader.layers.shared_text import TEMPLATE_DOCUMENTS, SharedText, find_shared_text
from muncoda.loader.words.written import sentence_numbers
from muncoda.settings import Settings


class Repeats(NamedTuple):
    exact: Integers  # by sentence; equal where only the case differs
    repeat: np.ndarray  # by sentence: whether its file has had it already

    def left_out(self, settings: Settings) -> np.ndarray:
        """`Passages.left_out` without `drop_shared`, which needs no alignment."""
        return np.zeros_like(self.repeat) if settings.keep_repeats else self.repeat


@dataclass(frozen=True, eq=False)
class Passages:
    wording: Integers  # by sentence; equal for sentences with the same words, whatever their case and punctuation
    long: np.ndarray  # by sentence: whether it is too long to be the same as another by chance
    repeat: np.ndarray  # by sentence: whether its file has had it already
    document: Integers  # by sentence
    original: Integers  # by document: the first document with the very same text
    shared_text: SharedText

    def shared(self) -> np.ndarray:
        """By sentence: whether another document has it too, or most of it. A duplicate is not another document."""
        return self.shared_text.sentences(2) | (self._holders(self.long) > 1) | self.template()

    def template(self) -> np.ndarray:
        """By sentence: whether many documents have it, or most of it, as they have the headings of a form."""
        aligned = self.shared_text.sentences(TEMPLATE_DOCUMENTS)
        # A short sentence, such as "Planning processes", belongs to a form only where it stands beside more of it.
        beside = np.append(aligned[1:], False) | np.append(False, aligned[:-1])
        return aligned | (self._holders(self.long | beside) >= TEMPLATE_DOCUMENTS)

    def left_out(self, settings: Settings) -> np.ndarray:
        """By sentence: whether the settings keep it from counting."""
        repeats = np.zeros_like(self.repeat) if settings.keep_repeats else self.repeat
        return repeats | self.shared() if settings.drop_shared else repeats

    def overlap(self) -> sparse.csr_array:
        """Documents by documents: the long sentences that both have word for word."""
        held = self._held(self.long)
        return held @ held.T

    def _held(self, among: np.ndarray) -> sparse.csr_array:
        """Documents by wordings: 1 where one of these sentences of the document has it."""
        sizes = np.bincount(self.document[among], minlength=len(self.original))
        return presence(self.wording[among], offsets_of(sizes), len(self.wording))

    def _holders(self, among: np.ndarray) -> Integers:
        """By sentence: the documents that have it word for word among these sentences; 0 if it is not among them."""
        originals = self._held(among)[np.unique(self.original)]
        return np.where(among, np.bincount(originals.indices, minlength=len(self.wording))[self.wording], 0)


def find_passages(documents: list[Document], repeats: Repeats | None = None) -> Passages:
    exact, repeat = repeats or find_repeats(documents)
    offsets = offsets_of([sum(len(file.sentences) for file in document.files) for document in documents])
    first: dict[bytes, int] = {}
    original = np.array([first.setdefault(own.tobytes(), d) for d, own in enumerate(np.split(exact, offsets[1:-1]))])
    shared_text = find_shared_text(documents, original)
    words = shared_text.words
    long = run_sums(words.sizes, words.sentence_offsets) >= SHORT_WORDS * WORD
    return Passages(sentence_numbers(words), long, repeat, rows_of(offsets), original, shared_text)


def find_repeats(documents: list[Document]) -> Repeats:
    numbers: dict[str, int] = defaultdict(count().__next__)
    files = [file.sentences.text for document in documents for file in document.files]
    exact = np.array([numbers[sentence.lower()] for sentences in files for sentence in sentences], np.int32)
    file = rows_of(offsets_of([len(sentences) for sentences in files]))
    repeat = np.ones(len(exact), bool)
    repeat[np.unique(file.astype(np.int64) * len(numbers) + exact, return_index=True)[1]] = False
    return Repeats(exact, repeat)
