"""A topic given as a few words: what is close to it, and who treats it in depth."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from muncoda.analytics.subjects import phi
from muncoda.answers.shared.frames import Row, check_counts, frame
from muncoda.data.layers import Floats, Integers, Layer
from muncoda.errors import NoAnswerError, SettingsError, listing
from muncoda.scores.multiplex import Conditions
from muncoda.scores.topics import Term, TopicScores, area_topics, known_terms, sentences_on, topic_scores, words_of

if TYPE_CHECKING:
    from muncoda.scores import Scores


def topic(
    self: Scores,
    *words: str,
    topics: Any = None,
    among: Conditions = None,
    layer: str | None = None,
    limit: int | None = 10,
) -> pd.DataFrame:
    """The words closest to a topic, and each document's depth on it.

    Give the topic's words, or a file of named topics; with neither, the topics are the subject areas.
    `layer` is where the closest words are sought: a document, or the projection max (the default) or mean.

    part: closest, companions or documents
    topic: the topic's name
    word: a word that is close to the topic, or accompanies it; `limit` of each for each topic
    similarity: its largest word similarity S to any of the topic's words
    via: that word of the topic
    correlation: of the word with the topic over the sentences; unlike S, it does not favour the hubs
    document: a document; the deepest first
    depth: L_s between its layer and the maximum projection, over the rows of the topic's words
    sentences: its sentences with one of the topic's words, or all the words of one of its phrases, before any filter
    share: those sentences, of all its sentences
    """
    check_counts(limit=limit)
    chosen, graph = np.flatnonzero(self.among(among)), self.layer(layer)
    named, notes = _topics(self, words, topics)
    scores = topic_scores(self, named)
    counted = np.isin(self.text.sentence_document, chosen) & (np.diff(self.text.offsets) > 0)
    rows: list[Row] = []
    companions: list[Row] = []
    for name, terms in named.items():
        correlation = _correlation(self, counted, terms)
        closest = islice(_closest(self, graph, words_of(terms), correlation), limit)
        rows += [{"part": "closest", "topic": name, **row} for row in closest]
        for word in np.argsort(-correlation, kind="stable")[: np.count_nonzero(correlation > 0)][:limit]:
            found = {"word": self.text.vocabulary.words[word], "correlation": correlation[word]}
            companions.append({"part": "companions", "topic": name, **found})
    rows += companions
    for column, name in enumerate(named):
        depth, sentences, share = (table[:, column] for table in scores[1:])
        for d in chosen[np.lexsort((-sentences[chosen], -depth[chosen]))]:
            found = {"depth": depth[d], "sentences": sentences[d], "share": share[d]}
            rows.append({"part": "documents", "topic": name, "document": self.names[d], **found})

    if unlinked := [name for name, terms in named.items() if terms and not np.isin(words_of(terms), graph.words).any()]:
        where = f"the layer {layer}" if layer else "any layer"
        notes.append(
            f"The filter kept no pair in {where} with a word of: {'; '.join(unlinked)}. Sentences still count."
        )
    if empty := [self.names[d] for d in chosen if not len(self.layers.each[d])]:
        notes.append(f"An empty layer has no depth: {listing(empty)}.")
    notes.append(
        "A layer is a selection, so a depth of 0 proves nothing: only 0 sentences shows that a topic is absent."
    )
    return frame(rows, "part topic word similarity via correlation document depth sentences share", notes)


def topic_arrays(self: Scores, *words: str, topics: Any = None) -> TopicScores:
    """What `topic` says of every document, as arrays of documents by topics for a heat map."""
    return topic_scores(self, _topics(self, words, topics)[0])


def _topics(self: Scores, words: tuple[str, ...], source: Any) -> tuple[dict[str, list[Term]], list[str]]:
    """The topics by name, and notes on the words that could not be used."""
    from muncoda.loader.reading.topics import read_topics

    if words and source is not None:
        raise SettingsError("Give a topic's words or `topics=`, not both.")
    if words:
        given = [one for word in words for one in (word if isinstance(word, list | tuple) else str(word).split(","))]
        typed = [str(one).strip() for one in given if str(one).strip()]
        if not typed:
            raise SettingsError("The topic is empty. Give at least one word.")
        return {", ".join(typed): [tuple(self.lookup.words(one)) for one in typed]}, []
    if source is None:
        return area_topics(self), ["No topic was given, so these are the subject areas, each by its central words."]
    named, notes = {}, []
    for name, typed in read_topics(source).items():
        named[name], lacking = known_terms(self, typed)
        if lacking:
            notes.append(f"{name}: no document has {listing(lacking, 20)} as a kept word.")
        elif not typed:
            notes.append(f"{name}: the topic lists no word.")
    if not any(named.values()):
        raise NoAnswerError(f"The documents have no word of any topic. Check the topics' language. {notes[0]}")
    return named, notes


def _closest(self: Scores, graph: Layer, words: Integers, correlation: Floats) -> Iterator[Row]:
    """Many words are equally close, and of those the most correlated with the topic comes first."""
    from muncoda.analytics.word_similarity import word_similarity

    sources = np.flatnonzero(np.isin(graph.words, words))
    if not len(sources):
        return
    similarity, spelled = word_similarity(graph, sources), self.text.vocabulary.words
    similarity[:, sources] = 0
    best, via = similarity.max(axis=0), graph.words[sources[similarity.argmax(axis=0)]]
    for at in np.lexsort((-correlation[graph.words], -best))[: np.count_nonzero(best)]:
        yield {"word": spelled[graph.words[at]], "similarity": best[at], "via": spelled[via[at]]}


def _correlation(self: Scores, counted: np.ndarray, terms: list[Term]) -> Floats:
    """Of each word with the topic, over the counted sentences; 0 for the topic's own words."""
    holds, own = self.text.incidence, sentences_on(self.text, terms)
    own = own[counted[own]]
    correlation = phi(holds[own].sum(axis=0), len(own), holds.T @ counted.astype(np.int32), max(counted.sum(), 1))
    correlation[words_of(terms)] = 0
    return correlation
