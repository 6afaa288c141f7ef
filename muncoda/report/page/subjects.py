"""The subject areas as a map of words, and the documents by topic."""

from __future__ import annotations

from typing import Any

import numpy as np

from muncoda.data.layers import Integers
from muncoda.errors import listing
from muncoda.loader.reading.topics import read_topics
from muncoda.report.page.layout import layout
from muncoda.report.page.values import Part, rounded
from muncoda.scores.multiplex import Multiplex
from muncoda.scores.topics import area_topics, known_terms, query_parameters, topic_scores
from muncoda.scores.words import area_words, subject_areas

MAP_WORDS = 240
_LINKS = 3  # of each word
_SAME_AREA = 2.5  # a link inside a subject area counts this much more, and is this much shorter


def subjects_part(multiplex: Multiplex, topics: Any) -> Part:
    return {"map": _word_map(multiplex), "topics": _topics(multiplex, topics)}


def _topics(multiplex: Multiplex, source: Any) -> Part:
    """The user's topics, or without them the subject areas. Each table is documents by topics."""
    named, notes = area_topics(multiplex), []
    if source is not None:
        found = {name: known_terms(multiplex, typed) for name, typed in read_topics(source).items()}
        named = {name: terms for name, (terms, _) in found.items()}
        if lacking := [word for _, words in found.values() for word in words]:
            notes.append(f"No document has {listing(lacking, 20)}.")
    scores = topic_scores(multiplex, named)
    return {
        "names": scores.names,
        "terms": [[term.typed for term in terms] for terms in named.values()],
        "queries": [query_parameters(multiplex, terms) for terms in named.values()],
        "given": source is not None,
        "notes": notes,
        "sentences": scores.sentences.tolist(),
        "share": rounded(scores.share),
        "depth": rounded(scores.depth),
    }


def _word_map(multiplex: Multiplex) -> Part:
    """Each word is linked to those that most often share its sentences, for how often both are used."""
    words = _mapped_words(multiplex)
    holds = multiplex.text.postings[:, words]
    together = (holds.T @ holds).toarray()
    sentences, areas = together.diagonal().astype(float), subject_areas(multiplex).labels[words]
    same = areas[:, None] == areas
    pull = together / np.sqrt(np.maximum(np.outer(sentences, sentences), 1)) * np.where(same, _SAME_AREA, 1)
    np.fill_diagonal(pull, 0)
    linked = np.zeros(pull.shape, bool)
    np.put_along_axis(linked, np.argsort(-pull, kind="stable")[:, :_LINKS], True, axis=1)
    # Each word also holds on to the nearest outside its area, which sets related areas side by side.
    bridges = np.zeros(pull.shape, bool)
    np.put_along_axis(bridges, np.where(same, -1, pull).argmax(axis=1)[:, None], True, axis=1)
    first, second = np.nonzero(np.triu((linked | linked.T | bridges | bridges.T) & (pull > 0)))
    x, y = layout(len(words), first, second, np.where(same[first, second], 1, 2 * _SAME_AREA))
    drawn = (linked | linked.T)[first, second]
    links = np.column_stack([words[first], words[second], together[first, second]])[drawn]
    return {"words": words.tolist(), "x": x, "y": y, "sentences": together.diagonal().tolist(), "links": links.tolist()}


def _mapped_words(multiplex: Multiplex) -> Integers:
    """Area by area, its most central words in turn with those that weigh most in the layers."""
    mean, areas = multiplex.projection.mean, area_words(multiplex)
    strength = np.bincount(np.concatenate([mean.first, mean.second]), np.tile(mean.weight, 2))
    room = np.sqrt([strength[words].sum() for words in areas])
    chosen = []
    for words, count in zip(areas, np.ceil(MAP_WORDS * room / (room.sum() or 1)).astype(int), strict=True):
        turns = zip(words[:count], words[np.argsort(-strength[words], kind="stable")[:count]], strict=True)
        chosen += list(dict.fromkeys(word for turn in turns for word in turn))[:count]
    return np.array(chosen, int)
