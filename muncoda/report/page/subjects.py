"""The subject areas as a map of words, and the documents by topic."""

from __future__ import annotations

import numpy as np

from muncoda.answers.subjects import subjects
from muncoda.cypher.catalog import pasteable
from muncoda.data.keywords import Topics
from muncoda.data.layers import Integers
from muncoda.errors import listing
from muncoda.loader.reading.topics import read_topics
from muncoda.report.layout import layout
from muncoda.report.page.values import Part, rounded, steps
from muncoda.scores.multiplex import Multiplex
from muncoda.scores.once import once
from muncoda.scores.topics import area_topics, known_terms, query_parameters, sentences_on, topic_scores
from muncoda.scores.words import area_words, subject_areas

MAP_WORDS = 240
_LINKS = 3  # of each word
_SAME_AREA = 2.5  # a link inside a subject area counts this much more, and is this much shorter


def subjects_part(multiplex: Multiplex) -> Part:
    """The subject areas as `Network.subjects` has them, and each document's share and depth in each."""
    from muncoda.analytics.communities import membership

    labels, names = subject_areas(multiplex)
    if not names:
        return {"areas": []}
    uses = (multiplex.text.word_counts @ membership(labels)).toarray()[:, 1:]
    areas = [
        {"area": int(row["area_number"]) - 1, "share": row["share"], "words": row["central_words"]}
        for row in subjects(multiplex).to_dict("records")
    ]
    return {
        "areas": areas,
        "uses": uses.tolist(),
        "depth": rounded(topic_scores(multiplex, area_topics(multiplex)).depth),
    }


def topics_part(multiplex: Multiplex, source: Topics | None) -> Part | None:
    """The user's topics. Each table is documents by topics, and `found` has each topic's sentences."""
    if source is None:
        return None
    known = {name: known_terms(multiplex, typed) for name, typed in read_topics(source).items()}
    named = {name: terms for name, (terms, _) in known.items()}
    lacking = [word for _, words in known.values() for word in words]
    scores = topic_scores(multiplex, named)
    return {
        "names": scores.names,
        "terms": [[term.typed for term in terms] for terms in named.values()],
        "found": [steps(sentences_on(terms)) for terms in named.values()],
        "queries": [pasteable("topic-users", **query_parameters(multiplex, terms)) for terms in named.values()],
        "notes": [f"No document has {listing(lacking, 20)}."] if lacking else [],
        "sentences": scores.sentences.tolist(),
        "share": rounded(scores.share, 12),
        "depth": rounded(scores.depth),
    }


def word_map_part(multiplex: Multiplex) -> Part:
    """Each word is linked to those that most often share its sentences, for how often both are used."""
    words = mapped_words(multiplex)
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
    x, y = rounded(layout(len(words), first, second, np.where(same[first, second], 1, 2 * _SAME_AREA)).T, 2)
    drawn = (linked | linked.T)[first, second]
    links = np.column_stack([words[first], words[second], together[first, second]])[drawn]
    return {"words": words.tolist(), "x": x, "y": y, "sentences": together.diagonal().tolist(), "links": links.tolist()}


@once
def mapped_words(multiplex: Multiplex) -> Integers:
    """Area by area, its most central words in turn with those that weigh most in the layers."""
    mean, areas = multiplex.projection.mean, area_words(multiplex)
    strength = np.bincount(np.concatenate([mean.first, mean.second]), np.tile(mean.weight, 2))
    room = np.sqrt([strength[words].sum() for words in areas])
    chosen = []
    for words, count in zip(areas, np.ceil(MAP_WORDS * room / (room.sum() or 1)).astype(int), strict=True):
        turns = zip(words[:count], words[np.argsort(-strength[words], kind="stable")[:count]], strict=True)
        chosen += list(dict.fromkeys(word for turn in turns for word in turn))[:count]
    return np.array(chosen, int)
