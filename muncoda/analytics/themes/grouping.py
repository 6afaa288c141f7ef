"""Terms to themes: the best names that differ from one another, each with the terms that are used as it is."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from muncoda.analytics.themes.contexts import Contexts
from muncoda.analytics.themes.meaning import unit
from muncoda.analytics.themes.merit import Merit
from muncoda.analytics.themes.runs import marks
from muncoda.analytics.themes.terms import Terms
from muncoda.data.layers import Floats, Integers
from muncoda.data.text import Text

MOST_THEMES = 110
CANDIDATES = 2_000
ALIKE = 0.62, 0.81  # the likeness from which a name is another's twin: for the weakest names, and for the best
_JOINING = 0.68  # the likeness from which a term may join a theme
_KINDRED = 0.15  # added to the cosine of two terms whose words begin alike, twice if all do: "migration", "migrants"
_ROOT_LETTERS = 4
_BROADER, _LESS_ALIKE = 2.5, 0.1  # a term with so many times the sentences is less of a twin: "waste", "landfill"
_WEAKEST = 0.38  # of the mean rank of the ten best names
_TRUE = 0.82  # a term's sentences must lie this near to a theme, against those of the theme's name
_MOST_TERMS = 15
_USUAL_SHARE = 0.4  # a phrase that has this share of a word's sentences says better what is meant
_NAMED_SHARE = 0.6  # a name that fewer of its theme's sentences have gets a second term


class Group(NamedTuple):
    """A theme, as numbers of terms."""

    terms: Integers
    named: int  # the first one or two terms are its name
    sentences: Integers
    centre: Floats
    clarity: float


class _Candidates(NamedTuple):
    """The terms that may name or join a theme."""

    rank: Floats  # as a name
    sentences: Integers
    size: Integers  # in tokens
    roots: Floats  # between each two: the share of the shorter one's words that begin as a word of the other does
    likeness: Floats  # between each two


def group_terms(text: Text, terms: Terms, contexts: Contexts, merit: Merit) -> list[Group]:
    spread = np.log1p(terms.usage.documents.to_numpy())
    rank = merit.name * spread * terms.usage.sentences.to_numpy() ** 0.08
    if not rank.any():
        return []
    numbers = np.union1d(_best(rank, CANDIDATES // 2), _best(merit.subject * spread * (rank > 0), CANDIDATES))
    terms, mean, proper = terms.taking(numbers), contexts.mean[numbers], merit.proper[numbers]
    candidates = _candidates(text, terms, rank[numbers], mean)
    heads = _heads(candidates, int(np.clip(np.sqrt(len(text.tokens)) / 5, 10, MOST_THEMES)))

    nearness = mean @ unit(mean[heads]).T
    true = nearness >= _TRUE * nearness[heads, np.arange(len(heads))]
    likeness = np.where(true, candidates.likeness[:, heads], 0)
    head, joins = heads[likeness.argmax(axis=1)], likeness.max(axis=1) >= _JOINING
    joins &= _is_whole(terms) & (proper[head] | ~proper)
    joins[heads] = False

    holds, best = terms.holds.tocsc(), candidates.rank[heads[:10]].mean()
    groups = []
    for first in heads:
        others = np.flatnonzero(joins & (head == first))
        others = others[_best(candidates.rank[others], _MOST_TERMS - 1)]
        sentences = np.unique(holds[:, [first, *others]].indices)
        name = _name(candidates, first, others, len(sentences), _WEAKEST * best)
        members = np.array([*name, *(term for term in [first, *others] if term not in name)])
        centre = unit((candidates.sentences[members] @ mean[members])[None])[0]
        groups.append(Group(numbers[members], len(name), sentences, centre, min(1, candidates.rank[first] / best)))
    return groups


def _candidates(text: Text, terms: Terms, rank: Floats, mean: Floats) -> _Candidates:
    usage, centres, roots = terms.usage, unit(mean), _shared_roots(text, terms)
    same_roots = (roots == 1) & np.equal.outer(usage["size"].to_numpy(), usage["size"].to_numpy())
    likeness = centres @ centres.T + _KINDRED * np.add(roots == 1, same_roots, dtype=np.float32)
    return _Candidates(rank, usage.sentences.to_numpy(), (usage.stop - usage.start).to_numpy(), roots, likeness)


def _heads(candidates: _Candidates, most: int) -> Integers:
    """Down the ranks, each term that is unlike all that were taken."""
    rank, sentences = candidates.rank, candidates.sentences
    heads: list[int] = []
    for term in _best(rank, len(rank)).tolist():
        strength = rank[term] / rank[heads[:10] or term].mean()
        if len(heads) == most or strength < _WEAKEST:
            break
        broader = sentences[term] >= _BROADER * sentences[heads]
        if (candidates.likeness[term, heads] - _LESS_ALIKE * broader).max(initial=0) < np.interp(
            strength, [_WEAKEST, 0.75], ALIKE
        ):
            heads.append(term)
    return np.array(heads)


def _is_whole(terms: Terms) -> np.ndarray:
    """Whether a term is used by itself, and not only as a part of others."""
    usage = terms.usage
    return ((usage.continued < 0.6) & ((usage["size"] > 1) | (usage.alone >= 0.15))).to_numpy()


def _name(candidates: _Candidates, first: int, others: Integers, sentences: int, least_rank: float) -> list[int]:
    """A theme's first term, and a second one where that alone would be untrue to many sentences."""
    rank, uses, short = candidates.rank, candidates.sentences, candidates.size <= 2
    fuller = others[(candidates.roots[first, others] == 1) & (candidates.size[others] > candidates.size[first])]
    usual = fuller[uses[fuller] >= _USUAL_SHARE * uses[first]]
    if candidates.size[first] == 1 and len(usual):
        first = usual[0]  # "carbon neutrality" for "neutrality"
    fit = short[others] & (candidates.roots[first, others] == 0) & (rank[others] >= least_rank)
    seconds = others[fit & (3 * uses[others] >= uses[first])]
    if uses[first] >= _NAMED_SHARE * sentences or not short[first] or not len(seconds):
        return [first]
    return [first, seconds[np.argmax(uses[seconds] * rank[seconds])]]


def _best(values: Floats, count: int) -> Integers:
    """The places of the largest values above 0, the largest first."""
    best = np.argsort(-values, kind="stable")[:count]
    return best[values[best] > 0]


def _shared_roots(text: Text, terms: Terms) -> Floats:
    term, place = np.nonzero(terms.words >= 0)
    stems = text.vocabulary.stems
    root = np.unique([stems[word][:_ROOT_LETTERS] for word in terms.words[term, place]], return_inverse=True)[1]
    roots = marks(term, root, (len(terms.words), root.max() + 1))
    sizes = np.diff(roots.indptr).astype(np.float32)
    return (roots @ roots.T).toarray() / np.minimum.outer(sizes, sizes)
