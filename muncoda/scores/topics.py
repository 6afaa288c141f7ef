"""How deeply, and in how many sentences, each document treats each of some topics."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from muncoda.data.layers import Floats, Integers
from muncoda.data.text import Text
from muncoda.runtime.progress import track
from muncoda.scores.multiplex import Multiplex
from muncoda.scores.words import area_words, subject_areas

Term = tuple[int, ...]  # a word, or the words of a phrase, which must all stand in a sentence
AREA_WORDS = 10


class TopicScores(NamedTuple):
    """Documents by topics."""

    names: list[str]
    depth: Floats  # NaN for an empty layer, and for a topic with no word in any layer
    sentences: Integers  # on the topic, before any filter
    share: Floats  # of the document's sentences that have a word


def known_terms(multiplex: Multiplex, typed: Sequence[str]) -> tuple[list[Term], list[str]]:
    """The typed words and phrases that the corpus has, and those that it lacks."""
    lookup = multiplex.lookup
    terms, lacking = [], []
    for one in typed:
        whole = lookup.find(one)
        parts = [part for part in lookup.stemming.spellings(one) if lookup.stemming.keeps(part)]
        found = [whole] if whole is not None else [lookup.find(part) for part in parts]
        if found and None not in found:
            terms.append(tuple(word for word in found if word is not None))
        else:
            lacking.append(one)
    return terms, lacking


def area_topics(multiplex: Multiplex) -> dict[str, list[Term]]:
    """Each subject area as a topic of its most central words."""
    areas = zip(subject_areas(multiplex).names, area_words(multiplex), strict=True)
    return {name: [(word,) for word in words[:AREA_WORDS].tolist()] for name, words in areas}


def words_of(terms: Sequence[Term]) -> Integers:
    return np.unique(np.array([word for term in terms for word in term], np.int64))


def sentences_on(text: Text, terms: Sequence[Term]) -> Integers:
    """The sentences that hold any of the terms."""
    return np.unique(np.concatenate([np.empty(0, np.int64), *(text.sentences_with(*term) for term in terms)]))


def topic_scores(multiplex: Multiplex, topics: Mapping[str, Sequence[Term]]) -> TopicScores:
    """Depth is L_s between a layer and the maximum projection, over the rows of the topic's words."""
    from muncoda.analytics.layer_similarity import topic_depth

    text, projection = multiplex.text, multiplex.projection.maximum
    shape = len(multiplex.names), len(topics)
    depth, sentences = np.full(shape, np.nan), np.zeros(shape, np.int64)
    for column, terms in enumerate(track(topics.values(), "Measuring topics", len(topics))):
        words = words_of(terms)
        if np.isin(words, projection.words).any():
            depth[:, column] = topic_depth(multiplex.layers.each, projection, words)
        sentences[:, column] = np.bincount(text.sentence_document[sentences_on(text, terms)], minlength=shape[0])
    counted = np.bincount(text.sentence_document[np.diff(text.offsets) > 0], minlength=shape[0])
    return TopicScores(list(topics), depth, sentences, sentences / np.where(counted, counted, np.nan)[:, None])
