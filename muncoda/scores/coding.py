"""Documents by a codebook's topics: what the terms, the sentence model and the analyst's verdicts say together."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import NamedTuple

import numpy as np

from muncoda.analytics.topic_fit import document_scores
from muncoda.data.codebook import Codebook, Topic, Verdict, topic_key
from muncoda.data.layers import Floats, Integers
from muncoda.errors import NoAnswerError, listing
from muncoda.runtime.sentence_model import NoModelError
from muncoda.scores.embedding import why_no_model
from muncoda.scores.multiplex import Multiplex
from muncoda.scores.topic_fit import TopicFit, topic_fits
from muncoda.scores.topic_terms import usable_terms
from muncoda.scores.verdicts import sentences_by_id, stored_verdicts

STATED, LIKELY, NONE = "stated", "likely", "none"
ACCEPTED, REJECTED = "accepted", "rejected"


class Finding(NamedTuple):
    """A sentence that counts for a topic, or that the analyst has rejected."""

    sentence: int
    status: str
    fit: float
    forms: tuple[str, ...]
    verdict: str | None


class Coding(NamedTuple):
    """The arrays are documents by topics."""

    codebook: Codebook
    fits: list[TopicFit]  # by topic, before the verdicts
    findings: list[list[Finding]]  # by topic, in reading order
    stated: Integers  # the number of sentences that hold a term, or were accepted
    likely: Integers
    scores: Floats  # NaN for a topic that gives nothing to look for
    by_meaning: bool  # whether the sentence model took part
    notes: list[str]

    @property
    def status(self) -> np.ndarray:
        return np.select([self.stated > 0, self.likely > 0], [STATED, LIKELY], NONE)


def coding(multiplex: Multiplex, codebook: Codebook, verdicts: Iterable[Verdict] = ()) -> Coding:
    """`verdicts` add to the stored ones. Of two on the same sentence and topic, the later holds."""
    lack = why_no_model(multiplex)
    try:
        fits = topic_fits(multiplex, codebook, lack is None)
    except NoModelError as error:
        lack, fits = str(error), topic_fits(multiplex, codebook, False)
    usable = [bool(usable_terms(multiplex, topic) or (topic.description and not lack)) for topic in codebook]
    if not any(usable):
        raise NoAnswerError(_small_words_note(codebook))
    judged, notes = _judged(multiplex, codebook, [*stored_verdicts(multiplex), *verdicts])

    text, shape = multiplex.text, (len(multiplex.names), len(codebook))
    counts, scores = {status: np.zeros(shape, np.int64) for status in (STATED, LIKELY)}, np.full(shape, np.nan)
    findings = [_findings(own, verdict_on) for own, verdict_on in zip(fits, judged, strict=True)]
    for column, (own, verdict_on) in enumerate(zip(fits, judged, strict=True)):
        for status, table in counts.items():
            sentences = [finding.sentence for finding in findings[column] if finding.status == status]
            table[:, column] = np.bincount(text.sentence_document[sentences], minlength=shape[0])
        if usable[column]:
            fit = own.fit.astype(np.float64)
            fit[list(verdict_on)] = 0
            scores[:, column] = document_scores(text.document_offsets, fit).round(4)
        scores[text.sentence_document[[sentence for sentence, accepted in verdict_on.items() if accepted]], column] = 1

    if lack:
        notes.insert(
            0,
            "Coded by words alone, so other wordings are missed, and likely means only that a sentence has all the "
            f"words of a term. {lack}",
        )
    if unusable := [topic for topic, is_usable in zip(codebook, usable, strict=True) if not is_usable]:
        notes.append(_small_words_note(unusable))
    notes += _absence_notes(multiplex, codebook, fits)
    return Coding(codebook, fits, findings, counts[STATED], counts[LIKELY], scores, lack is None, notes)


def _judged(
    multiplex: Multiplex, codebook: Codebook, verdicts: list[Verdict]
) -> tuple[list[dict[int, bool]], list[str]]:
    """By topic, whether each judged sentence is accepted; and a note on the verdicts that have lost their sentence."""
    judged: dict[str, dict[int, bool]] = {topic_key(topic.name): {} for topic in codebook}
    last = {(topic_key(own.topic), own.sentence_id): own.accepted for own in verdicts if topic_key(own.topic) in judged}
    places = sentences_by_id(multiplex, (sentence for _, sentence in last))
    for (topic, sentence), accepted in last.items():
        judged[topic].update(dict.fromkeys(places.get(sentence, []), accepted))
    lost = sum(sentence not in places for _, sentence in last)
    notes = [f"Verdicts on sentences that no document has now: {lost:,}. They count again if the text comes back."]
    return list(judged.values()), notes if lost else []


def _findings(found: TopicFit, verdict_on: Mapping[int, bool]) -> list[Finding]:
    forms = dict(zip(found.stated.sentences.tolist(), found.stated.forms, strict=True))
    findings = []
    for sentence in sorted({*forms, *found.likely.tolist(), *verdict_on}):
        status, verdict = STATED if sentence in forms else LIKELY, None
        if sentence in verdict_on:
            status, verdict = (STATED, ACCEPTED) if verdict_on[sentence] else (NONE, REJECTED)
        findings.append(Finding(sentence, status, float(found.fit[sentence]), forms.get(sentence, ()), verdict))
    return findings


def _small_words_note(topics: Iterable[Topic]) -> str:
    names = listing([repr(topic.name) for topic in topics])
    return f"Nothing can be said of {names}: there are only small words to look for. Give terms that name a subject."


def _absence_notes(multiplex: Multiplex, codebook: Codebook, fits: list[TopicFit]) -> list[str]:
    """Why a status of none may not mean that the document is silent."""
    lookup, language = multiplex.lookup, multiplex.settings.language or "english"
    foreign: list[str] = []
    unstated: list[str] = []
    small: list[str] = []
    for topic, own in zip(codebook, fits, strict=True):
        terms = usable_terms(multiplex, topic)
        small += [term for term in topic.terms if terms and term not in terms]
        if terms and len(own.stated.lacking) == len(terms):
            words = [word for term in terms for word in lookup.kept_parts(term)]
            (unstated if any(lookup.find(word) is not None for word in words) else foreign).append(repr(topic.name))
    notes = []
    if foreign:
        notes.append(
            f"No document has any word of {listing(foreign)}. If a topic is misspelt, or its language is not the "
            f"documents' ({language.title()}), none says nothing about it: correct or translate it."
        )
    if unstated:
        notes.append(
            f"No document states {listing(unstated)}: a term is sought as a whole phrase. Add the documents' own "
            "wordings as terms, parted by commas."
        )
    if small:
        notes.append(f"These terms are only small words, and are not sought: {listing(list(map(repr, small)))}.")
    return notes
