"""Terms to themes: the best names that differ from one another, each with the terms that are used as it is."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from muncoda.analytics.themes.contexts import Contexts
from muncoda.analytics.themes.meaning import unit
from muncoda.analytics.themes.merit import Merit, proper_names
from muncoda.analytics.themes.runs import marks
from muncoda.analytics.themes.terms import Terms
from muncoda.data.layers import Floats, Integers
from muncoda.data.text import Text

MOST_THEMES = 120
CANDIDATES = 2_000
ALIKE = 0.68  # the cosine from which two terms are one theme
_KINDRED = 0.12  # added to the cosine of two terms whose words begin alike: "migration" and "migrants"
_ROOT_LETTERS = 5
_WEAKEST = 0.3  # of the mean rank of the ten best names
_TRUE = 0.85  # a term's sentences must lie this near to a theme, against those of the theme's name
_MOST_TERMS = 15


class Group(NamedTuple):
    """A theme, as numbers of terms."""

    terms: Integers  # its name first
    sentences: Integers
    centre: Floats
    clarity: float


def group_terms(text: Text, terms: Terms, contexts: Contexts, merit: Merit) -> list[Group]:
    usage = terms.usage
    spread = np.log1p(usage.documents.to_numpy())
    rank = merit.name * spread * usage.sentences.to_numpy() ** 0.15
    candidates = np.union1d(_best(rank, CANDIDATES // 2), _best(merit.subject * spread, CANDIDATES))
    if not rank.any():
        return []
    rank, mean, own = rank[candidates], contexts.mean[candidates], terms.taking(candidates)
    centres = unit(mean)
    likeness = centres @ centres.T + _KINDRED * _shared_roots(text, own)
    heads = _heads(rank, likeness, int(np.clip(np.sqrt(len(text.tokens)) / 6, 5, MOST_THEMES)))

    theme = likeness[:, heads].argmax(axis=1)
    head = heads[theme]
    nearness = np.einsum("ij,ij->i", mean, centres[head])
    whole = (own.usage.continued.to_numpy() < 0.6) & ((own.usage["size"] > 1) | (own.usage.alone >= 0.15)).to_numpy()
    joins = (likeness[np.arange(len(head)), head] >= ALIKE) & (nearness >= _TRUE * nearness[head]) & whole
    joins &= ~proper_names(own) | proper_names(own)[head]
    holds = own.holds.tocsc()
    groups = []
    for first in heads:
        members = np.flatnonzero(joins & (head == first) & (np.arange(len(head)) != first))
        members = np.append(first, members[_best(rank[members], _MOST_TERMS - 1)])
        centre = unit((np.diff(holds.indptr)[members] @ mean[members])[None])[0]
        clarity = min(1, rank[first] / rank[heads[:10]].mean())
        groups.append(Group(candidates[members], np.unique(holds[:, members].indices), centre, clarity))
    return groups


def _best(values: Floats, count: int) -> Integers:
    """The places of the largest values above 0, the largest first."""
    best = np.argsort(-values, kind="stable")[:count]
    return best[values[best] > 0]


def _heads(rank: Floats, likeness: Floats, most: int) -> Integers:
    """Down the ranks, each term that is unlike all that were taken."""
    heads: list[int] = []
    ranked = _best(rank, len(rank))
    for term in ranked[rank[ranked] >= _WEAKEST * rank[ranked[:10]].mean()].tolist():
        if len(heads) < most and likeness[term, heads].max(initial=0) < ALIKE:
            heads.append(term)
    return np.array(heads)


def _shared_roots(text: Text, terms: Terms) -> Floats:
    """Terms by terms: the share of the shorter one's words that begin as a word of the other does."""
    term, place = np.nonzero(terms.words >= 0)
    stems = text.vocabulary.stems
    root = np.unique([stems[word][:_ROOT_LETTERS] for word in terms.words[term, place]], return_inverse=True)[1]
    roots = marks(term, root, (len(terms.words), root.max() + 1))
    sizes = np.diff(roots.indptr).astype(np.float32)
    return (roots @ roots.T).toarray() / np.minimum.outer(sizes, sizes)
