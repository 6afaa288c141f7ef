"""Groups to themes: only those that have a clear name of their own are shown, each under one term."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from muncoda.analytics.themes.grouping import Grouping, centre_of
from muncoda.analytics.themes.meaning import unit
from muncoda.analytics.themes.merit import WordKinds
from muncoda.analytics.themes.terms import Token, Writing, per_sentence
from muncoda.data.layers import Floats, Integers

# Strengths, as in `grouping`.
_FURTHER_PHRASE, _FURTHER_WORD = 0.45, 0.55  # the least for a further theme of a group
_STRONG = 0.66

_FEWEST_SENTENCES = 8  # for a phrase that is named in the place of a word
_FURTHER_SHARE = 0.25  # of the sentences of a group's best term: a further theme needs so many
_USUAL_SHARE, _MODIFIER_SHARE = 0.35, 0.15  # of a word's sentences: a phrase with so many says better what is meant
_MODIFIER = 0.33  # a word that stands alone less often than this may be only a part of a name
_AS_NOUN = 0.3  # a phrase that follows an article or a preposition less often may begin with a verb
_SET_PHRASE = 0.4  # of the groups' median burstiness: a weak term with less is said in passing
_STATISTIC = 0.55  # a phrase whose sentences have a figure this often, beyond chance, is a way to count

# From this likeness two names are one. It takes less if the later one is weak, or if they have a root in common.
_TWINS, _WEAK_TWINS, _KINDRED_TWINS, _WEAK_KINDRED_TWINS = 0.84, 0.8, 0.765, 0.62
_ROOT_LETTERS = 6
_SIBLING_TWINS = 0.9  # the same for two that are said together, within one group
_SAID_TOGETHER = 0.15  # of the rarer one's sentences: two names for one thing share fewer
_LISTED = 0.25, 0.6  # the same share for two things that are often listed together, as drought and floods are


class Named(NamedTuple):
    """A theme, as numbers of candidates."""

    terms: Integers  # its name first
    group: int
    centre: Floats
    clarity: float


def name_groups(grouping: Grouping, stems: list[str], writing: Writing, kinds: WordKinds) -> list[Named]:
    """The clearest first. A group of two things, as drought and floods are, gives two themes; an unclear one, none."""
    candidates, strength, groups = grouping
    if not groups:
        return []
    words, definite = candidates.terms.words, _says_what(grouping, writing, kinds)
    clear = definite & ~_in_passing(grouping)
    telling = np.append(~(kinds.general | kinds.vague), False)  # the places past a term's last word are -1
    roots = [{stems[word][:_ROOT_LETTERS] for word in own[telling[own]]} for own in words]

    group_of: dict[int, int] = {}  # by name
    taken_in: dict[int, list[Integers]] = {}  # by name: the terms of its twins
    # Of twins, the stronger stays, or the one with many more sentences. An unclear term comes last.
    breadth = np.where(clear, strength * candidates.sentences**0.25, 0)
    for number, group in sorted(enumerate(groups), key=lambda own: -breadth[own[1].terms[0]]):
        head = group.terms[0]
        if (name := _first_name(grouping, group.terms, definite, clear[head], kinds)) is None:
            continue
        if (twin := _twin(grouping, roots, head if clear[head] else name, list(group_of))) is None:
            group_of[name] = number
        else:
            taken_in.setdefault(twin, []).append(group.terms)
    firsts = set(group_of)
    for number, group in enumerate(groups):
        for name in group.terms[clear[group.terms] & ~kinds.general[words[group.terms, 0]]].tolist():
            names = list(group_of)
            if _is_further(grouping, name, group.terms, names) and _twin(grouping, roots, name, names) is None:
                group_of[name] = number

    found = []
    for name, number in group_of.items():
        members = groups[number].terms
        own = _share_of(grouping, name, members, [other for other in group_of if group_of[other] == number])
        terms = np.concatenate([own, *taken_in.get(name, [])])
        foreign = np.isin(terms, list(group_of)) | (clear[terms] & _is_listed_beside(grouping, terms, name))
        terms = terms[(terms == name) | ~foreign]
        clarity = (strength[members[0] if name in firsts else name] + strength[name]) / 2
        found.append(Named(terms, number, centre_of(candidates, own), min(1, clarity)))
    return sorted(found, key=lambda theme: (-theme.clarity, theme.group))


def _share_of(grouping: Grouping, name: int, members: Integers, names: list[int]) -> Integers:
    """The name, and the group's terms that are more like it than like the group's other names."""
    others = members[~np.isin(members, names)]
    nearest = grouping.candidates.likeness[np.ix_(others, np.array(names))].argmax(axis=1)
    return np.append(name, others[nearest == names.index(name)])


def _in_passing(grouping: Grouping) -> np.ndarray:
    """By term: whether it is a set phrase on which nobody dwells, as "future generations" is."""
    burstiness = grouping.candidates.burstiness
    usual = np.median(burstiness[[group.terms[0] for group in grouping.groups]])
    return (burstiness < _SET_PHRASE * usual) & (grouping.strength < _STRONG)


def _says_what(grouping: Grouping, writing: Writing, kinds: WordKinds) -> np.ndarray:
    """By term: False for a word such as "deal", and for a way to count, such as "total emissions"."""
    candidates = grouping.candidates
    usage, words, holds = candidates.terms
    has_figure = per_sentence(writing, writing.word == Token.NUMBER) > 0
    chance = has_figure.mean()
    statistic = (has_figure @ holds) / candidates.sentences - chance > _STATISTIC * (1 - chance)
    return ~np.where(usage["size"] == 1, kinds.unclear[words[:, 0]], statistic)


def _first_name(
    grouping: Grouping, members: Integers, definite: np.ndarray, clear_head: bool, kinds: WordKinds
) -> int | None:
    """The group's best term. A word gives way to the phrase that people write: "chemical" to "chemical weapons"."""
    candidates, strength, head = grouping.candidates, grouping.strength, members[0]
    usage, words, _ = candidates.terms
    if candidates.size[head] == 1:
        phrases = members[(candidates.size[members] > 1) & definite[members] & ~kinds.general[words[members, 0]]]
        phrases = phrases[candidates.sentences[phrases] >= _FEWEST_SENTENCES]
        last = words[phrases, usage["size"].to_numpy()[phrases] - 1]
        share = candidates.sentences[phrases] / candidates.sentences[head]
        if clear_head:
            modifies = (usage.alone[head] < _MODIFIER) & (last != words[head, 0])
            says_more = share >= np.where(modifies, _MODIFIER_SHARE, _USUAL_SHARE)
        else:
            says_more = (share >= _MODIFIER_SHARE / 2) & (usage.as_noun.to_numpy()[phrases] >= _AS_NOUN)
        says_more &= (words[phrases] == words[head, 0]).any(axis=1)
        commoner = (share >= 1) & (strength[phrases] >= _FURTHER_PHRASE)  # "solid waste" beside "landfill"
        fitting = phrases[(says_more | commoner) & ~kinds.general[last]]
        if len(fitting):
            return int(fitting[0])
    return int(head) if clear_head else None


def _twin(grouping: Grouping, roots: list[set[str]], term: int, names: list[int]) -> int | None:
    """The name that says the same. Two that are often said together are two things, however alike."""
    candidates, weak = grouping.candidates, grouping.strength[term] < _STRONG
    kindred = np.array([bool(roots[term] & roots[name]) for name in names], bool)
    likeness, cosines = (
        candidates.likeness[term, names],
        unit(candidates.mean[names]) @ unit(candidates.mean[[term]])[0],
    )
    same = kindred & (likeness >= (_WEAK_KINDRED_TWINS if weak else _KINDRED_TWINS))
    same |= cosines >= (_WEAK_TWINS if weak else _TWINS)
    same &= candidates.together[term, names] < _SAID_TOGETHER
    return names[np.argmax(likeness * same)] if same.any() else None


def _is_further(grouping: Grouping, term: int, members: Integers, names: list[int]) -> bool:
    """Whether a term is a subject of its own, beside those that are named."""
    candidates = grouping.candidates
    siblings = list(set(names).intersection(members.tolist()))
    return bool(
        grouping.strength[term] >= (_FURTHER_PHRASE if candidates.size[term] > 1 else _FURTHER_WORD)
        and candidates.sentences[term] >= _FURTHER_SHARE * candidates.sentences[members[0]]
        and candidates.terms.usage.alone[term] >= _MODIFIER
        and not candidates.roots[term, siblings].any()
        and not (candidates.roots[term, names] == 1).any()
        and ((candidates.likeness[term, names] < _SIBLING_TWINS) | _is_listed_beside(grouping, term, names)).all()
    )


def _is_listed_beside(grouping: Grouping, term: Integers | int, name: list[int] | int) -> np.ndarray:
    """Whether a term is a subject of like size that is said with the name, as "health" is with "education"."""
    candidates = grouping.candidates
    large = (2 * candidates.sentences[term] >= candidates.sentences[name]) & (grouping.strength[term] >= _STRONG)
    together = candidates.together[name, term]
    return large & (candidates.roots[name, term] == 0) & (together >= _LISTED[0]) & (together <= _LISTED[1])
