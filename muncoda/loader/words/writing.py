"""A text's sentences as they are written, with the small words, numbers, punctuation and capitals that it drops."""

from __future__ import annotations

from dataclasses import replace

import numpy as np
import regex

from muncoda.analytics.themes.terms import Token, Writing
from muncoda.data.layers import Integers
from muncoda.data.text import Text, blocks, offsets_of, rows_of, run_sums
from muncoda.loader.words import phrases
from muncoda.loader.words.general import before_nouns
from muncoda.loader.words.stemming import Stemming, Wording
from muncoda.loader.words.stopwords import stop_words

_SMALL_SHARE, _SMALL_LETTERS = 0.05, 4


def writing_of(text: Text, stemming: Stemming, wording: Wording) -> Writing:
    """From the wording of all stored sentences. A word that the text set aside in some sentence is no word there."""
    numbers = {spelling: word for word, own in enumerate(text.vocabulary.spellings) for spelling in own}
    small = _small_words(text, stemming)
    marking = before_nouns(stemming.language, small)

    def kind(spelling: str) -> int:
        if spelling in small:
            return Token.BEFORE_NOUN if spelling in marking else Token.SMALL
        if spelling[0].isdigit():
            return numbers.get(spelling, Token.NUMBER)
        return numbers.get(spelling, Token.OTHER if spelling[0].isalpha() else Token.PUNCTUATION)

    joined = [spelling for spelling in numbers if " " in spelling]
    added, form, offsets = _with_phrases(_only(wording, np.diff(text.offsets) > 0), joined)
    forms = [*wording.forms, *(written for written, _ in added)]
    word = np.array([*map(kind, wording.spellings), *(numbers[spelling] for _, spelling in added)], np.int32)[form]
    # German writes every noun with a capital.
    capital = np.array([own[:1].isupper() and stemming.language != "german" for own in forms], bool)
    for first, last in blocks(offsets):
        own = word[offsets[first] : offsets[last]]
        if len(kept := np.flatnonzero(own >= 0)):
            held = text.incidence[first:last][rows_of(offsets[first : last + 1])[kept], own[kept]]
            own[kept[held == 0]] = Token.OTHER
    return Writing(forms, capital, form, word, offsets)


def _only(wording: Wording, sentences: np.ndarray) -> Wording:
    """The wording with the other sentences left empty."""
    sizes = np.diff(wording.offsets)
    return replace(wording, tokens=wording.tokens[np.repeat(sentences, sizes)], offsets=offsets_of(sizes * sentences))


def as_written(text: Text, writing: Writing, start: int, stop: int) -> str:
    """The tokens start:stop with their hyphens and apostrophes."""
    forms = [part for form in writing.form[start:stop] for part in writing.forms[form].split()]
    sentence = text.sentences[int(np.searchsorted(writing.offsets, start, side="right")) - 1]
    if " ".join(forms) in sentence:
        return " ".join(forms)
    found = regex.search(r"(?:['’]s)?[\s'’‐‑-]*".join(map(regex.escape, forms)), sentence)
    return found[0] if found else " ".join(forms)


def _small_words(text: Text, stemming: Stemming) -> frozenset[str]:
    """Those of the language, even when the settings keep them all. Without a list, the short and frequent words."""
    small = stop_words(stemming.language)
    if not small:
        frequent = np.flatnonzero(np.diff(text.postings.indptr) > _SMALL_SHARE * len(text.offsets))
        small = frozenset(own for word in frequent if len(own := text.vocabulary.words[word]) <= _SMALL_LETTERS)
    return small - {stemming.lower(word) for word in stemming.settings.keep_words}


def _with_phrases(stream: Wording, joined: list[str]) -> tuple[list[tuple[str, str]], Integers, Integers]:
    """Each phrase that the vocabulary holds as one word becomes one token, of a form that follows the stream's.

    Returns those forms, each with its spelling, and the tokens and offsets. The stream's own tokens are overwritten.
    """
    spellings = {spelling: number for number, spelling in enumerate(stream.spellings)}
    rules = {tuple(spellings.get(part, -1) for part in own.split()): phrases.Target(own) for own in joined}
    spelled = np.array([spellings[spelling] for spelling in stream.spellings], np.int32)
    form, stays = stream.tokens, np.ones(len(stream.tokens), bool)
    added: dict[tuple[str, str], int] = {}
    for start, stop, target in phrases.matches(spelled[form], stream.offsets, rules):
        written = " ".join(stream.forms[part] for part in form[start:stop])
        form[start] = added.setdefault((written, target.stem), len(stream.forms) + len(added))
        stays[start + 1 : stop] = False
    return list(added), form[stays], offsets_of(run_sums(stays, stream.offsets))
