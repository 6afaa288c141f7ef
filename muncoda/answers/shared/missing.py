"""The themes, or a codebook's topics, that a document's peers treat and it does not."""

from __future__ import annotations

from itertools import compress
from typing import NamedTuple

import numpy as np

from muncoda.answers.shared.absence import sizes
from muncoda.answers.shared.quotes import fitness
from muncoda.answers.shared.theme_evidence import quotability, sentences_of
from muncoda.data.codebook import Codebook
from muncoda.data.layers import Floats, Integers
from muncoda.errors import listing
from muncoda.scores.coding import NONE, STATED, coding
from muncoda.scores.meaning import sentence_vectors
from muncoda.scores.multiplex import Multiplex
from muncoda.scores.terms_of_art import set_apart
from muncoda.scores.theme_absence import is_usual, theme_absence
from muncoda.scores.theme_standing import depth, theme_standing
from muncoda.scores.theme_traces import theme_traces
from muncoda.scores.themes import themes

FEWEST_WORDS = 30  # kept words: a shorter document leaves out nearly everything
_FEWEST_DOCUMENTS = 3
_NOTABLE_HINTS = 0.5  # from here on, a gap has a warning
_DETAIL = 0.5  # a theme that stands this often beside one that the document treats is no gap
_RELATED = 0.25  # from here on, a warning names that other theme
_WEAKEST = 0.125  # the least merit of a gap
_NEAR_FIT = 0.4  # a sentence that fits a topic so well is about as often on it as not


class Missing(NamedTuple):
    number: int  # of the theme, or of the topic in its codebook
    name: str
    documents: int  # the peers that treat it
    sentences: int  # of all of them
    corpus_share: float  # of all documents, that treat it
    example: int  # a peer's sentence on it
    nearest: int | None  # the document's own nearest sentence
    doubt: str | None  # why the document may treat it after all


def missing_themes(
    multiplex: Multiplex, document: int, peers: Integers, limit: int | None
) -> tuple[list[Missing], list[str]]:
    """The most telling first; and notes, which say why if there is none."""
    if cause := why_no_gaps(multiplex, document):
        return [], [cause, "`words=True` lists the words that it lacks, and `topics=` looks for your own topics."]
    found, name = themes(multiplex), multiplex.labels[document]
    chosen = _most_telling(multiplex, _merit(multiplex, document, peers), limit)
    gaps: list[Missing] = []
    for theme in chosen:
        sentences = sentences_of(multiplex, theme, peers)
        fresh = np.where(np.isin(sentences, [gap.example for gap in gaps]), 0.3, 1)
        # The quote must show what the theme means, so its nearness counts twice.
        example = int(sentences[(quotability(multiplex, theme, sentences, nearness_power=2) * fresh).argmax()])
        nearest = _nearest_sentence(multiplex, document, theme)
        share = float(theme_traces(multiplex).treating[theme])
        counts = int(np.count_nonzero(found.counts[peers, theme])), len(sentences), share
        doubt = _doubt(multiplex, document, theme, nearest)
        gaps.append(Missing(theme, found.names[theme], *counts, example, nearest, doubt))
    return gaps, [] if gaps else [f"No gap was found: {name} treats the main themes of its peers, or comes near them."]


def missing_topics(
    multiplex: Multiplex, document: int, peers: Integers, limit: int | None, codebook: Codebook
) -> tuple[list[Missing], list[str]]:
    """Those first that the peers have most on; and notes, which say why if there is none."""
    if cause := _too_short(multiplex, document):
        return [], [cause]
    coded, text, name = coding(multiplex, codebook), multiplex.text, multiplex.labels[document]
    every, (start, stop) = coded.stated + coded.likely, text.document_offsets[document : document + 2]
    lacking = is_usual((every[peers] > 0).mean(axis=0), (every > 0).mean(axis=0)) & (coded.status[document] == NONE)
    doubt = None if coded.by_meaning else f"Sought by words alone: {name} may have it in another wording."
    gaps, unsure = [], []
    for topic in np.argsort(-depth(every[peers]), kind="stable").tolist():
        if not lacking[topic]:
            continue
        fit = coded.fits[topic].fit[start:stop].astype(np.float32)
        fit[[own.sentence - start for own in coded.findings[topic] if start <= own.sentence < stop]] = 0  # rejected
        if fit.max() >= _NEAR_FIT:
            unsure.append(repr(codebook[topic].name))
            continue
        theirs = [own for own in coded.findings[topic] if own.status != NONE]
        theirs = list(compress(theirs, np.isin(text.sentence_document[[own.sentence for own in theirs]], peers)))
        example = max(theirs, key=lambda own: (own.status == STATED, own.fit * fitness(multiplex)[own.sentence]))
        nearest = int(start + fit.argmax()) if fit.any() else None
        counts = int(np.count_nonzero(every[peers, topic])), len(theirs), float((every[:, topic] > 0).mean())
        gaps.append(Missing(topic, codebook[topic].name, *counts, example.sentence, nearest, doubt))
    notes = list(coded.notes)
    if unsure:
        notes.append(f"Not listed, as a sentence of {name} comes near: {listing(unsure)}.")
    if not gaps:
        notes.append("No gap was found among these topics.")
    return gaps[:limit], notes


def _merit(multiplex: Multiplex, document: int, peers: Integers) -> Floats:
    """By theme: how much it says that the document lacks it; 0 if it does not."""
    counts, absence = themes(multiplex).counts, theme_absence(multiplex, document, peers)
    lacking = absence.expected & (absence.certainty > 0)
    # "Vehicles" is only a detail to a document that has transport.
    covered = theme_standing(multiplex).beside[:, (counts[document] > 1) & ~lacking].max(axis=1, initial=0)
    return np.where(lacking & (covered < _DETAIL), absence.weight * absence.certainty, 0)


def _most_telling(multiplex: Multiplex, merit: Floats, limit: int | None) -> list[int]:
    """A theme says less once one that goes with it is listed, and nothing after its twin."""
    standing = theme_standing(multiplex)
    merit, last = set_apart(multiplex, merit, standing.worth)
    chosen: list[int] = []
    while len(chosen) != limit and merit.max() >= _WEAKEST:
        chosen.append(theme := int(merit.argmax()))
        merit = merit * ~standing.twins[theme] * (1 - np.maximum(standing.beside[theme], standing.beside[:, theme]))
        merit[theme] = 0
    return [*chosen, *last][:limit] if chosen else []


def _doubt(multiplex: Multiplex, document: int, theme: int, nearest: int) -> str | None:
    found, name = themes(multiplex), multiplex.labels[document]
    if theme_traces(multiplex).hints[document, theme] >= _NOTABLE_HINTS:
        own = set(multiplex.text.tokens[slice(*multiplex.text.offsets[nearest : nearest + 2])].tolist())
        terms = [
            repr(term) for term, words in zip(found.terms[theme], found.words[theme], strict=True) if own >= {*words}
        ]
        return f"{name} touches on {terms[0] if terms else 'a related term'} in passing."
    beside = theme_standing(multiplex).beside[theme] * (found.counts[document] > 0)
    if beside.max() >= _RELATED:
        return f"{name} mentions the related theme {found.names[beside.argmax()]!r}."
    return None


def _nearest_sentence(multiplex: Multiplex, document: int, theme: int) -> int:
    """Where nothing comes near at all, it is the sentence that lies least far off."""
    if (nearest := theme_traces(multiplex).nearest[document, theme]) >= 0:
        return int(nearest)
    start, stop = multiplex.text.document_offsets[document : document + 2]
    own = start + np.flatnonzero(np.diff(multiplex.text.offsets[start : stop + 1]))
    return int(own[(sentence_vectors(multiplex, own) * themes(multiplex).centres[theme]).sum(axis=1).argmax()])


def why_no_gaps(multiplex: Multiplex, document: int) -> str | None:
    """The statement for a document of which no theme can be called a gap; None for any other."""
    if len(np.unique(multiplex.passages.original)) < _FEWEST_DOCUMENTS:
        return "Two documents cannot tell which subjects are usual, so none can be called a gap."
    if cause := _too_short(multiplex, document):
        return cause
    if not themes(multiplex).names:
        return "These documents are too few, too short or too unlike to have themes, so none can be called a gap."
    return None


def _too_short(multiplex: Multiplex, document: int) -> str | None:
    if (size := sizes(multiplex)[document]) >= FEWEST_WORDS:
        return None
    name = multiplex.labels[document]
    return (
        f"{name} is too short to tell what it leaves out: that takes {FEWEST_WORDS} content words, and it has {size}."
    )
