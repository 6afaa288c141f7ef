"""Sentences that two documents share but for their figures."""

from __future__ import annotations

import re
from collections import Counter
from typing import NamedTuple

import numpy as np

from muncoda.analytics.overlap import near_matches
from muncoda.answers.shared.quotes import fitness
from muncoda.scores.multiplex import Multiplex

_SAME_WORDS = 0.6
_LEAST_WORDS = 3
_NUMERALS = (
    "two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|fifteen|twenty|thirty|forty|fifty|sixty|seventy|eighty"
    "|ninety|hundred|thousand|million|billion|trillion"
)
# Not the digits of "CO2", nor a note's mark that is glued to a word.
_FIGURE = re.compile(
    rf"(?<![a-z\d])(?<![a-z)][.,])\d+(?:[.,]\d+)*(?: (?:m|b|tr)illion\b)?|\b(?:{_NUMERALS})\b", re.IGNORECASE
)
_NUMBERING = re.compile(
    r"^\(?\d{1,2}(?:(?:\.\d+)*[.)]|(?:\.\d+)+(?= [A-Z])) |\[\d+\]"
    r"|\b(?:Table|Figure|Box|Section|Chapter) \d+(?:[.-]\d+)*"
)
_THOUSANDS = re.compile(r",(?=\d{3}\b)")


class Revision(NamedTuple):
    old: int  # sentences
    new: int
    old_figures: list[str]  # those that the other sentence lacks
    new_figures: list[str]


def revised_figures(multiplex: Multiplex, old: int, new: int) -> list[Revision]:
    """Sentences, matched one to one, with mostly the same words and each a figure that the other lacks; best first."""
    before, after = _with_figures(multiplex, old, new), _with_figures(multiplex, new, old)
    if not before or not after:
        return []
    olds, news = np.array(list(before)), np.array(list(after))
    rows, columns, index = near_matches(multiplex.text.incidence[olds], multiplex.text.incidence[news], _SAME_WORDS)
    matches = list(zip(olds[rows].tolist(), news[columns].tolist(), index.tolist(), strict=True))
    # Of equally good matches, one with the same figures is the sentence itself, and nothing changed.
    matches.sort(key=lambda match: (-match[2], (before[match[0]] - after[match[1]]).total()))
    fit, taken, found = fitness(multiplex), set(), []
    for first, second, alike in matches:
        if first not in taken and second not in taken:
            taken |= {first, second}
            gone, come = before[first] - after[second], after[second] - before[first]
            if gone and come:
                found.append((-alike * min(fit[first], fit[second]), Revision(first, second, list(gone), list(come))))
    return [revision for _, revision in sorted(found)]


def _with_figures(multiplex: Multiplex, document: int, other: int) -> dict[int, Counter[str]]:
    """The figures of each sentence that has some, and that the other document does not have word for word."""
    offsets, wording = multiplex.text.document_offsets, multiplex.passages.wording
    own = np.arange(offsets[document], offsets[document + 1])
    own = own[np.diff(multiplex.text.incidence.indptr)[own] >= _LEAST_WORDS]
    own = own[~np.isin(wording[own], wording[offsets[other] : offsets[other + 1]])]
    found = {
        sentence: _FIGURE.findall(_NUMBERING.sub("", multiplex.text.sentences[sentence])) for sentence in own.tolist()
    }
    return {
        sentence: Counter(_THOUSANDS.sub("", figure.lower()) for figure in figures)
        for sentence, figures in found.items()
        if figures
    }
