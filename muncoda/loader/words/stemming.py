"""Tokens to the words that they are: each one's spelling, and the stem that all forms of a word share."""

from __future__ import annotations

import dataclasses
import re
import unicodedata
from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import Stemmer

from muncoda.data.text import Vocabulary, tally
from muncoda.errors import SettingsError
from muncoda.loader.reading.cleaning import clean
from muncoda.loader.words import capitals, english
from muncoda.loader.words.hyphens import compounds_in
from muncoda.loader.words.lemmas import CODES, lemmas
from muncoda.loader.words.stopwords import stop_words
from muncoda.loader.words.tokens import Stream, Tokenizer
from muncoda.settings import Settings

_ENGLISH_SIGNS = {"%": "percent", "per cent": "percent", "us$": "usd"}
# Marks within a word, Arabic's and Hebrew's vowel signs, and the stroke that stretches an Arabic word.
_SILENT = re.compile(
    r"(?<=\w)[-'ʼ*:_/\"״׳]+(?=\w)|\.(?!\d)|·(?=in)|[\u064b-\u065f\u0670\u0640\u0591-\u05bd\u05bf-\u05c7]"
)
_THOUSANDS = re.compile(r"\d{1,3}(?:,\d{3})+(?:\.\d+)?")
_ACRONYM_PLURAL = re.compile(r"[A-Z][A-Za-z&]*[A-Z]s")


def default_stemmer(language: str, preset: str = "default") -> str:
    if preset == "paper" and language == "english":
        return "porter"
    if preset != "paper" and language in CODES:
        return "lemma"
    return "snowball" if language in Stemmer.algorithms() else "none"


@dataclass(frozen=True, eq=False)
class Wording(Stream):
    """A stream whose form f is spelt spellings[f] and has the stem stems[f].

    A spelling is in lower case, unless its capitals make it another word. "US" is then there twice, the second time
    as a heading's "us".
    """

    spellings: list[str]
    stems: list[str]


class Stemming:
    """The word rules of resolved settings.

    Given a vocabulary, it reads further text as that vocabulary's documents were read.
    """

    def __init__(self, settings: Settings, vocabulary: Vocabulary | None = None) -> None:
        self.settings, self._vocabulary = settings, vocabulary
        self.language = settings.language or "english"
        usual = default_stemmer(self.language, settings.preset)
        self.kind = settings.stemmer or usual
        having = {"lemma": CODES, "porter": ["english"], "snowball": Stemmer.algorithms(), "none": [self.language]}
        if self.language not in having[self.kind]:
            raise SettingsError(f"There is no {self.kind} stemmer for {self.language}. Use `stemmer='{usual}'`.")
        self._plain = self.kind == "porter"
        self._unstemmed = {self.bare(self.lower(word)) for word in settings.unstemmed}

    @cached_property
    def known(self) -> dict[str, str]:
        """The stem of each spelling in the vocabulary."""
        if self._vocabulary is None:
            return {}
        words = zip(self._vocabulary.stems, self._vocabulary.spellings, strict=True)
        return {spelling: stem for stem, spellings in words for spelling in spellings}

    @cached_property
    def tokenizer(self) -> Tokenizer:
        return Tokenizer(self.language, self._plain, None if self._vocabulary is None else compounds_in(self.known))

    def lower(self, form: str) -> str:
        if form.isascii() and self.language != "turkish":
            return form.lower()
        if self.language == "turkish":
            form = form.replace("I", "ı")
        return form.replace("İ", "i").replace("’", "'").lower()

    def bare(self, spelling: str) -> str:
        """A spelling without the marks that do not change the word: "co-operate", "u.n.", Arabic's vowel signs."""
        if self._plain or (spelling.isascii() and spelling.isalnum()):
            return spelling
        if self.language == "english":
            if _THOUSANDS.fullmatch(spelling):
                return spelling.replace(",", "")
            spelling = _ENGLISH_SIGNS.get(spelling, spelling)
        return (_SILENT.sub("", spelling) or spelling) if spelling[:1].isalpha() else spelling

    def stems(self, spellings: list[str]) -> list[str]:
        """The stems of lower-case spellings, by the rules alone."""
        words = [self.bare(spelling) for spelling in spellings]
        if self.language == "english" and self.kind in ("snowball", "none"):
            words = [english.american(word) for word in words]
        if self.kind == "none":
            return words
        if self.kind == "lemma":
            stems = lemmas(words, self.language, self._small_words)
        else:
            stems = Stemmer.Stemmer("porter" if self._plain else self.language, 0).stemWords(words)
        return [word if word in self._unstemmed else stem or word for word, stem in zip(words, stems, strict=True)]

    def read(self, files: Iterable[list[str]], endings: bool = False) -> Wording:
        """The tokens of some files' sentences. With `endings`, "'s" is one of them."""
        stream = dataclasses.replace(self.tokenizer, endings=endings).tokenize(files)
        spellings = [self.lower(form) for form in stream.forms]
        stem_of = self._stems_in(stream, spellings)
        wording = Wording(stream.forms, stream.tokens, stream.offsets, spellings, [stem_of[own] for own in spellings])
        if not self._plain:
            self._read_acronyms(wording)
        return wording

    def _read_acronyms(self, wording: Wording) -> None:
        """Give acronyms their own spellings and stems. Their uses in headings go to a copy of the form as it was."""
        forms, tokens = wording.forms, wording.tokens
        acronyms = {number: found for number, form in enumerate(forms) if (found := self.acronym(form))}
        doubtful = [number for number in acronyms if capitals.is_doubtful(forms[number])]
        if doubtful:
            ordinary = [number not in acronyms and self._is_shouted(form) for number, form in enumerate(forms)]
            copies = np.zeros(len(forms), tokens.dtype)
            copies[doubtful] = len(forms) + np.arange(len(doubtful))
            places = capitals.in_headings(wording, np.flatnonzero((copies > 0)[tokens]), np.array(ordinary))
            tokens[places] = copies[tokens[places]]
            for by_form in (forms, wording.spellings, wording.stems):
                by_form += [by_form[number] for number in doubtful]
        for number, (spelling, stem) in acronyms.items():
            wording.spellings[number], wording.stems[number] = spelling, self.known.get(spelling, stem)

    def _stems_in(self, stream: Stream, spellings: list[str]) -> dict[str, str]:
        """Each spelling's stem. Its capitals in most uses tell an acronym's plural ("NDCs") and a German noun."""
        uses = tally(stream.tokens, len(spellings))
        usual = {spellings[form]: stream.forms[form] for form in np.argsort(uses, kind="stable").tolist()}
        if self._vocabulary is not None:  # one text's words must not depend on the texts beside it
            usual = {spelling: spelling for spelling in usual if spelling not in self.known}
        return self.known | dict(zip(usual, self._stems_of_forms(list(usual.values())), strict=True))

    def _stems_of_forms(self, forms: list[str]) -> list[str]:
        spellings = [self.lower(form) for form in forms]
        if self.kind == "lemma" and self.language == "german":
            nouns = {own for form, own in zip(forms, spellings, strict=True) if form[0].isupper()} - self._unstemmed
            spellings = [own.capitalize() if own in nouns else own for own in spellings]
        stems = self.stems(spellings)
        for at, form in enumerate(forms):
            if form[-1] == "s" and self._is_acronym_plural(form):
                stems[at] = self.lower(form[:-1])
        return stems

    def _is_acronym_plural(self, form: str) -> bool:
        joins = self.kind in ("lemma", "snowball") and form.lower() not in self._unstemmed
        return joins and bool(_ACRONYM_PLURAL.fullmatch(form))

    def acronym(self, form: str) -> tuple[str, str] | None:
        """The spelling and stem of a form whose capitals make it another word: "US", "u.s.", "LED", "LEDs"."""
        if self._plain:
            return None
        if self.language == "english" and form in capitals.NEVER_INFLECTED:
            return "AIDS", "AIDS"
        if len(form) > 2 * capitals.LONGEST or (form[1:].islower() and form.isalpha()):
            return None
        if self._is_acronym_plural(form):
            return (form, form[:-1]) if self.acronym(form[:-1]) else None
        letters = form.replace(".", "")
        if not (letters.isalpha() and 1 < len(letters) <= capitals.LONGEST and (form.isupper() or form != letters)):
            return None
        word = self.lower(letters)
        if self._is_small(word):
            differs = word in capitals.ENGLISH_ACRONYMS if self.language == "english" else len(word) < capitals.LONGEST
        else:
            differs = form.isupper() and self.stems([word]) != [word]
        return (form.upper(), letters.upper()) if differs else None

    def _is_shouted(self, form: str) -> bool:
        """Whether a form is a common word in capitals."""
        if len(form) < 2 or not form.isupper() or not form.isalpha():
            return False
        word = self.lower(form)
        if self.language == "english":
            return self._is_small(word) or (len(word) > 2 and english.is_ordinary_word(word))
        return self._is_small(word) or len(word) > capitals.LONGEST

    def forms(self, typed: str, known: Container[str] | None = None) -> list[str]:
        """The tokens of a typed word or phrase. A known spelling is whole in any case: "redd+", "sdg7"."""
        known = self.known if known is None else known
        return self.tokenizer.split(clean(typed), lambda piece: self.lower(piece) in known)

    def spellings(self, typed: str) -> list[str]:
        """The lower-case tokens of a typed word or phrase."""
        return [self.lower(form) for form in self.forms(typed)]

    def key(self, typed: str, known: Mapping[str, str] | None = None) -> tuple[str, ...]:
        """The stems of a typed word or phrase. `known` has the stems of a text's own spellings."""
        known = self.known if known is None else known
        return tuple(self.stem(form, known) for form in self.forms(typed, known))

    def stem(self, form: str, known: Mapping[str, str]) -> str:
        """The stem of one typed token. A spelling that is known needs no dictionary."""
        spelling = self.lower(form)
        if form in known:
            return known[form]
        is_regular = known.get(spelling) in (spelling, spelling[:-1]) and form not in capitals.NEVER_INFLECTED
        if is_regular and not self._is_small(spelling):
            return known[spelling]
        if acronym := self.acronym(form):
            return known.get(acronym[0], acronym[1])
        if spelling not in known and form.upper() in known and not self._is_small(spelling):
            return known[form.upper()]
        return known.get(spelling) or self._stems_of_forms([form])[0]

    @cached_property
    def _small_words(self) -> frozenset[str]:
        return frozenset(map(self._unaccented, stop_words(self.language)))

    def _is_small(self, spelling: str) -> bool:
        return self._unaccented(spelling) in self._small_words

    def _unaccented(self, spelling: str) -> str:
        """As small words are compared. Greek drops its accents in capitals, and Russian its ё at will."""
        if self.language == "greek":
            return unicodedata.normalize("NFD", spelling).replace("\u0301", "")
        return self.bare(spelling).replace("ё", "е")

    @cached_property
    def stop_words(self) -> frozenset[str]:
        """The built-in stop words in force."""
        if not self.settings.builtin_stop_words:
            return frozenset()
        return stop_words(self.language) - {self.lower(word) for word in self.settings.keep_words}

    @cached_property
    def _dropped(self) -> frozenset[str]:
        return frozenset(map(self._unaccented, self.stop_words))

    def keeps(self, spelling: str) -> bool:
        """Whether a spelling is a word: it has a letter, a length within the limits, and is no stop word."""
        word = self.bare(spelling)
        return (
            self.settings.min_length <= len(word) <= self.settings.max_length
            and self._unaccented(word) not in self._dropped
            and (word.isalpha() or any(map(str.isalpha, word)))
            and not (spelling.startswith("'") or spelling.endswith("n't"))
        )
