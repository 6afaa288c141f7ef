"""How deeply, and in how many sentences, each document treats each of some topics."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from functools import reduce
from typing import NamedTuple

import numpy as np

from muncoda.data.layers import Floats, Integers
from muncoda.data.text import union
from muncoda.runtime.progress import track
from muncoda.scores.matching import matcher, searched_sentences
from muncoda.scores.multiplex import Multiplex
from muncoda.scores.words import area_words, subject_areas

AREA_WORDS = 10
_COMMA = re.compile(r",(?!\d{3}\b)")  # but not that of "5,677"
PLUS = re.compile(r"\s\+\s*(?=\S)|(?<=\w)\+(?=\w)")  # but not that of "REDD+"


class Term(NamedTuple):
    """One of a topic's entries: a word, a phrase, or several that are joined by + and must stand in one sentence."""

    typed: str
    words: tuple[int, ...]  # the kept words in it
    only_words: bool  # whether it holds no phrase, and nothing that the vocabulary lacks
    sentences: Integers


class TopicScores(NamedTuple):
    """Documents by topics."""

    names: list[str]
    depth: Floats  # 0 with no sentence on the topic; NaN for an empty layer, and for a topic with no word in any layer
    sentences: Integers  # on the topic, before any filter
    share: Floats  # of the document's sentences that have a word, whether or not the layers count them


def entries(typed: str) -> list[str]:
    """The words and phrases of a list with commas."""
    return [entry.strip() for entry in _COMMA.split(typed) if entry.strip()]


def topic_term(multiplex: Multiplex, typed: str) -> Term:
    finder = matcher(multiplex)
    parts = [finder.term(part) for part in PLUS.split(typed)]
    words = tuple(dict.fromkeys(word for part in parts for word in part.words))
    only_words = all(part.words == (part.word,) for part in parts)
    return Term(typed, words, only_words, reduce(np.intersect1d, map(finder.sentences, parts)))


def given_terms(multiplex: Multiplex, typed: Sequence[str]) -> list[Term]:
    """The terms as typed. A single word that no document has is an error, since it is most likely misspelt."""
    terms = [topic_term(multiplex, one) for one in typed]
    for term in terms:
        for part in () if len(term.sentences) else PLUS.split(term.typed):
            matcher(multiplex).check_known(part)
    return terms


def known_terms(multiplex: Multiplex, typed: Sequence[str]) -> tuple[list[Term], list[str]]:
    """The typed words and phrases that the corpus has, and those that it lacks."""
    terms = {one: topic_term(multiplex, one) for one in typed if any(map(str.isalnum, one)) or one == "%"}
    found = {one: term for one, term in terms.items() if len(term.sentences)}
    return list(found.values()), [one for one in typed if one not in found]


def area_topics(multiplex: Multiplex) -> dict[str, list[Term]]:
    """Each subject area as a topic of its most central words."""
    finder, shown = matcher(multiplex), multiplex.text.vocabulary.words
    return {
        name: [Term(shown[w], (w,), True, finder.sentences(finder.word_term(w))) for w in words[:AREA_WORDS].tolist()]
        for name, words in zip(subject_areas(multiplex).names, area_words(multiplex), strict=True)
    }


def query_parameters(multiplex: Multiplex, terms: Sequence[Term]) -> dict[str, str]:
    """What makes the catalog's `topic-users` count these terms' sentences. The graph links only to single words."""
    text = multiplex.text
    linked = [text.sentences_with(*term.words) for term in terms if term.only_words]
    others = np.setdiff1d(sentences_on(terms), np.concatenate([np.empty(0, np.int64), *linked]))
    by_document = np.split(others, np.searchsorted(others, text.document_offsets[1:-1]))
    lines = [
        f"{' '.join(map(str, (own - first).tolist()))}:{name}"
        for name, first, own in zip(multiplex.names, text.document_offsets, by_document, strict=False)
        if len(own)
    ]
    words = [
        " + ".join(text.vocabulary.words[word] for word in term.words) if term.only_words else f'"{term.typed}"'
        for term in terms
    ]
    return {"words": ", ".join(words), "also": "\n".join(lines)}


def words_of(terms: Sequence[Term]) -> Integers:
    return np.unique(np.array([word for term in terms for word in term.words], np.int64))


def sentences_on(terms: Sequence[Term]) -> Integers:
    """The sentences that hold any of the terms."""
    return union(np.empty(0, np.int64), *(term.sentences for term in terms))


def topic_scores(multiplex: Multiplex, topics: Mapping[str, Sequence[Term]]) -> TopicScores:
    """Depth is L_s between a layer and the maximum projection, over the rows of the topic's words."""
    from muncoda.analytics.layer_similarity import topic_depths

    text, projection = multiplex.text, multiplex.projection.maximum
    shape = len(multiplex.names), len(topics)
    depth, sentences = np.full(shape, np.nan), np.zeros(shape, np.int64)
    words = {column: words_of(terms) for column, terms in enumerate(topics.values())}
    known = {column: own for column, own in words.items() if np.isin(own, projection.words).any()}
    depths = topic_depths(multiplex.layers.each, projection, known.values())
    for column in track(known, "Measuring topics", len(known)):
        depth[:, column] = next(depths)
    for column, terms in enumerate(topics.values()):
        sentences[:, column] = np.bincount(text.sentence_document[sentences_on(terms)], minlength=shape[0])
    # A layer can hold "sea" and "level" although the document never says "sea level".
    depth[(sentences == 0) & ~np.isnan(depth)] = 0
    counted = np.maximum(searched_sentences(multiplex), sentences.max(axis=1, initial=0))
    return TopicScores(list(topics), depth, sentences, sentences / np.where(counted, counted, np.nan)[:, None])
