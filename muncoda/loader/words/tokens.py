"""Sentences to a stream of tokens as they are written: words, numbers and punctuation."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import count, islice

import numpy as np
import regex
from scipy import sparse

from muncoda.data.layers import Integers
from muncoda.loader.reading.languages import UNSPACED, segmenter

_END = "\0"  # cleaned text holds no control character
_ADDRESS = regex.compile(r"(?:https?://|www\.)\S+|(?<![\w.+-])[\w.+-]+@[\w-]+\.[\w.]+", regex.IGNORECASE)
_LETTER = r"[\p{L}\p{M}\p{N}]"
# Hyphens and apostrophes part words without ending a phrase, so they are no tokens. English contractions are
# function words: "won't" must not leave "won".
_TOKEN = regex.compile(
    rf"\p{{L}}+n['’]t\b|(?<=\p{{L}})['’](?:s|ll|ve|re|d|m)\b|({_LETTER}+|[^\s'’‐‑-])",
    regex.IGNORECASE,
)


@dataclass(frozen=True, eq=False)
class Stream:
    """Sentence s is forms[t] for t in tokens[offsets[s]:offsets[s + 1]]."""

    forms: list[str]
    tokens: Integers
    offsets: Integers


def split(text: str) -> list[str]:
    """The tokens of a short text."""
    if text.isalpha():
        return [text]
    if text.endswith((",", ".")) and text[:-1].isalpha():
        return [text[:-1], text[-1]]
    return [token for token in _TOKEN.findall(_ADDRESS.sub("/", text)) if token]


def spaced(sentences: list[str], language: str) -> list[str]:
    """The sentences with spaces between their words, in a language that writes none."""
    if language not in UNSPACED:
        return sentences
    segment = segmenter(language)
    return [" ".join(segment(sentence)) for sentence in sentences]


def tokenize(files: Iterable[list[str]], language: str) -> Stream:
    """Split at spaces, which is quick, and run the pattern once on each distinct chunk."""
    chunk_numbers: dict[str, int] = defaultdict(count(1).__next__, {_END: 0})
    parts = [np.empty(0, np.int32)]
    for sentences in files:
        pieces = f" {_END} ".join([*spaced(sentences, language), ""]).split()
        parts.append(np.fromiter(map(chunk_numbers.__getitem__, pieces), np.int32, len(pieces)))
    chunks = np.concatenate(parts)

    form_numbers: dict[str, int] = defaultdict(count().__next__)
    forms: list[int] = []
    ends = [0, 0]
    for chunk in islice(chunk_numbers, 1, None):
        forms += map(form_numbers.__getitem__, split(chunk))
        ends.append(len(forms))
    # A row for each distinct chunk. Taking rows keeps each one's order, and needs no array of positions.
    rows = (np.ones(len(forms), bool), np.array(forms, np.int32), np.array(ends, np.int32))
    stream = sparse.csr_array(rows, shape=(len(ends) - 1, len(form_numbers) + 1))[chunks]
    return Stream(list(form_numbers), stream.indices, np.append(0, stream.indptr[:-1][chunks == 0]))
