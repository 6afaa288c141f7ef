"""The stretches of text within which two words make a pair."""

from __future__ import annotations

import numpy as np
from scipy import sparse

from muncoda.data.layers import Integers
from muncoda.data.text import Text, offsets_of, presence, spans
from muncoda.errors import LimitError
from muncoda.runtime import limits
from muncoda.settings import Settings


def contexts(text: Text, settings: Settings) -> tuple[sparse.csr_array, Integers]:
    """Contexts by words (1 where the context holds the word), and each context's first sentence."""
    if settings.context == "sentence":
        return text.incidence, np.arange(len(text.offsets) - 1)
    starts, sizes, sentences = _SPANS[settings.context](text, settings)
    if sizes.sum() > limits.PAIR_OCCURRENCES // 10:
        raise LimitError(f"Windows of {settings.window:,} words make too many pairs. Give a smaller `window=`.")
    matrix = presence(text.tokens[spans(starts, sizes)], offsets_of(sizes), len(text.vocabulary))
    words = np.diff(matrix.indptr)
    if words.max(initial=0) > limits.CONTEXT_WORDS:
        raise LimitError(
            f"{text.quote(sentences[words.argmax()]).file} has a {settings.context} of {words.max():,} distinct words,"
            f" and the limit is {limits.CONTEXT_WORDS:,}. Use `context='sentence'`."
        )
    return matrix, sentences


def _passages(text: Text, settings: Settings) -> tuple[Integers, Integers, Integers]:
    changes = np.flatnonzero(np.diff(text.column(settings.context))) + 1
    borders = np.union1d(changes, text.file_offsets)
    return text.offsets[borders[:-1]], np.diff(text.offsets[borders]), borders[:-1]


def _titles(text: Text, _settings: Settings) -> tuple[Integers, Integers, Integers]:
    sentences = np.flatnonzero(np.isin(text.column("kind"), ("title", "heading")))
    return text.offsets[sentences], np.diff(text.offsets)[sentences], sentences


def _windows(text: Text, settings: Settings) -> tuple[Integers, Integers, Integers]:
    """A sentence shorter than the window is one window."""
    lengths = np.diff(text.offsets)
    windows = np.maximum(lengths - settings.window + 1, 1)
    sentences = np.repeat(np.arange(len(lengths)), windows)
    return spans(text.offsets[:-1], windows), np.minimum(lengths, settings.window)[sentences], sentences


_SPANS = {"paragraph": _passages, "section": _passages, "title": _titles, "window": _windows}
