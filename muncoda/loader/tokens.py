"""Sentences to a stream of tokens as they are written: words, numbers and punctuation."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import count

import numpy as np
import regex

from muncoda.layers import Integers
from muncoda.text import offsets_of, spans

UNSPACED = ("chinese", "japanese")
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
    return [token for token in _TOKEN.findall(_ADDRESS.sub("/", text)) if token]


def spaced(sentences: list[str], language: str) -> list[str]:
    """The sentences with spaces between their words, in a language that writes none."""
    if language not in UNSPACED:
        return sentences
    from muncoda.loader.languages import segmenter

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
    each = [[], *map(split, list(chunk_numbers)[1:])]
    forms = np.array([form_numbers[form] for own in each for form in own], np.int32)
    sizes = np.array([len(own) for own in each], np.int32)
    tokens = forms[spans(offsets_of(sizes)[chunks], sizes[chunks])]
    return Stream(list(form_numbers), tokens, np.append(0, np.cumsum(sizes[chunks])[chunks == 0]))
