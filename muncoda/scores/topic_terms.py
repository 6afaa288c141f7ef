"""Where a codebook's terms and exclusions stand in the documents."""

from __future__ import annotations

import re
from itertools import islice, product
from typing import NamedTuple

import numpy as np

from muncoda.data.codebook import Topic
from muncoda.data.layers import Integers
from muncoda.scores.matching import matcher, stored_wording
from muncoda.scores.multiplex import Multiplex
from muncoda.scores.topics import PLUS, sentences_on, topic_term

_MOST_WORDINGS = 200  # of one term with a *
_BETWEEN_SUBJECTS = re.compile(r",? (?:and|or|&) |, |; | ?/ ?")


class Stated(NamedTuple):
    sentences: Integers  # that hold a term and no exclusion, ascending
    forms: list[tuple[str, ...]]  # for each of them, the terms as it writes them
    excluded: Integers  # that hold an exclusion
    lacking: list[str]  # the terms that no sentence holds


def usable_terms(multiplex: Multiplex, topic: Topic) -> list[str]:
    """The topic's terms, less those of small words only."""
    lookup = multiplex.lookup

    def names_something(term: str) -> bool:
        return bool(lookup.kept_parts(term)) or not lookup.stemming.stop_words.issuperset(
            lookup.stemming.spellings(term)
        )

    return [term for term in topic.sought if names_something(term.replace("*", ""))]


def name_parts(topic: Topic) -> list[str]:
    """The subjects that a bare name such as "Fisheries and aquaculture" joins."""
    parts = _BETWEEN_SUBJECTS.split(topic.subject)
    return parts if len(parts) > 1 and not topic.terms else []


def stated(multiplex: Multiplex, topic: Topic) -> Stated:
    text, finder = multiplex.text, matcher(multiplex)
    wordings = {term: _wordings(multiplex, term) for term in usable_terms(multiplex, topic)}
    terms = {typed: [topic_term(multiplex, one) for one in own] for typed, own in wordings.items()}
    found = [term for own in terms.values() for term in own if len(term.sentences)]
    exclusions = [one for typed in topic.exclusions for one in _wordings(multiplex, typed)]
    excluded = sentences_on([topic_term(multiplex, one) for one in exclusions])
    sentences = np.setdiff1d(sentences_on(found), excluded)
    spans = finder.spans(sentences, [finder.term(part) for term in found for part in PLUS.split(term.typed)])
    forms = [
        tuple(dict.fromkeys(text.sentences[sentence][start:stop] for start, stop in own))
        for sentence, own in zip(sentences.tolist(), spans, strict=True)
    ]
    lacking = [typed for typed, own in terms.items() if not any(len(term.sentences) for term in own)]
    return Stated(sentences, forms, excluded, lacking)


def _wordings(multiplex: Multiplex, typed: str) -> list[str]:
    """A word that ends in * stands for every word of the documents that begins so."""
    if "*" not in typed:
        return [typed]
    spellings = stored_wording(multiplex).spellings

    def choices(word: str) -> list[str]:
        start = word.strip("*").lower()
        return sorted({one for one in spellings if one.startswith(start)}) if word.endswith("*") else [start]

    words = [word for word in typed.split() if word.strip("*")]
    return [" ".join(one) for one in islice(product(*map(choices, words)), _MOST_WORDINGS)]
