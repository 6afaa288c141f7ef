"""Sentences that two documents share but for their figures."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from typing import NamedTuple

import numpy as np

from muncoda.answers.shared.quotes import fitness
from muncoda.answers.shared.revisions import sentence_matches
from muncoda.scores.multiplex import Multiplex

_NUMERALS = (
    "two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|fifteen|twenty|thirty|forty|fifty|sixty|seventy|eighty"
    "|ninety|hundred|thousand|million|billion|trillion"
)
# A dash after a word or a figure joins or spans, as in "COVID-19" and "10 -15%"; but in "by 2030 -5%" it is a sign.
_SIGN = r"(?<![\w%)°-])(?:(?<![\d%] )|(?<=\d{4} )(?!.\d{4}))[-–][$€£]?|(?<!\d)(?<!\d )− ?[$€£]?|\b(?:minus|negative) "
# Not the digits of "CO2", nor a note's mark that is glued to a word.
_DIGITS = r"(?<![a-z\d])(?<![a-z)][.,])\d+(?:[.,]\d+)*(?: (?:m|b|tr)illion\b)?"
# Its groups are a sign, a figure and a word. Looking ahead for the first character only saves time.
_TOKEN = re.compile(rf"((?=[-–−mn])(?:{_SIGN}))?((?=\d){_DIGITS}|\b(?:{_NUMERALS})\b)|([^\W\d]+)", re.IGNORECASE)
_DIGIT, _NUMERAL = re.compile(r"\d"), re.compile(rf"\W(?:{_NUMERALS})\b")  # quick tests of whether a figure may stand
_NUMBERING = re.compile(
    r"^\(?\d{1,2}(?:(?:\.\d+)*[.)]|(?:\.\d+)+(?= [A-Z])) |\[\d+\]"
    r"|\b(?:Table|Figure|Box|Section|Chapter) \d+(?:[.-]\d+)*"
)
_THOUSANDS = re.compile(r"(?<!^0),(?=\d{3}\b)")


class Revision(NamedTuple):
    old: int  # sentences
    new: int
    old_figures: list[str]  # those that the other sentence lacks, or has in another's place
    new_figures: list[str]


class _Reading(NamedTuple):
    """A sentence's words and figures."""

    words: tuple[str, ...]
    figures: tuple[str, ...]
    places: tuple[int, ...]  # by figure: the words before it


def revised_figures(multiplex: Multiplex, old: int, new: int) -> list[Revision]:
    """Matching sentences, with mostly the same words and other figures; best first."""
    before, after = _readings(multiplex, old), _readings(multiplex, new)
    unchanged = set(before.values()) & set(after.values())
    olds, news = ([s for s, reading in own.items() if reading not in unchanged] for own in (before, after))
    matches = sentence_matches(multiplex, old, new, np.array(olds, int), np.array(news, int))

    def lost(first: int, second: int) -> int:
        return (Counter(before[first].figures) - Counter(after[second].figures)).total()

    # Where sentences were joined or split, a figure of the other part has not come or gone.
    pieces: dict[int, list[int]] = defaultdict(list)
    for first, second, _, aligned in matches:
        if aligned:
            pieces[first].append(second)
            pieces[second].append(first)
    taken: dict[int, bool] = {}  # by sentence: whether by the alignment, which may give it to several pieces
    fit, found = fitness(multiplex), []
    # Of equally good matches, one with the same figures is the sentence itself, and nothing changed.
    for first, second, alike, aligned in sorted(matches, key=lambda m: (-m.alike, lost(m.old, m.new), not m.aligned)):
        if any(own in taken and not (aligned and taken[own]) for own in (first, second)):
            continue
        taken[first] = taken[second] = aligned
        gone, come = _changed(before[first], after[second])
        if aligned:
            gone -= Counter(figure for other in pieces[first] if other != second for figure in after[other].figures)
            come -= Counter(figure for other in pieces[second] if other != first for figure in before[other].figures)
        if gone and come:
            found.append((-alike * min(fit[first], fit[second]), Revision(first, second, list(gone), list(come))))
    return [revision for _, revision in sorted(found)]


def _readings(multiplex: Multiplex, document: int) -> dict[int, _Reading]:
    """Each sentence of a document that has a figure."""
    found = {}
    for sentence in range(*multiplex.text.document_offsets[document : document + 2]):
        text = multiplex.text.sentences[sentence]
        if not (_DIGIT.search(text) or _NUMERAL.search(f" {text.lower()}")):
            continue
        words: list[str] = []
        figures, places = [], []
        for sign, figure, word in _TOKEN.findall(_NUMBERING.sub("", text)):
            if figure:
                figures.append(("-" if sign else "") + _THOUSANDS.sub("", figure.lower()))
                places.append(len(words))
            else:
                words.append(word.lower())
        if figures:
            found[sentence] = _Reading(tuple(words), tuple(figures), tuple(places))
    return found


def _changed(old: _Reading, new: _Reading) -> tuple[Counter[str], Counter[str]]:
    """The figures that went and came, in their sentences' order. One that moved along with its words did neither."""
    common = set(old.words) & set(new.words)
    gone, come = Counter(old.figures) - Counter(new.figures), Counter(new.figures) - Counter(old.figures)
    old_slots, new_slots = _slots(old, common), _slots(new, common)
    for slot, was in old_slots.items():
        if len(now := new_slots.get(slot, [])) == len(was):
            gone |= Counter(one for one, other in zip(was, now, strict=True) if one != other)
            come |= Counter(other for one, other in zip(was, now, strict=True) if one != other)
    return Counter({f: gone[f] for f in old.figures if gone[f]}), Counter({f: come[f] for f in new.figures if come[f]})


def _slots(reading: _Reading, common: set[str]) -> dict[tuple[str, ...], list[str]]:
    """The figures by where they stand: between which words, of those that both sentences have and this has once."""
    uses = Counter(reading.words)
    landmarks = [(place, word) for place, word in enumerate(reading.words) if word in common and uses[word] == 1]
    slots = defaultdict(list)
    for figure, place in zip(reading.figures, reading.places, strict=True):
        earlier = [word for at, word in landmarks if at < place]
        later = [word for at, word in landmarks if at >= place]
        slots[*(earlier[-1:] or [""]), *later[:1]].append(figure)
    return slots
