"""Words as users type them, to their numbers."""

from __future__ import annotations

from functools import cached_property

from muncoda.data.text import Vocabulary
from muncoda.errors import NotFoundError
from muncoda.loader.words.english import american
from muncoda.loader.words.phrases import Key, Target, listed_rules
from muncoda.loader.words.stemming import Stemming
from muncoda.settings import Settings


class Lookup:
    def __init__(self, vocabulary: Vocabulary, settings: Settings) -> None:
        self.stemming = Stemming(settings, vocabulary)
        self.vocabulary = vocabulary
        self._stems = {stem: word for word, stem in enumerate(vocabulary.stems)}

    def find(self, typed: str) -> int | None:
        """The word that a spelling, any inflection, a listed phrase or a bare stem stands for."""
        stemming, spellings = self.stemming, self.stemming.spellings(typed)
        spelling = " ".join(spellings)
        if len(spellings) > 1:
            closed = ["".join(spellings) + ending for ending in ("", "s") if "-" in typed and " " not in typed]
            for own in (spelling, *closed, *(own.removesuffix("s") for own in closed)):
                if own in stemming.known:
                    return self._stems[stemming.known[own]]
            if not self._has_phrases:
                return None
        stem = " ".join(stemming.key(typed))
        is_stop_word = spelling in stemming.stop_words and spelling not in stemming.known and not stem.isupper()
        if is_stop_word and stemming.kind != "lemma":
            return None  # "will" has the stem of "willing", and is not that word
        if stem in self._stems:
            return self._stems[stem]
        if self._rules and (rule := self._rules.get(self._by_rules.key(typed))):
            return self._stems.get(rule.stem)
        return None if stem.isupper() else self._stems.get(spelling)

    def word(self, typed: str) -> int:
        word = self.find(typed)
        if word is not None:
            return word
        spellings = self.stemming.spellings(typed)
        if len(spellings) == 1 and not self.stemming.keeps(spellings[0]) and not self.stemming.acronym(typed):
            raise NotFoundError(f"{typed!r} is not kept as a word: it is a stop word, a number, too short or too long.")
        raise NotFoundError.among("word", typed, self.vocabulary.words)

    def words(self, typed: str) -> list[int]:
        """As `word`, but a phrase that is no single word gives its kept words."""
        parts = self.kept_parts(typed)
        if self.find(typed) is not None or not parts:
            return [self.word(typed)]
        return list(dict.fromkeys(map(self.word, parts)))

    def kept_parts(self, typed: str) -> list[str]:
        """The tokens of a phrase that are no stop words or numbers."""
        stemming = self.stemming
        return [
            form for form in stemming.forms(typed) if stemming.keeps(stemming.lower(form)) or stemming.acronym(form)
        ]

    def respelled(self, word: int) -> int:
        """The word that is its British or American spelling, or itself. Porter's stems leave the two apart."""
        return self._respellings.get(word, word)

    @cached_property
    def _respellings(self) -> dict[int, int]:
        if self.stemming.language != "english" or self.stemming.kind == "lemma":
            return {}
        found: dict[int, int] = {}
        for british, spelling in enumerate(self.vocabulary.words):
            other = self.find(american(spelling)) if american(spelling) != spelling else None
            if other is not None:
                found |= {british: other, other: british}
        return found

    @cached_property
    def _has_phrases(self) -> bool:
        return bool(self.stemming.settings.thesaurus) or any(" " in stem for stem in self._stems)

    @cached_property
    def _by_rules(self) -> Stemming:
        return Stemming(self.stemming.settings)

    @cached_property
    def _rules(self) -> dict[Key, Target]:
        return listed_rules(self._by_rules, {})
