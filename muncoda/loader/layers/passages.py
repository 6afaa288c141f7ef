"""Sentences that stand more than once, word for word: within a file, or in several documents."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass
from itertools import count

import numpy as np
from scipy import sparse

from muncoda.data.layers import Integers
from muncoda.data.text import Document, offsets_of, presence, rows_of
from muncoda.settings import Settings

PASSAGE_WORDS = 8  # a shorter sentence is the same by chance, or is a heading


@dataclass(frozen=True, eq=False)
class Passages:
    wording: Integers  # by sentence; equal for sentences that differ at most in case
    long: np.ndarray  # by sentence: whether it is long enough to be a passage
    repeat: np.ndarray  # by sentence: whether its file has had it already
    document: Integers  # by sentence
    original: Integers  # by document: the first document with the very same text

    def _held(self) -> sparse.csr_array:
        """Documents by wordings: 1 where the document has that passage."""
        sizes = np.bincount(self.document[self.long], minlength=len(self.original))
        return presence(self.wording[self.long], offsets_of(sizes), len(self.wording))

    def shared(self) -> np.ndarray:
        """By sentence: whether another document has it too. A duplicate is not another document."""
        originals = self._held()[np.unique(self.original)]
        return np.bincount(originals.indices, minlength=len(self.wording))[self.wording] > 1

    def left_out(self, settings: Settings) -> np.ndarray:
        """By sentence: whether the settings keep it from counting."""
        repeats = self.repeat & (not settings.keep_repeats)
        return repeats | self.shared() if settings.drop_shared else repeats

    def overlap(self) -> sparse.csr_array:
        """Documents by documents: the number of passages that both have; each one's own number on the diagonal."""
        held = self._held()
        return held @ held.T


def find_passages(documents: list[Document]) -> Passages:
    numbers: dict[str, int] = defaultdict(count().__next__)
    files = [file.sentences.text for document in documents for file in document.files]
    wording = np.array([numbers[sentence.lower()] for sentences in files for sentence in sentences], np.int32)
    # Scripts without spaces have about two characters to a word.
    words = [text.count(" ") + 1 if text[:1] < "\u2e80" else len(text) // 2 for text in numbers]
    file = rows_of(offsets_of([len(sentences) for sentences in files]))
    repeat = np.ones(len(wording), bool)
    repeat[np.unique(file.astype(np.int64) * len(numbers) + wording, return_index=True)[1]] = False

    offsets = offsets_of([sum(len(file.sentences) for file in document.files) for document in documents])
    first: dict[bytes, int] = {}
    original = [first.setdefault(own.tobytes(), d) for d, own in enumerate(np.split(wording, offsets[1:-1]))]
    return Passages(wording, np.array(words)[wording] >= PASSAGE_WORDS, repeat, rows_of(offsets), np.array(original))
