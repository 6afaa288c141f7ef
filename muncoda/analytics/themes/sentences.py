"""Which sentences are on a theme."""

from __future__ import annotations

import numpy as np
from scipy import sparse

from muncoda.analytics.themes.grouping import Group
from muncoda.analytics.themes.meaning import summed, unit
from muncoda.analytics.themes.runs import marks
from muncoda.analytics.themes.terms import Terms
from muncoda.data.layers import Floats, Integers
from muncoda.data.text import Text

_NEAR_ENOUGH = 0.65  # of the median nearness of the sentences with a theme's terms


def sentences_by_themes(text: Text, terms: Terms, groups: list[Group], vectors: Floats) -> sparse.csc_array:
    """1 where a sentence has the theme's name, or has another of its terms and is near it in meaning.

    "Patient" is a term of "doctors", and "a patient strategy" is not on that theme.
    """
    holds = terms.holds.tocsc()
    found = [_sentences_on(text, holds, group, vectors) for group in groups]
    theme = np.repeat(np.arange(len(groups)), [len(own) for own in found])
    sentence = np.concatenate([np.empty(0, np.int32), *found])
    return marks(sentence, theme, (holds.shape[0], len(groups))).astype(np.int32).tocsc()


def _sentences_on(text: Text, holds: sparse.csc_array, group: Group, vectors: Floats) -> Integers:
    sentences = np.unique(holds[:, group.terms].indices)
    nearness = (unit(summed(text.incidence[sentences], vectors)) * group.centre).sum(axis=1)
    near = sentences[nearness >= _NEAR_ENOUGH * np.median(nearness)]
    return np.union1d(holds[:, group.terms[: group.named]].indices, near)
