"""Every word as it is written, small words and figures too, whatever the settings.

Case, accents and punctuation are passed over. In a script without spaces each character is a word of a smaller size.
"""

from __future__ import annotations

import sys
import unicodedata
from collections.abc import Iterable, Sequence
from itertools import pairwise

import numpy as np
import regex

from muncoda.analytics.alignment import WORD, Words
from muncoda.data.layers import Integers
from muncoda.data.text import offsets_of

_IDEOGRAPHIC = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}ー]")  # about two characters to a word
_SYLLABIC = regex.compile(r"[\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]")  # about four
_BATCH = 1_000_000  # characters


class Splitter:
    """Finds words in texts, and learns each character when it first meets it."""

    def __init__(self) -> None:
        self._kinds, self._sizes = np.zeros((2, sys.maxunicode + 1), np.uint8)
        self._folded = np.zeros(sys.maxunicode + 1, np.int32)
        self._learn(range(128))

    def split(self, text: str) -> tuple[Integers, Integers, Integers]:
        """A row for each word with its start, stop and hash; each word's size; and whether it is a figure."""
        from muncoda.analytics.kernels.written_words import DIGIT, split_words

        codes = np.frombuffer((text + " ").encode("utf-32-le", "replace"), np.int32)
        unusual = codes[codes > 127]
        self._learn(np.unique(unusual[self._sizes[unusual] == 0]).tolist())
        found = np.empty((len(codes), 3), np.uint32)
        found = found[: split_words(codes, self._kinds, self._folded, found)]
        openings = codes[found[:, 0]]
        return found, self._sizes[openings], self._kinds[openings] == DIGIT

    def _learn(self, codes: Iterable[int]) -> None:
        from muncoda.analytics.kernels.written_words import APOSTROPHE, DIGIT, LETTER, MARK, OTHER, POINT, SIGN

        for code in codes:
            character = chr(code)
            kind = {"L": LETTER, "N": DIGIT, "M": MARK}.get(unicodedata.category(character)[0], OTHER)
            size, folded = WORD, character.casefold()[0]
            if character in ".,":
                kind = POINT
            elif character in "'’":
                kind, folded = APOSTROPHE, "'"
            elif kind == LETTER and _IDEOGRAPHIC.match(character):
                kind, size = SIGN, WORD // 2
            elif kind == LETTER and _SYLLABIC.match(character):
                kind, size = SIGN, WORD // 4
            elif "LATIN" in unicodedata.name(character, ""):
                folded = unicodedata.normalize("NFD", folded)[0]
            self._kinds[code], self._sizes[code], self._folded[code] = kind, size, ord(folded)


def written_words(documents: Iterable[Sequence[str]]) -> Words:
    """The words of documents, each given as its sentences."""
    each = list(documents)
    sentences = [sentence for own in each for sentence in own]
    starts = offsets_of(np.fromiter(map(len, sentences), np.int64, len(sentences)) + 1)
    borders = [0, *np.searchsorted(starts, np.arange(_BATCH, starts[-1], _BATCH)).tolist(), len(sentences)]
    splitter = Splitter()
    hashes, sizes, figures, lengths = [], [], [], []
    for first, last in pairwise(borders):
        found, own_sizes, own_figures = splitter.split(" ".join(sentences[first:last]))
        hashes.append(found[:, 2].copy())
        sizes.append(own_sizes)
        figures.append(own_figures)
        lengths.append(np.diff(np.searchsorted(found[:, 0], starts[first : last + 1] - starts[first])))
    sentence_offsets = offsets_of(np.concatenate(lengths))
    document_offsets = sentence_offsets[offsets_of([len(own) for own in each])]
    return Words(
        np.concatenate(hashes), np.concatenate(sizes), np.concatenate(figures), sentence_offsets, document_offsets
    )


def sentence_numbers(words: Words) -> Integers:
    """By sentence: a number that is equal for sentences with the same words in the same order."""
    from muncoda.analytics.kernels.written_words import weighted_sums

    longest = np.diff(words.sentence_offsets).max(initial=0)
    factors = np.random.default_rng(0).integers(2**64, size=longest, dtype=np.uint64)
    sums = weighted_sums(words.hashes, words.sentence_offsets, factors)
    return np.unique(sums, return_inverse=True)[1].astype(np.int32)
