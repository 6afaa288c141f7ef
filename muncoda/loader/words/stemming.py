"""A spelling to its stem, and a typed word or phrase to the stems that it stands for."""

from __future__ import annotations

from functools import cached_property

import Stemmer

from muncoda.errors import SettingsError
from muncoda.loader.reading.cleaning import clean
from muncoda.loader.words.stopwords import stop_words
from muncoda.loader.words.tokens import spaced, split
from muncoda.settings import Settings


def default_stemmer(language: str) -> str:
    if language == "english":
        return "porter"
    return "snowball" if language in Stemmer.algorithms() else "none"


class Stemming:
    """The word rules of resolved settings."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.language = settings.language or "english"
        usual = default_stemmer(self.language)
        kind = settings.stemmer or usual
        if kind not in (usual, "none") and self.language != "english":
            raise SettingsError(f"There is no {kind} stemmer for {self.language}. Use `stemmer={usual!r}`.")
        self._stemmer = None if kind == "none" else Stemmer.Stemmer("porter" if kind == "porter" else self.language, 0)
        self._unstemmed = {self.lower(word) for word in settings.unstemmed}

    def lower(self, form: str) -> str:
        if self.language == "turkish":
            form = form.replace("I", "ı")
        return form.replace("İ", "i").lower()

    def stems(self, spellings: list[str]) -> list[str]:
        """The stems of lower-case spellings."""
        if self._stemmer is None:
            return list(spellings)
        stems = self._stemmer.stemWords(spellings)
        return [word if word in self._unstemmed else stem or word for word, stem in zip(spellings, stems, strict=True)]

    def spellings(self, typed: str) -> list[str]:
        """The lower-case tokens of a typed word or phrase."""
        return [self.lower(form) for form in split(spaced([clean(typed)], self.language)[0])]

    def key(self, typed: str) -> tuple[str, ...]:
        """The stems of a typed word or phrase."""
        return tuple(self.stems(self.spellings(typed)))

    @cached_property
    def stop_words(self) -> frozenset[str]:
        """The built-in stop words in force."""
        if not self.settings.builtin_stop_words:
            return frozenset()
        return stop_words(self.language) - {self.lower(word) for word in self.settings.keep_words}

    def keeps(self, spelling: str) -> bool:
        """Whether a lower-case token is a word: it has a letter, a length within the limits, and is no stop word."""
        return (
            self.settings.min_length <= len(spelling) <= self.settings.max_length
            and spelling not in self.stop_words
            and (spelling.isalpha() or any(map(str.isalpha, spelling)))
        )
