"""Lemmas through simplemma, whose dictionaries come with it."""

from __future__ import annotations

from collections.abc import Container

from muncoda.loader.reading.languages import LANGUAGES
from muncoda.loader.words import english

_WITHOUT_DICTIONARY = ("basque", "chinese", "japanese", "nepali", "serbian", "sesotho", "tamil", "yiddish")
CODES = {name: code for name, code in LANGUAGES.items() if name not in _WITHOUT_DICTIONARY} | {"norwegian": "nb"}


def lemmas(words: list[str], language: str, small_words: Container[str]) -> list[str]:
    """The dictionary forms of words, in lower case. Only a German noun is given with its capital."""
    if language == "english":
        return [english.lemma(word) for word in words]
    from simplemma import Lemmatizer

    lemmatizer, code = Lemmatizer(cache_max_size=0), CODES[language]

    def step(word: str) -> str:
        found = lemmatizer.lemmatize(word, code)
        # Spanish "estado" is the state, and no form of "estar".
        return word if found.lower() in small_words and word.lower() not in small_words else found

    # Twice, so that a plural goes where its singular goes.
    return [step(step(word)).lower() if word[:1].isalpha() else word.lower() for word in words]
