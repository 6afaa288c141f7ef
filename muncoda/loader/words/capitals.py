"""Where capitals make a word ("US", "WHO", "AIDS"), and where they are only a heading's."""

from __future__ import annotations

import numpy as np

from muncoda.data.layers import Integers
from muncoda.data.text import offsets_of, rows_of, spans
from muncoda.loader.words.tokens import Stream

# The English small words that are acronyms too. The others are in capitals for emphasis: "NOT", "AND", "ALL".
ENGLISH_ACRONYMS = frozenset({"can", "et", "he", "it", "its", "ms", "re", "us", "who"})
NEVER_INFLECTED = ("AIDS", "Aids")  # the disease, in a heading too
LONGEST = 4  # in letters: a longer word in capitals is read as it is in lower case


def is_doubtful(form: str) -> bool:
    """Whether an acronym's capitals may be only those of a heading. The dots of "U.S." leave no doubt."""
    return form.isalpha() and form.isupper() and form not in NEVER_INFLECTED


def in_headings(stream: Stream, places: Integers, ordinary: np.ndarray) -> Integers:
    """Of these places of words in capitals, those in text that is all capitals.

    That is a sentence of several words with no small letter, or a place beside an `ordinary` form (by form): a common
    word in capitals.
    """
    sentences = np.searchsorted(stream.offsets, places, side="right") - 1
    starts, stops = stream.offsets[sentences], stream.offsets[sentences + 1]
    before = (places > starts) & ordinary[stream.tokens[places - 1]]
    after = (places + 1 < stops) & ordinary[stream.tokens[np.minimum(places + 1, len(stream.tokens) - 1)]]
    distinct, which = np.unique(sentences, return_inverse=True)
    sizes = stream.offsets[distinct + 1] - stream.offsets[distinct]
    forms, owner = stream.tokens[spans(stream.offsets[distinct], sizes)], rows_of(offsets_of(sizes))
    small = np.bincount(owner, np.array([form != form.upper() for form in stream.forms])[forms])[which]
    capital = np.bincount(owner, np.array([form.isupper() for form in stream.forms])[forms])[which]
    return places[before | after | ((small == 0) & (capital > 1))]
