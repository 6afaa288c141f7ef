"""How well a network's sentences fit a codebook's topics. A topic's result does not depend on the other topics."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import lru_cache, partial, reduce
from typing import NamedTuple

import numpy as np

from muncoda.analytics import topic_fit
from muncoda.analytics.themes.meaning import lengths, unit
from muncoda.data.codebook import Codebook, Topic
from muncoda.data.layers import Floats, Integers
from muncoda.runtime import parallel
from muncoda.runtime.progress import track
from muncoda.scores.embedding import embedded_sentences, embeddings, rarity, sentences_of, usual_sentence, word_space
from muncoda.scores.meaning import word_vectors
from muncoda.scores.multiplex import Multiplex
from muncoda.scores.once import once, once_in_memory
from muncoda.scores.topic_terms import Stated, name_parts, stated, usable_terms

_PAIRS_WEIGHT = 0.7  # of a word's vector from the word pairs, beside the model's vector of length 1
_MOST_STRANDS = 30
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+(?=[A-Z])")

Likeness = Callable[[str], Floats]  # a typed word's likeness to each word of the vocabulary


class TopicFit(NamedTuple):
    stated: Stated
    likely: Integers  # the other sentences that are taken to be about it, ascending
    fit: Floats  # by sentence, from 0 to 1; 0 for an excluded one


class _Estimate(NamedTuple):
    meaning: Floats  # the topic's vector
    by_words: Floats  # the two views of each sentence's fit
    as_whole: Floats
    candidates: Integers


def topic_fits(multiplex: Multiplex, codebook: Codebook, by_meaning: bool) -> list[TopicFit]:
    """With `by_meaning` it uses the sentence model, and may raise NoModelError."""
    fits = _codebook_fits(multiplex, codebook, by_meaning)
    _known_fits(multiplex, by_meaning).update(zip(codebook, fits, strict=True))
    return fits


@once_in_memory
def _known_fits(multiplex: Multiplex, by_meaning: bool) -> dict[Topic, TopicFit]:
    """A topic's fit does not depend on the rest of its codebook, so editing one topic leaves the others' standing."""
    return {}


@once
def _codebook_fits(multiplex: Multiplex, codebook: Codebook, by_meaning: bool) -> list[TopicFit]:
    fits = dict(_known_fits(multiplex, by_meaning))
    if new := tuple(topic for topic in codebook if topic not in fits):
        fits.update(zip(new, _new_fits(multiplex, new, by_meaning), strict=True))
    return [fits[topic] for topic in codebook]


def _new_fits(multiplex: Multiplex, codebook: Codebook, by_meaning: bool) -> list[TopicFit]:
    with parallel.one_blas_thread():
        found = [stated(multiplex, topic) for topic in track(codebook, "Finding terms", len(codebook))]
        if by_meaning:
            return _by_meaning(multiplex, codebook, found)
        return [_by_words_alone(multiplex, topic, own) for topic, own in zip(codebook, found, strict=True)]


def _by_words_alone(multiplex: Multiplex, topic: Topic, found: Stated) -> TopicFit:
    """A sentence is likely if it has all the words of a term, though not as that phrase."""
    text, lookup = multiplex.text, multiplex.lookup

    def likeness(word: str) -> Floats:
        return (np.arange(len(text.vocabulary)) == lookup.find(word)).astype(np.float32)

    fit = _word_fit(multiplex, topic, found, partial(_nearest, multiplex, likeness))
    likely: list[Integers] = [np.empty(0, np.int64)]
    for term in usable_terms(multiplex, topic):
        words = [lookup.find(part) for part in lookup.kept_parts(term)]
        if len(words) > 1 and None not in words and not any(map(str.isdigit, term)):
            likely.append(text.sentences_with(*(word for word in words if word is not None)))
    return _result(found, np.concatenate(likely), topic_fit.in_passage(sentences_of(multiplex), fit))


def _by_meaning(multiplex: Multiplex, codebook: Codebook, found: list[Stated]) -> list[TopicFit]:
    """Every sentence's fit is estimated from its words, and the model reads only each document's most promising."""
    sentences, embed = sentences_of(multiplex), embeddings(multiplex).of
    terms = [term for topic in codebook for term in usable_terms(multiplex, topic)]
    words = [word for term in terms for word in _words(multiplex, term)]
    embed([*words, *(text for topic in codebook for group in _wordings(multiplex, topic) for text in group)])  # at once
    nearest = lru_cache(64)(partial(_nearest, multiplex, _model_likeness(multiplex)))
    topics = track(zip(codebook, found, strict=True), "Choosing sentences", len(codebook))
    estimates = [_estimate(multiplex, topic, own, nearest) for topic, own in topics]

    read = np.unique(np.concatenate([estimate.candidates for estimate in estimates]))
    vectors, usual, by_pairs = embedded_sentences(multiplex, read), usual_sentence(multiplex), word_vectors(multiplex)
    pair_lengths = topic_fit.sum_lengths(sentences, by_pairs)
    fits = []
    for topic, own, (meaning, by_words, as_whole, chosen) in zip(codebook, found, estimates, strict=True):
        by_words, as_whole, strands = by_words.astype(np.float32), as_whole.astype(np.float32), embed(_strands(topic))
        own_vectors = vectors[np.searchsorted(read, chosen)]
        as_whole[chosen] = topic_fit.nearness(own_vectors, by_words[chosen], meaning, strands, usual)
        fit = topic_fit.in_passage(sentences, (by_words + as_whole) / 2)
        fit[own.excluded] = 0
        fit = topic_fit.in_company(sentences, fit, by_pairs, pair_lengths)
        fits.append(_result(own, chosen[fit[chosen] >= topic_fit.LIKELY], fit))
    return fits


def _estimate(multiplex: Multiplex, topic: Topic, found: Stated, nearest: Callable[[str], Floats]) -> _Estimate:
    """Until the model has read a sentence, the sum of its words' vectors stands in for its own."""
    sentences, space = sentences_of(multiplex), word_space(multiplex)
    groups = [embeddings(multiplex).of(group).mean(axis=0) for group in _wordings(multiplex, topic) if group]
    meaning = topic_fit.direction(unit(np.array(groups)).sum(axis=0))
    by_words = _word_fit(multiplex, topic, found, nearest)
    by_word = space.vectors @ topic_fit.direction(meaning - space.usual) * space.rarity
    as_whole = sentences.holds @ by_word / np.maximum(space.sum_lengths, 1e-9)
    promise = topic_fit.in_passage(sentences, (by_words + as_whole) / 2)
    promise[found.excluded] = promise[space.sum_lengths == 0] = 0
    if not (usable_terms(multiplex, topic) or topic.description):
        promise[:] = 0
    chosen = topic_fit.candidates(sentences, promise)
    return _Estimate(meaning, by_words.astype(np.float16), as_whole.astype(np.float16), chosen)


def _result(found: Stated, likely: Integers, fit: Floats) -> TopicFit:
    fit[found.excluded] = 0
    others = np.setdiff1d(likely, np.concatenate([found.sentences, found.excluded]))
    return TopicFit(found, others, fit.clip(0, 1).astype(np.float16))


def _wordings(multiplex: Multiplex, topic: Topic) -> tuple[list[str], list[str], list[str]]:
    """What the model is told of a topic: its name, its terms, and the strands of its description."""
    terms = [term.replace("*", "") for term in usable_terms(multiplex, topic)] if topic.terms else []
    return [topic.subject], terms, _strands(topic)


def _strands(topic: Topic) -> list[str]:
    return _SENTENCE_END.split(topic.description)[:_MOST_STRANDS] if topic.description else []


def _words(multiplex: Multiplex, term: str) -> list[str]:
    """The words of a term that carry its meaning. A number is one of them, so that "Article 6" is not "Article"."""
    lookup, term = multiplex.lookup, term.replace("*", "")
    return [term] if lookup.find(term) is not None else lookup.kept_parts(term) + re.findall(r"\b\d[\d.]*\b", term)


def _word_fit(multiplex: Multiplex, topic: Topic, found: Stated, nearest: Callable[[str], Floats]) -> Floats:
    """By sentence: how fully its words meet those of the best term. Rarer words weigh more."""
    text = multiplex.text
    nothing = np.zeros(len(text.offsets) - 1, np.float32)

    def holding(typed: str) -> int:
        word = multiplex.lookup.find(typed)
        return 0 if word is None else len(text.sentences_with(word))

    def term_fit(term: str) -> Floats:
        words = _words(multiplex, term)
        weights = rarity(multiplex, np.array(list(map(holding, words))))
        return weights / weights.sum() @ np.array(list(map(nearest, words))) if words else nothing

    fit = reduce(np.maximum, map(term_fit, usable_terms(multiplex, topic)), nothing.copy())
    if parts := name_parts(topic):
        fit = np.maximum(fit, (fit + reduce(np.maximum, map(term_fit, parts))) / 2)
    fit[found.sentences] = 1
    return fit


def _nearest(multiplex: Multiplex, likeness: Likeness, word: str) -> Floats:
    return topic_fit.nearest_word(sentences_of(multiplex), likeness(word))


def _model_likeness(multiplex: Multiplex) -> Likeness:
    """Words are alike by the model and, where the corpus has both often enough, by the words that they pair with."""
    space, by_pairs = word_space(multiplex), unit(word_vectors(multiplex)) * np.float32(_PAIRS_WEIGHT)
    length = np.hypot(1, lengths(by_pairs))

    def likeness(typed: str) -> Floats:
        cosines = space.vectors @ topic_fit.direction(embeddings(multiplex).of([typed])[0] - space.usual)
        if (word := multiplex.lookup.find(typed)) is not None:
            if length[word] > 1:
                both = (cosines + by_pairs @ by_pairs[word]) / (length * length[word])
                cosines = np.where(length > 1, both, cosines)
            cosines[word] = 1
        return cosines

    return likeness
