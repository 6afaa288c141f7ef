"""Which sentences are on a group of terms, and which on a theme."""

from __future__ import annotations

import numpy as np
from scipy import sparse

from muncoda.analytics.themes.grouping import Grouping
from muncoda.analytics.themes.meaning import summed, unit
from muncoda.analytics.themes.naming import Named
from muncoda.analytics.themes.runs import marks
from muncoda.data.layers import Floats, Integers
from muncoda.data.text import Text, union

_NEAR_ENOUGH = 0.65  # of the median nearness of the sentences with a group's terms

# Of the median nearness of the sentences with a theme's name: the least for a sentence with the name, for one with a
# term that has all the roots of the name, and for one with any other term.
_WITH_NAME, _WITH_KIN, _WITH_OTHER = 0.6, 0.8, 1.15


def sentences_by_groups(text: Text, grouping: Grouping, vectors: Floats) -> sparse.csc_array:
    """1 where a sentence has a leading term, or has another and is near the group in meaning."""
    holds, found = grouping.candidates.terms.holds.tocsc(), []
    for group in grouping.groups:
        sentences = union(_holding(holds, group.terms))
        nearness = _nearness(text, sentences, group.centre, vectors)
        near = sentences[nearness >= _NEAR_ENOUGH * np.median(nearness)]
        found.append(union(_holding(holds, group.leading), near))
    return _as_columns(found, holds.shape[0])


def sentences_by_themes(
    text: Text, grouping: Grouping, themes: list[Named], vectors: Floats, prose: np.ndarray
) -> sparse.csc_array:
    """1 where a sentence has one of the theme's terms, and means what the sentences with its name mean.

    "Patient" is a term of "doctors", and "a patient strategy" is not on that theme. A document that has the name keeps
    at least one sentence, so that none is said to lack a word that it uses.
    """
    candidates = grouping.candidates
    holds, found = candidates.terms.holds.tocsc(), []
    for theme in themes:
        name = theme.terms[0]
        sentences = union(_holding(holds, theme.terms))
        nearness = _nearness(text, sentences, unit(candidates.mean[[name]])[0], vectors)
        has_name = np.isin(sentences, _holding(holds, [name]))
        is_kin = (candidates.roots[name, theme.terms] == 1) & (candidates.size[theme.terms] >= candidates.size[name])
        has_kin = np.isin(sentences, _holding(holds, theme.terms[is_kin]))
        least = np.select([has_name, has_kin], [_WITH_NAME, _WITH_KIN], _WITH_OTHER) * np.median(nearness[has_name])
        on = sentences[(nearness >= least) & prose[sentences]]
        spare = sentences[has_name][np.argsort(-nearness[has_name], kind="stable")]
        documents, best = np.unique(text.sentence_document[spare], return_index=True)
        found.append(union(on, spare[best[~np.isin(documents, text.sentence_document[on])]]))
    return _as_columns(found, holds.shape[0])


def _holding(holds: sparse.csc_array, terms: Integers | list[int]) -> Integers:
    """The sentences of each of these terms, one after the other."""
    return np.concatenate([holds.indices[holds.indptr[term] : holds.indptr[term + 1]] for term in terms])


def _nearness(text: Text, sentences: Integers, centre: Floats, vectors: Floats) -> Floats:
    return (unit(summed(text.incidence[sentences], vectors)) * centre).sum(axis=1)


def _as_columns(found: list[Integers], sentences: int) -> sparse.csc_array:
    column = np.repeat(np.arange(len(found)), [len(own) for own in found])
    return (
        marks(np.concatenate([np.empty(0, np.int32), *found]), column, (sentences, len(found))).astype(np.int32).tocsc()
    )
