"""A topic given as a few words: what is close to it, and who treats it in depth."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice
from typing import Any, get_args

import numpy as np
import pandas as pd

from muncoda.analytics.subjects import phi
from muncoda.answers.shared.frames import Row, frame
from muncoda.data.arguments import check_choice, check_counts
from muncoda.data.keywords import Topics
from muncoda.data.layers import Floats, Integers, Layer
from muncoda.data.names import Conditions
from muncoda.data.parts import TopicPart
from muncoda.errors import NoAnswerError, SettingsError, listing
from muncoda.scores.matching import spelled
from muncoda.scores.metadata import documents_among
from muncoda.scores.multiplex import Multiplex
from muncoda.scores.topics import (
    Term,
    TopicScores,
    area_topics,
    entries,
    given_terms,
    known_terms,
    sentences_on,
    topic_scores,
    words_of,
)


def topic(
    multiplex: Multiplex,
    *words: str,
    topics: Topics | None = None,
    among: Conditions = None,
    layer: str | None = None,
    limit: int | None = 10,
    part: TopicPart = "documents",
) -> pd.DataFrame:
    """`Network.topic`."""
    check_counts(limit=limit)
    check_choice("part", part, get_args(TopicPart))
    chosen, graph = np.flatnonzero(documents_among(multiplex, among)), multiplex.layer(layer)
    named, notes = _topics(multiplex, words, topics)
    met = {name: terms for name, terms in named.items() if len(sentences_on(terms))}
    if unlinked := [name for name, terms in met.items() if not np.isin(words_of(terms), graph.words).any()]:
        where = f"the layer {layer}" if layer else "any layer"
        notes.append(
            f"The filter kept no pair in {where} with a word of: {'; '.join(unlinked)}. Sentences still count."
        )
    if part == "documents":
        return _documents(multiplex, named, chosen, notes)
    counted = np.isin(multiplex.text.sentence_document, chosen) & (np.diff(multiplex.text.offsets) > 0)
    writers = np.array([multiplex.document(layer)]) if layer and layer not in ("max", "mean") else chosen
    rows: list[Row] = []
    for name, terms in met.items():
        correlation = _correlation(multiplex, counted, terms)
        if part == "closest":
            found = _closest(multiplex, graph, words_of(terms), correlation, writers)
        else:
            found = _companions(multiplex, correlation, chosen)
        rows += [{"topic": name, **row} for row in islice(found, limit)]
    return frame(rows, "topic word similarity via" if part == "closest" else "topic word correlation", notes)


def _documents(multiplex: Multiplex, named: dict[str, list[Term]], chosen: Integers, notes: list[str]) -> pd.DataFrame:
    scores, rows = topic_scores(multiplex, named), []
    for column, name in enumerate(named):
        depth, sentences, share = scores.depth[:, column], scores.sentences[:, column], scores.share[:, column]
        for d in chosen[np.lexsort((-sentences[chosen], -depth[chosen]))]:
            found = {"depth": depth[d], "sentences": sentences[d], "share": share[d]}
            rows.append({"topic": name, "document": multiplex.names[d], **found})
    if empty := [multiplex.names[d] for d in chosen if not len(multiplex.layers.each[d])]:
        notes.append(f"An empty layer has no depth: {listing(empty)}.")
    notes.append(
        "A layer is a selection, so a depth of 0 proves nothing: only 0 sentences shows that a topic is absent."
    )
    return frame(rows, "topic document depth sentences share", notes)


def _companions(multiplex: Multiplex, correlation: Floats, chosen: Integers) -> Iterator[Row]:
    words = np.argsort(-correlation, kind="stable")[: np.count_nonzero(correlation > 0)]
    for word, spelling in zip(words, spelled(multiplex, words, chosen), strict=True):
        yield {"word": spelling, "correlation": correlation[word]}


def topic_arrays(multiplex: Multiplex, *words: str, topics: Any = None) -> TopicScores:
    """What `topic` says of every document, as arrays of documents by topics for a heat map."""
    return topic_scores(multiplex, _topics(multiplex, words, topics)[0])


def _topics(multiplex: Multiplex, words: tuple[str, ...], source: Any) -> tuple[dict[str, list[Term]], list[str]]:
    """The topics by name, and notes on the words that could not be used."""
    from muncoda.loader.reading.topics import read_topics

    if words and source is not None:
        raise SettingsError("Give a topic's words or `topics=`, not both.")
    if words:
        given = [one for word in words for one in (word if isinstance(word, list | tuple) else entries(str(word)))]
        typed = [str(one).strip() for one in given if str(one).strip()]
        if not typed:
            raise SettingsError("The topic is empty. Give at least one word.")
        terms = given_terms(multiplex, typed)
        notes = [f"No sentence has {term.typed!r}." for term in terms if not len(term.sentences)]
        return {", ".join(typed): terms}, notes
    if source is None:
        return area_topics(multiplex), [
            "No topic was given, so these are the subject areas, each by its central words."
        ]
    named, notes = {}, []
    for name, typed in read_topics(source).items():
        named[name], lacking = known_terms(multiplex, typed)
        if lacking:
            notes.append(f"{name}: no document has {listing(lacking, 20)}.")
        elif not typed:
            notes.append(f"{name}: the topic lists no word.")
    if not any(named.values()):
        raise NoAnswerError(f"The documents have no word of any topic. Check the topics' language. {notes[0]}")
    return named, notes


def _closest(
    multiplex: Multiplex, graph: Layer, words: Integers, correlation: Floats, writers: Integers
) -> Iterator[Row]:
    """Many words are equally close, and of those the most correlated with the topic comes first."""
    from muncoda.analytics.word_similarity import word_similarity

    sources = np.flatnonzero(np.isin(graph.words, words))
    if not len(sources):
        return
    similarity, shown = word_similarity(graph, sources), spelled(multiplex, graph.words, writers)
    similarity[:, sources] = 0
    best, via = similarity.max(axis=0), sources[similarity.argmax(axis=0)]
    for at in np.lexsort((-correlation[graph.words], -best))[: np.count_nonzero(best)]:
        yield {"word": shown[at], "similarity": best[at], "via": shown[via[at]]}


def _correlation(multiplex: Multiplex, counted: np.ndarray, terms: list[Term]) -> Floats:
    """Of each word with the topic, over the counted sentences; 0 for the topic's own words."""
    holds, own = multiplex.text.incidence, sentences_on(terms)
    own = own[counted[own]]
    correlation = phi(holds[own].sum(axis=0), len(own), holds.T @ counted.astype(np.int32), max(counted.sum(), 1))
    correlation[words_of(terms)] = 0
    return correlation
