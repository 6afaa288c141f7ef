"""Themes that are named by a term of art, for which its words apart do not stand: "loss and damage".

Only the phrase itself names such a theme. It does not depend on a writer's circumstances, so a few peers make it
expected. But a document may mean it in its own words, so it comes last among the gaps, and never alone.
"""

from __future__ import annotations

import numpy as np

from muncoda.data.layers import Floats, Integers
from muncoda.data.text import union
from muncoda.scores.matching import matcher
from muncoda.scores.multiplex import Multiplex
from muncoda.scores.once import once
from muncoda.scores.theme_search import search_themes
from muncoda.scores.themes import themes

_LEAST_SHARE = 0.3  # of the peers
_LEAST_WORTH = 0.3


def set_phrases(multiplex: Multiplex) -> np.ndarray:
    """By theme: whether its name has a small word inside."""
    pairs = zip(themes(multiplex).terms, themes(multiplex).words, strict=True)
    return np.array([len(written[0].split()) > len(words[0]) > 1 for written, words in pairs], bool)


@once
def terms_of_art(multiplex: Multiplex) -> np.ndarray:
    """By theme: whether its name is a set phrase of which no word tells a subject."""
    telling = search_themes(multiplex).telling
    has_telling_word = np.array([telling[list(terms[0])].any() for terms in themes(multiplex).words], bool)
    return set_phrases(multiplex) & ~has_telling_word


def naming_sentences(multiplex: Multiplex, theme: int) -> Integers:
    """Those that have a term of art as it is written, or are on its theme."""
    found = themes(multiplex)
    return union(matcher(multiplex).sentences(found.terms[theme][0]), found.sentences_on(theme))


def is_expected_term(multiplex: Multiplex, among_peers: Floats) -> np.ndarray:
    """By theme: whether it is a term of art that enough of the peers treat."""
    return terms_of_art(multiplex) & (among_peers >= _LEAST_SHARE)


def set_apart(multiplex: Multiplex, merit: Floats, worth: Floats) -> tuple[Floats, list[int]]:
    """The gaps' merits without the terms of art; and those of them that may follow the other gaps, if there are any."""
    of_art = terms_of_art(multiplex)
    return np.where(of_art, 0, merit), np.flatnonzero(of_art & (merit > 0) & (worth >= _LEAST_WORTH)).tolist()
