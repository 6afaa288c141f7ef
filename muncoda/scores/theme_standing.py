"""Which themes are subjects in their own right, whose absence says something, and which go together."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from scipy import sparse

from muncoda.data.layers import Floats, Integers
from muncoda.data.text import offsets_of
from muncoda.scores.matching import stored_wording
from muncoda.scores.multiplex import Multiplex
from muncoda.scores.once import once
from muncoda.scores.theme_traces import theme_traces
from muncoda.scores.theme_words import beyond_chance
from muncoda.scores.themes import themes

_REACH = 2  # sentences before and after
_TWIN = 0.75  # the cosine from which two themes are one gap
_SCATTERED = 0.05  # what a theme is worth whose sentences never stand together, against 1 for one whose always do
_BEST = 8  # themes, whose mean worth counts as 1


class Standing(NamedTuple):
    worth: Floats  # by theme, from 0 to 1: high for a clear one, to which writers give whole passages in its own terms
    beside: Floats  # themes by themes: how often a sentence on the first stands by one on the second, beyond chance
    twins: np.ndarray  # themes by themes: whether they mean nearly the same


@once
def theme_standing(multiplex: Multiplex) -> Standing:
    """Only for a corpus that has themes."""
    found = themes(multiplex)
    on, size = found.sentences.tocsr(), found.sentences.shape[0]
    around = sum(sparse.eye_array(size, k=step) @ on for step in range(-_REACH, _REACH + 1) if 0 < abs(step) < size)
    beside, staying = beyond_chance(on, on + around), beyond_chance(on, around).diagonal()
    np.fill_diagonal(beside, 0)
    worth = np.sqrt(depth(found.counts) * found.clarity) * theme_traces(multiplex).sharpness * (staying + _SCATTERED)
    # A theme that stands mostly among figures is a method or a statistic: "base year", "total emissions".
    worth *= 1 - beyond_chance(on, sparse.csr_array(_has_figure(multiplex)[:, None]))[:, 0]
    best = max(np.sort(worth)[-_BEST:].mean(), 1e-9)
    twins = np.einsum("ad,bd->ab", found.centres, found.centres) >= _TWIN
    return Standing(np.minimum(worth / best, 1), beside, twins)


def depth(counts: Integers) -> Floats:
    """By subject: how much these documents have on it. One long document cannot speak for all."""
    return np.log1p(counts).mean(axis=0)


def _has_figure(multiplex: Multiplex) -> Integers:
    """By sentence: 1 if it has a number."""
    wording = stored_wording(multiplex)
    before = offsets_of(np.array([form[:1].isdigit() for form in wording.forms], np.int8)[wording.tokens])
    return np.minimum(np.diff(before[wording.offsets]), 1)
