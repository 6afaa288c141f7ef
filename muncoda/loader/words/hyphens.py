"""Which hyphens stand inside one word ("co-operate", "policy-makers"), and which part two ("sea-level")."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Container, Iterable
from itertools import count, pairwise

import numpy as np

from muncoda.data.layers import Integers
from muncoda.data.text import tally

Compounds = frozenset[tuple[str, str]]  # the parts on both sides of a hyphen, as `_bare` gives them

_ENGLISH_PREFIXES = frozenset(
    {"agri", "agro", "anti", "bi", "bio", "co", "de", "e", "eco", "geo", "hydro", "inter", "intra", "macro", "micro"}
    | {"multi", "neo", "non", "pre", "pseudo", "re", "semi", "socio", "sub", "trans", "tri", "ultra"}
)
_AROUND = ".,;:!?()[]\"'“”‘’«»"
_SLIP = 20  # a closed spelling that is this many times rarer than the hyphenated one is a slip


def is_one_word(first: str, second: str, language: str, compounds: Container[tuple[str, str]]) -> bool:
    """Whether two tokens with a hyphen between them are one word."""
    if not (first.isalpha() and second.isalpha()):
        return False
    is_acronym = len(first) > 1 and first.isupper() and not second.isupper()  # "RE-based"
    if language == "english" and first.lower() in _ENGLISH_PREFIXES and not is_acronym:
        return True
    return (_bare(first), _bare(second)) in compounds


def closed_compounds(pieces: list[str], stream: Integers) -> Compounds:
    """The hyphenated words that a text also writes closed, and no less often than with a space.

    The text is pieces[p] for p in the stream, with spaces between.
    """
    uses = tally(stream, len(pieces))
    numbers: dict[str, int] = defaultdict(count().__next__)
    word_of = np.array([numbers[_bare(piece)] for piece in pieces], np.int32)
    word_uses = np.bincount(word_of, uses).tolist()
    hyphenated: Counter[tuple[str, str]] = Counter()
    closed: Counter[tuple[str, str]] = Counter()
    for word in [word for word in numbers if "-" in word]:
        for first, second in pairwise(word.split("-")):
            pair = _bare(first), _bare(second)
            if first and second and (whole := numbers.get(first + pair[1])) is not None:
                hyphenated[pair] += word_uses[numbers[word]]
                closed[pair] = word_uses[whole]
    found = [pair for pair in closed if _SLIP * closed[pair] >= hyphenated[pair]]

    opens, closes = (np.isin(word_of, [numbers.get(pair[side], -1) for pair in found]) for side in (0, 1))
    at = np.flatnonzero(opens[stream[:-1]])
    at = at[closes[stream[at + 1]]]
    spaced = Counter(zip(word_of[stream[at]].tolist(), word_of[stream[at + 1]].tolist(), strict=True))
    return frozenset(pair for pair in found if closed[pair] >= spaced[numbers.get(pair[0]), numbers.get(pair[1])])


def compounds_in(spellings: Iterable[str]) -> Compounds:
    """The compounds that gave these spellings."""
    words = (word for spelling in spellings if "-" in spelling for word in spelling.split())
    return frozenset(pair for word in words for pair in pairwise(map(_bare, word.split("-"))))


def _bare(piece: str) -> str:
    """Without punctuation, capitals or a plural's s."""
    return piece.strip(_AROUND).lower().removesuffix("s")
