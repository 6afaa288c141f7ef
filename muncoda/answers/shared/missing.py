"""The themes, or a codebook's topics, that a document's peers treat and it does not."""

from __future__ import annotations

import math
import re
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
from muncoda.scores.multiplex import Multiplex
from muncoda.scores.once import once
from muncoda.scores.theme_traces import theme_traces
from muncoda.scores.themes import themes

LEAST_SHARE = 0.4  # of the peers, that must treat a subject
FEWEST_WORDS = 30  # kept words: a shorter document leaves out nearly everything
_FEWEST_DOCUMENTS = 3
_PASSING = 0.35  # of the peers' mean number of sentences: fewer hints than this are no treatment of a theme
_MOST_HINTS = 3
_NOTABLE_HINTS = 0.5
_WEAKEST = 0.1
_TWIN = 0.75  # the cosine from which two themes are one gap
_NEAR_FIT = 0.4  # a sentence that fits a topic so well is about as often on it as not
_FIGURE = re.compile(r"\d")


class Missing(NamedTuple):
    number: int  # of the theme, or of the topic in its codebook
    name: str
    documents: int  # the peers that treat it
    sentences: int  # of all of them
    example: int  # a peer's sentence on it
    nearest: int | None  # the document's own nearest sentence
    doubt: str | None  # why the document may treat it after all


def missing_themes(
    multiplex: Multiplex, document: int, peers: Integers, limit: int | None
) -> tuple[list[Missing], list[str]]:
    """The most telling first; and notes, which say why if there is none."""
    if cause := _too_short(multiplex, document) or _no_themes(multiplex):
        return [], [cause]
    found, traces, name = themes(multiplex), theme_traces(multiplex), multiplex.labels[document]
    merit = _merit(multiplex, document, peers)
    chosen: list[int] = []
    for theme in np.argsort(-merit, kind="stable")[: np.count_nonzero(merit >= _WEAKEST)].tolist():
        if len(chosen) != limit and not (_likeness(multiplex)[theme, chosen] >= _TWIN).any():
            chosen.append(theme)

    gaps: list[Missing] = []
    for theme in chosen:
        sentences = sentences_of(multiplex, theme, peers)
        fresh = np.where(np.isin(sentences, [gap.example for gap in gaps]), 0.3, 1)
        example = int(sentences[(quotability(multiplex, theme, sentences) * fresh).argmax()])
        nearest = int(traces.nearest[document, theme]) if traces.nearest[document, theme] >= 0 else None
        doubt = None
        if traces.hints[document, theme] >= _NOTABLE_HINTS:
            doubt = f"{name} has a related term in passing: see its nearest sentence."
        holders = int(np.count_nonzero(found.counts[peers, theme]))
        gaps.append(Missing(theme, found.names[theme], holders, len(sentences), example, nearest, doubt))
    return gaps, [] if gaps else [f"No gap was found: {name} touches on every theme that its peers dwell on."]


def missing_topics(
    multiplex: Multiplex, document: int, peers: Integers, limit: int | None, codebook: Codebook
) -> tuple[list[Missing], list[str]]:
    """Those first that the peers have most on; and notes, which say why if there is none."""
    if cause := _too_short(multiplex, document):
        return [], [cause]
    coded, text, name = coding(multiplex, codebook), multiplex.text, multiplex.labels[document]
    counts, (start, stop) = (coded.stated + coded.likely)[peers], text.document_offsets[document : document + 2]
    lacking = _is_usual(counts) & (coded.status[document] == NONE)
    doubt = None if coded.by_meaning else f"Sought by words alone: {name} may have it in another wording."
    gaps, unsure = [], []
    for topic in np.argsort(-_depth(counts), kind="stable").tolist():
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
        holders = int(np.count_nonzero(counts[:, topic]))
        gaps.append(Missing(topic, codebook[topic].name, holders, len(theirs), example.sentence, nearest, doubt))
    notes = list(coded.notes)
    if unsure:
        notes.append(f"Not listed, as a sentence of {name} comes near: {listing(unsure)}.")
    if not gaps:
        notes.append("No gap was found among these topics.")
    return gaps[:limit], notes


def _merit(multiplex: Multiplex, document: int, peers: Integers) -> Floats:
    """By theme: how much it says that the document lacks it; 0 if it does not."""
    found, traces = themes(multiplex), theme_traces(multiplex)
    counts, hints = found.counts[peers], traces.hints[document]
    in_passing = hints < np.clip(_PASSING * counts.mean(axis=0), _NOTABLE_HINTS, _MOST_HINTS)
    lacking = _is_usual(counts) & ~traces.named[document] & in_passing
    # A document that has much on "education" hardly leaves out "schools".
    covered = _likeness(multiplex)[:, (found.counts[document] > 0) & ~lacking].max(axis=1, initial=0)
    return np.where(lacking, _depth(counts) * _worth(multiplex) * (1 - 0.7 * covered) / (1 + hints / 4), 0)


@once
def _worth(multiplex: Multiplex) -> Floats:
    """By theme: high for a clear subject that the corpus dwells on in its own terms, and not mostly in figures."""
    found, sentences = themes(multiplex), multiplex.text.sentences
    with_figures = [
        np.mean([bool(_FIGURE.search(sentences[own])) for own in found.sentences_on(theme).tolist()])
        for theme in range(len(found.names))
    ]
    worth = np.sqrt(_depth(found.counts) * found.clarity) * theme_traces(multiplex).sharpness
    return worth * (1 - 0.6 * np.array(with_figures))


@once
def _likeness(multiplex: Multiplex) -> Floats:
    """Themes by themes."""
    centres = themes(multiplex).centres
    return np.einsum("ad,bd->ab", centres, centres)


def _depth(counts: Integers) -> Floats:
    """By subject: how much these documents have on it. A long document cannot speak for all."""
    return np.log1p(counts).mean(axis=0)


def _is_usual(counts: Integers) -> np.ndarray:
    """By subject: whether enough of these peers have it, and two if there are as many."""
    return np.count_nonzero(counts, axis=0) >= max(min(2, len(counts)), math.ceil(LEAST_SHARE * len(counts)))


def _too_short(multiplex: Multiplex, document: int) -> str | None:
    if (size := sizes(multiplex)[document]) >= FEWEST_WORDS:
        return None
    return (
        f"{multiplex.labels[document]} is too short to tell what it leaves out: it has {size} kept words, and that "
        f"takes {FEWEST_WORDS}. `words=True` lists the words that it lacks."
    )


def _no_themes(multiplex: Multiplex) -> str | None:
    if len(np.unique(multiplex.passages.original)) < _FEWEST_DOCUMENTS:
        cause = "Two documents cannot tell which subjects are usual, and so none is a gap"
    elif not themes(multiplex).names:
        cause = "These documents are too few, too short or too unlike to have themes, so none is a gap"
    else:
        return None
    return f"{cause}. `topics=` looks for your own topics, and `words=True` lists the words that one lacks."
