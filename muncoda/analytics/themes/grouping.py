"""Terms to groups: the best names that differ from one another, each with the terms that are used as it is."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from scipy import sparse

from muncoda.analytics.themes.contexts import Contexts
from muncoda.analytics.themes.meaning import unit
from muncoda.analytics.themes.merit import Merit
from muncoda.analytics.themes.runs import marks
from muncoda.analytics.themes.terms import Terms
from muncoda.data.layers import Floats, Integers
from muncoda.data.text import Text, union

MOST_THEMES = 100
MOST_TERMS = 15
_CANDIDATES = 2_000

# A name's strength is its rank over the mean of the ten best. These are the least to name a theme, and to join one.
_PHRASE, _WORD, _MEMBER = 0.37, 0.43, 0.22
_STRONG = 0.65

# The likeness of two terms is the cosine of their sentences, and a little more where their words begin alike.
_KINDRED, _ROOT_LETTERS = 0.15, 4
_TWINS = 0.8  # from this likeness two strong names, or two whole themes, are one
_WEAK_TWINS = 0.62  # a weak name must differ more to be worth a row
_JOINING = 0.68
_WITHIN = 0.82  # a term is within another if its sentences lie this near to it, against that one's own sentences
_LISTED = 0.25  # of the rarer one's sentences: two terms that share these are two things, as "education and health" are
_APART = (
    0.1  # is taken from the likeness of those, and of a term that is not within the other, as "waste" of "landfill"
)

_USUAL_SHARE = 0.3  # a phrase with this share of a word's sentences says better what is meant
_NAMED_SHARE = 0.6  # a name that fewer of its theme's sentences have gets a second term


class Group(NamedTuple):
    """Terms that are used alike, the best name first."""

    terms: Integers
    leading: list[int]  # the one or two that most of its sentences have
    centre: Floats


class Candidates(NamedTuple):
    """The terms that may name or join a theme. The matrices have a row and a column for each."""

    terms: Terms
    rank: Floats  # as a name
    mean: Floats  # of its sentences
    burstiness: Floats
    proper: np.ndarray
    sentences: Integers
    size: Integers  # in tokens
    roots: Floats  # the share of the shorter one's words that begin as a word of the other does
    likeness: Floats
    within: np.ndarray  # whether the row's term is within the column's
    together: Floats  # the share of the rarer one's sentences that have both
    apart: np.ndarray  # whether it is broader than the column's, or is strong and listed beside it


class Grouping(NamedTuple):
    """The groups, the clearest first. Terms are numbered among the candidates."""

    candidates: Candidates
    strength: Floats  # by term
    groups: list[Group]


def group_terms(text: Text, terms: Terms, contexts: Contexts, merit: Merit) -> Grouping:
    """More text has room for more groups."""
    rank = merit.name * np.log1p(terms.usage.documents.to_numpy()) * terms.usage.sentences.to_numpy() ** 0.08
    numbers = _best(rank, _CANDIDATES)
    candidates = _candidates(
        text, terms.taking(numbers), rank[numbers], contexts.taking(numbers), merit.proper[numbers]
    )
    if not len(numbers):
        return Grouping(candidates, candidates.rank, [])
    heads = _heads(candidates, int(np.clip(np.sqrt(len(text.tokens)) / 5, 10, MOST_THEMES)))
    strength = candidates.rank / candidates.rank[heads[:10]].mean()
    heads = _without_twins(candidates, _members(candidates, heads, strength))
    by_term = candidates.terms.holds.tocsc()
    groups = [
        Group(members, _leading(candidates, members, strength, by_term), centre_of(candidates, members))
        for members in _members(candidates, heads, strength)
    ]
    return Grouping(candidates, strength, groups)


def _candidates(text: Text, terms: Terms, rank: Floats, contexts: Contexts, proper: np.ndarray) -> Candidates:
    usage, mean, roots = terms.usage, contexts.mean, _shared_roots(text, terms)
    centres = unit(mean)
    same_roots = (roots == 1) & np.equal.outer(usage["size"].to_numpy(), usage["size"].to_numpy())
    likeness = centres @ centres.T + _KINDRED * (roots**2 + same_roots)
    nearness = mean @ centres.T
    within = nearness >= _WITHIN * nearness.diagonal()
    size = (usage.stop - usage.start).to_numpy()
    uses = usage.sentences.to_numpy()
    together = np.divide((terms.holds.T @ terms.holds).toarray(), np.minimum.outer(uses, uses), dtype=np.float32)
    listed = (together >= _LISTED) & (roots == 0)
    strong = rank >= _STRONG * (rank[:10].mean() if len(rank) else 0)
    apart = ~within | (listed & strong[:, None])
    return Candidates(
        terms, rank, mean, contexts.burstiness, proper, uses, size, roots, likeness, within, together, apart
    )


def _shared_roots(text: Text, terms: Terms) -> Floats:
    term, place = np.nonzero(terms.words >= 0)
    stems = text.vocabulary.stems
    root = np.unique([stems[word][:_ROOT_LETTERS] for word in terms.words[term, place]], return_inverse=True)[1]
    roots = marks(term, root, (len(terms.words), root.max(initial=0) + 1))
    sizes = np.diff(roots.indptr).astype(np.float32)
    return (roots @ roots.T).toarray() / np.minimum.outer(sizes, sizes)


def _heads(candidates: Candidates, most: int) -> Integers:
    """Down the ranks, each term that is strong enough, and unlike all that were taken."""
    heads = [0]
    for term in range(1, len(candidates.rank)):
        strength = candidates.rank[term] / candidates.rank[heads[:10]].mean()
        if len(heads) == most or strength < _PHRASE:
            break
        likeness = candidates.likeness[term, heads] - np.where(candidates.apart[term, heads], _APART, 0)
        differs = likeness.max() < np.interp(strength, [_PHRASE, _STRONG], [_WEAK_TWINS, _TWINS])
        if differs and (candidates.size[term] > 1 or strength >= _WORD):
            heads.append(term)
    return np.array(heads)


def _members(candidates: Candidates, heads: Integers, strength: Floats) -> list[Integers]:
    """Each head, and then the best of the terms that are within it and most like it."""
    usage, proper = candidates.terms.usage, candidates.proper
    whole = ((usage.continued < 0.6) & ((usage["size"] > 1) | (usage.alone >= 0.15))).to_numpy()
    kindred = candidates.roots[:, heads] == 1
    fits = np.where(kindred, _MEMBER / 2, _MEMBER) <= strength[:, None]
    fits &= whole[:, None] & candidates.within[:, heads] & (kindred | (proper[:, None] == proper[heads]))
    fits[heads] = False
    likeness = np.where(fits, candidates.likeness[:, heads], 0)
    theme = np.where(likeness.max(axis=1) >= _JOINING, likeness.argmax(axis=1), -1)
    return [np.append(head, np.flatnonzero(theme == number)[: MOST_TERMS - 1]) for number, head in enumerate(heads)]


def centre_of(candidates: Candidates, members: Integers) -> Floats:
    return unit((candidates.sentences[members] @ candidates.mean[members])[None])[0]


def _without_twins(candidates: Candidates, groups: list[Integers]) -> Integers:
    """The heads of the themes that are no twin of an earlier one, now that each has its terms."""
    heads, centres = np.array([own[0] for own in groups]), np.array([centre_of(candidates, own) for own in groups])
    likeness = centres @ centres.T + _KINDRED * candidates.roots[np.ix_(heads, heads)] ** 2
    kept: list[int] = []
    for theme, head in enumerate(heads):
        if likeness[theme, kept].max(where=~candidates.apart[head, heads[kept]], initial=0) < _TWINS:
            kept.append(theme)
    return heads[kept]


def _leading(candidates: Candidates, members: Integers, strength: Floats, holds: sparse.csc_array) -> list[int]:
    """A group's first term, and a second one where many of its sentences lack that."""
    uses, size, first, others = candidates.sentences, candidates.size, members[0], members[1:]
    usual = (candidates.roots[first, others] == 1) & (size[others] > 1) & (uses[others] >= _USUAL_SHARE * uses[first])
    usual &= 2 * strength[others] >= strength[first]
    if size[first] == 1 and usual.any():
        return [others[usual][0]]  # "carbon neutrality" for "neutrality"
    sentences = len(union(holds[:, members].indices))
    fits = (candidates.roots[first, others] == 0) & (size[others] <= 2) & (3 * uses[others] >= uses[first])
    seconds = others[fits & (strength[others] >= max(_WORD, strength[first] / 2))]
    if uses[first] >= _NAMED_SHARE * sentences or size[first] > 2 or not len(seconds):
        return [first]
    second = seconds[np.argmax(uses[seconds] * strength[seconds])]
    return [second] if uses[second] >= _NAMED_SHARE * sentences else [first, second]


def _best(values: Floats, count: int) -> Integers:
    """The places of the largest values above 0, the largest first."""
    best = np.argsort(-values, kind="stable")[:count]
    return best[values[best] > 0]
