"""The measure `themes` of a network, and what each theme adds to it."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from scipy import sparse

from muncoda.analytics.network_similarity import FEW
from muncoda.analytics.themes import similarity
from muncoda.analytics.themes.similarity import Evidence, Profiles
from muncoda.data.layers import Floats, Integers
from muncoda.data.theme_edits import membership
from muncoda.runtime import parallel
from muncoda.scores.likeness import paired_word_counts
from muncoda.scores.meaning import formula_sentences
from muncoda.scores.multiplex import Multiplex
from muncoda.scores.once import once
from muncoda.scores.theme_search import search_themes
from muncoda.scores.themes import joined_themes, nearness_by_document, themes

FEWEST_THEMES = 5


class Likeness(NamedTuple):
    """Why two documents are alike. The sum of all this is their likeness before diffusion, from -1 to 1."""

    by_theme: Floats  # above 0 where both treat a theme more than the mean, or both less
    stressed: np.ndarray  # by theme: whether both treat it more than the mean
    field: float  # what they gain from terms that are on no theme, and from lying in one field of the corpus


@once
def why_not_by_themes(multiplex: Multiplex) -> str | None:
    """The statement for a corpus whose themes cannot carry the measure; None for any other."""
    usable = np.diff(multiplex.counts.matrix.indptr) > 0
    differing = len(np.unique(multiplex.passages.original[usable]))
    if differing <= FEW:
        cause = f"Themes cannot tell which of {differing} different documents are alike; that takes {FEW + 1}"
    elif len(search_themes(multiplex).groups.centres) < FEWEST_THEMES:
        cause = f"These documents are too short, or too unlike, to share {FEWEST_THEMES} themes"
    else:
        return None
    return f"{cause}. They are compared by their words and word pairs, as under the measure `network`."


def theme_likeness(multiplex: Multiplex, first: int, second: int) -> Likeness:
    """All is 0 when `why_not_by_themes` has a statement."""
    if why_not_by_themes(multiplex):
        count = len(themes(multiplex).names)
        return Likeness(np.zeros(count), np.zeros(count, bool), 0)
    by_theme, rest = theme_profiles(multiplex)
    one, other = by_theme[first], by_theme[second]
    shown = membership(joined_themes(multiplex))
    return Likeness((one * other) @ shown, (one @ shown > 0) & (other @ shown > 0), float(rest[first, second]))


@once
def theme_profiles(multiplex: Multiplex) -> tuple[Floats, Floats]:
    """`Profiles.themes` and `Profiles.rest`, of the themes as found. Only if `why_not_by_themes` says nothing."""
    with parallel.one_blas_thread():
        return _by_themes(multiplex, group_profiles(multiplex))


def group_profiles(multiplex: Multiplex) -> Profiles:
    """Of all the groups of terms, named or not."""
    return _profiles(multiplex, nearness_by_document(multiplex, as_found=True))


def similarity_by_themes(multiplex: Multiplex) -> Floats:
    with parallel.one_blas_thread():
        profiles = group_profiles(multiplex)
        theme_profiles.remember(_by_themes(multiplex, profiles), multiplex)
        return similarity.theme_similarity(profiles)


def sample_by_themes(multiplex: Multiplex, nearness: Iterable[Floats], times: Integers) -> Floats:
    """The measure on a sample that has each sentence so many times. `nearness` is `nearness_by_document`, as found."""
    return similarity.theme_similarity(_profiles(multiplex, nearness, times))


def _by_themes(multiplex: Multiplex, profiles: Profiles) -> tuple[Floats, Floats]:
    """The themes of one group share its part of a likeness. The part of a group without a theme goes to the rest."""
    group = search_themes(multiplex).groups.of_theme
    sharing = np.bincount(group, minlength=profiles.themes.shape[1])
    unnamed = profiles.themes[:, sharing == 0]
    return profiles.themes[:, group] / np.sqrt(sharing[group], dtype=np.float32), profiles.rest + unnamed @ unnamed.T


def _profiles(multiplex: Multiplex, nearness: Iterable[Floats], times: Integers | int = 1) -> Profiles:
    search, borders = search_themes(multiplex), multiplex.text.document_offsets
    paired = sparse.diags_array(np.diff(multiplex.counts.matrix.indptr) > 0, dtype=np.float64)
    times = np.where(formula_sentences(multiplex), 0, times)
    words = paired @ paired_word_counts(multiplex, times)
    by_document = sparse.csr_array((times, np.arange(borders[-1], dtype=np.int32), borders.astype(np.int32)))
    uses_terms = (by_document @ search.groups.sentences).toarray() > 0
    treatment = [
        similarity.treatment(np.repeat(own, times[start:stop], axis=0), uses)
        for own, uses, (start, stop) in zip(nearness, uses_terms, pairwise(borders.tolist()), strict=True)
    ]
    return similarity.theme_profiles(Evidence(np.array(treatment), by_document @ search.holds, words))
