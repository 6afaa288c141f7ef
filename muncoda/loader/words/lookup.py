"""Words as users type them, to their numbers."""

from __future__ import annotations

from muncoda.data.text import Vocabulary
from muncoda.errors import NotFoundError
from muncoda.loader.words.phrases import listed_rules
from muncoda.loader.words.stemming import Stemming
from muncoda.settings import Settings


class Lookup:
    def __init__(self, vocabulary: Vocabulary, settings: Settings) -> None:
        self.stemming = Stemming(settings)
        self._rules = listed_rules(self.stemming)
        self._words = vocabulary.words
        self._stems = {stem: word for word, stem in enumerate(vocabulary.stems)}

    def find(self, typed: str) -> int | None:
        """The word that a spelling, any inflection, a listed phrase or a bare stem stands for."""
        key = self.stemming.key(typed)
        stem = self._rules[key].stem if key in self._rules else " ".join(key)
        return self._stems.get(stem, self._stems.get(" ".join(self.stemming.spellings(typed))))

    def word(self, typed: str) -> int:
        word = self.find(typed)
        if word is not None:
            return word
        spellings = self.stemming.spellings(typed)
        if len(spellings) == 1 and not self.stemming.keeps(spellings[0]):
            raise NotFoundError(f"{typed!r} is not kept as a word: it is a stop word, a number, too short or too long.")
        raise NotFoundError.among("word", typed, self._words)

    def words(self, typed: str) -> list[int]:
        """As `word`, but a phrase that is no single word gives its kept words."""
        parts = [part for part in self.stemming.spellings(typed) if self.stemming.keeps(part)]
        if self.find(typed) is not None or not parts:
            return [self.word(typed)]
        return list(dict.fromkeys(map(self.word, parts)))
