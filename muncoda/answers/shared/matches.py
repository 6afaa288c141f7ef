"""Where typed words and phrases stand in the sentences."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import regex

from muncoda.data.layers import Integers
from muncoda.errors import SettingsError
from muncoda.loader.reading.cleaning import clean
from muncoda.loader.words.stemming import Stemming
from muncoda.loader.words.tokens import spaced
from muncoda.scores.multiplex import Multiplex

Span = tuple[int, int]

# Every visible character but hyphens and apostrophes is in a token, so that tokens can be found again in order.
_TOKEN = regex.compile(r"[\p{L}\p{M}\p{N}]+|[^\s'’‐‑-]")
_INSIDE_NUMBER = regex.compile(r"(?<=\d)[.,]\d|(?<=\d[.,])\d")
_QUOTES = '"“”«» '


@dataclass(frozen=True)
class Query:
    """A word of the vocabulary, known by its spellings; or else a phrase, known by its tokens' stems."""

    typed: str
    word: int | None
    runs: tuple[list[str], ...]


def parse(multiplex: Multiplex, typed: str) -> Query:
    stemming = multiplex.lookup.stemming
    typed = clean(str(typed)).strip(_QUOTES)
    tokens = _tokens(stemming, typed)
    if not tokens:
        raise SettingsError('Give a word or a phrase to look for, such as forest or "Article 6".')
    spellings = [stemming.lower(token) for token in tokens]
    # The stop word "will" has the stem of "willing", and is not that word.
    word = multiplex.lookup.find(typed)
    known = [] if word is None else multiplex.text.vocabulary.spellings[word]
    if word is None or (len(tokens) == 1 and spellings[0] in stemming.stop_words and spellings[0] not in known):
        return Query(typed, None, (stemming.stems(spellings),))
    return Query(typed, word, tuple(spelling.split() for spelling in known))


def match_spans(multiplex: Multiplex, sentence: str, *words: str) -> list[Span]:
    """Where these words or phrases stand in a text: (start, stop) in characters, ascending and apart."""
    return spans_of(multiplex, sentence, [parse(multiplex, typed) for typed in words])


def spans_of(multiplex: Multiplex, sentence: str, queries: Sequence[Query]) -> list[Span]:
    stemming = multiplex.lookup.stemming
    tokens = _tokens(stemming, sentence)
    starts, position = [], 0
    for token in tokens:
        starts.append(sentence.index(token, position))
        position = starts[-1] + len(token)
    spellings = [stemming.lower(token) for token in tokens]
    found = []
    for query in queries:
        is_phrase = query.word is None
        for first, last in _places(stemming.stems(spellings) if is_phrase else spellings, query.runs):
            span = starts[first], starts[last] + len(tokens[last])
            if not (is_phrase and any(_INSIDE_NUMBER.match(sentence, end) for end in span)):
                found.append(span)
    return _merged(found)


def marked(sentence: str, spans: Iterable[Span]) -> str:
    """The sentence with each span in « »."""
    for start, stop in sorted(spans, reverse=True):
        sentence = f"{sentence[:start]}«{sentence[start:stop]}»{sentence[stop:]}"
    return sentence


def sentences_matching(multiplex: Multiplex, query: Query) -> Integers:
    """The sentences that count under the settings and hold a word or phrase, ascending."""
    if query.word is not None:
        return multiplex.text.sentences_with(query.word)
    stemming, sentences = multiplex.lookup.stemming, multiplex.text.sentences
    left_out = multiplex.passages.left_out(multiplex.settings)
    candidates = {number: stemming.lower(sentences[number]) for number in np.flatnonzero(~left_out).tolist()}
    for token in sorted(_tokens(stemming, query.typed), key=len, reverse=True):
        pattern = regex.compile("|".join(map(regex.escape, _beginnings(multiplex, stemming.lower(token)))))
        candidates = {number: lowered for number, lowered in candidates.items() if pattern.search(lowered)}
    found = [number for number in candidates if spans_of(multiplex, sentences[number], [query])]
    if not found and query.typed.isalpha() and stemming.keeps(stemming.lower(query.typed)):
        multiplex.lookup.word(query.typed)  # raises, with the nearest words
    return np.array(found, np.int32)


def _beginnings(multiplex: Multiplex, spelling: str) -> list[str]:
    """Texts of which any inflection of a token holds one: a quick sieve before sentences are split and stemmed."""
    [root] = multiplex.lookup.stemming.stems([spelling])
    while not spelling.startswith(root):
        root = root[:-1]
    root = root[: max(2, len(root) - 1)]
    word = multiplex.lookup.find(spelling)
    known = [] if word is None else multiplex.text.vocabulary.spellings[word]
    return [root, *(other for other in known if root not in other)]


def _tokens(stemming: Stemming, text: str) -> list[str]:
    return _TOKEN.findall(spaced([text], stemming.language)[0])


def _places(tokens: list[str], runs: Iterable[list[str]]) -> Iterator[Span]:
    """The first and last token of each run that is there."""
    for run in runs:
        for at, token in enumerate(tokens):
            if token == run[0] and tokens[at : at + len(run)] == run:
                yield at, at + len(run) - 1


def _merged(spans: list[Span]) -> list[Span]:
    merged: list[Span] = []
    for start, stop in sorted(spans):
        if merged and start < merged[-1][1]:
            merged[-1] = merged[-1][0], max(stop, merged[-1][1])
        else:
            merged.append((start, stop))
    return merged
