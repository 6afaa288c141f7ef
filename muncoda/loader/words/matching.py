"""Where typed words and phrases stand in the sentences.

Order, small words and numbers count. Inflection, case, spelling and hyphens do not.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from scipy import sparse

from muncoda.data.layers import Integers
from muncoda.data.text import Text, offsets_of, rows_of, spans, union
from muncoda.errors import NotFoundError, SettingsError
from muncoda.loader.reading.cleaning import clean
from muncoda.loader.words.lookup import Lookup
from muncoda.loader.words.stemming import Wording
from muncoda.loader.words.tokens import Span

Forms = tuple[int, ...]  # the forms that may stand for one token
Run = tuple[Forms, ...]

_AROUND = '"“”«» ,;'
_CODE = re.compile(r"([^\W\d]+)-?(\d[\d.]*)")
_SHORTEST_PART = 3  # of a closed compound that may be written open: "waste water", but not "in come"


class Concordance(NamedTuple):
    """Every token of every stored sentence. Form f stands at places[starts[f]:starts[f + 1]] of the tokens."""

    wording: Wording
    places: Integers
    starts: Integers
    stems: dict[str, str]  # by spelling
    forms: dict[str, list[int]]  # by stem


def concordance(wording: Wording) -> Concordance:
    size = len(wording.tokens)
    rows = (np.ones(size, bool), wording.tokens, np.arange(size + 1, dtype=np.int32))
    by_form = sparse.csr_array(rows, shape=(size, len(wording.forms))).tocsc()  # a sort in linear time
    forms: dict[str, list[int]] = {}
    for form, stem in enumerate(wording.stems):
        forms.setdefault(stem, []).append(form)
    stems = dict(zip(wording.spellings, wording.stems, strict=True))
    return Concordance(wording, by_form.indices, by_form.indptr, stems, forms)


class Step(NamedTuple):
    """One way to write the typed tokens start:stop."""

    start: int
    stop: int
    run: Run


class Term(NamedTuple):
    """A word or phrase to look for."""

    typed: str
    word: int | None  # the word of the vocabulary that it is, if any
    words: tuple[int, ...]  # that word, and a phrase's kept words
    steps: tuple[Step, ...]  # by start; a match is a path of steps over all its tokens
    size: int  # its tokens


class Matcher:
    """Finds terms in all stored sentences, whether or not the layers count them."""

    def __init__(self, text: Text, lookup: Lookup, index: Concordance, repeats: np.ndarray) -> None:
        """`repeats` marks the sentences that are found only where they first stand."""
        self._text, self._lookup, self._index, self._repeats = text, lookup, index, repeats
        self._stemming, self._wording = lookup.stemming, index.wording
        self._known = index.stems

    def term(self, typed: str) -> Term:
        typed = clean(str(typed)).strip(_AROUND)
        forms = self._stemming.forms(typed, self._known)
        if not forms:
            raise SettingsError('Give a word or a phrase to look for, such as forest or "Article 6".')
        word = self._lookup.find(typed) if len(forms) > 1 else self._word(forms[0])
        steps = list(self._steps(forms, typed))
        found = [word]
        if word is None or " " not in self._text.vocabulary.stems[word]:  # "long-term" is more than a stray "longterm"
            found += map(self._word, forms)
        if word is not None:
            steps += [Step(0, len(forms), run) for run in self._listed_runs(word)]
        words = tuple(dict.fromkeys(own for own in found if own is not None))
        return Term(typed, word, words, tuple(sorted(set(steps))), len(forms))

    def check_known(self, typed: str) -> None:
        """Raise, with the nearest words, for a single word that no sentence has."""
        term = self.term(typed)
        if term.typed.isalpha() and term.size == 1 and not len(self.sentences(term)) and self._lookup.kept_parts(typed):
            raise NotFoundError.among("word", term.typed, self._text.vocabulary.words)

    def word_term(self, word: int) -> Term:
        """The term for a word of the vocabulary."""
        return self.term(self._text.vocabulary.spellings[word][0])._replace(word=word, words=(word,))

    def sentences(self, *terms: Term | str) -> Integers:
        """The sentences that hold any of the terms, ascending."""
        found: list[Integers] = [np.empty(0, np.int64)]
        for term in (self.term(own) if isinstance(own, str) else own for own in terms):
            found.append(self._sentences_at(self.places(term)[0]))
            if term.word is not None:
                found.append(self._text.sentences_with(term.word))
        sentences = union(*found)
        return sentences[~self._repeats[sentences]]

    def places(self, term: Term) -> tuple[Integers, Integers]:
        """Each match as the tokens start:stop of the concordance."""
        tokens, index = self._wording.tokens, self._index
        reached: list[list[Integers]] = [[] for _ in range(term.size + 1)]
        for start, stop, run in term.steps:
            if start == 0:
                first = [index.places[index.starts[form] : index.starts[form + 1]] for form in run[0]]
                found = np.concatenate([np.empty(0, np.int64), *first]) + np.array([[0], [1]])
                run = run[1:]
            else:
                found = _distinct(reached[start])
            for forms in run:
                found = found[:, found[1] < len(tokens)]
                found = found[:, np.isin(tokens[found[1]], forms)] + np.array([[0], [1]])
            reached[stop].append(found)
        starts, stops = _distinct(reached[-1])
        within = self._sentences_at(starts) == self._sentences_at(stops - 1)
        return starts[within], stops[within]

    def spans(self, sentences: Sequence[int] | Integers, terms: Iterable[Term]) -> list[list[Span]]:
        """For each sentence, where the terms stand in it: (start, stop) in characters, ascending and apart."""
        places = np.hstack([np.empty((2, 0), np.int64), *map(np.array, map(self.places, terms))])
        places = places[:, np.argsort(places[0])]
        offsets, numbers = self._wording.offsets, np.asarray(sentences, int)
        firsts, lasts = np.searchsorted(places[0], [offsets[numbers], offsets[numbers + 1]])
        matches, holding = offsets_of(lasts - firsts), numbers[lasts > firsts]
        owners = rows_of(union(matches))  # by match: its sentence's place in `holding`
        starts, stops = places[:, spans(firsts, lasts - firsts)] - offsets[holding][owners]
        texts = self._text.texts(holding)
        tokens = self._stemming.tokenizer.spans(texts, np.tile(owners, 2), np.append(starts, stops - 1))
        found = list(zip(tokens[: len(owners), 0].tolist(), tokens[len(owners) :, 1].tolist(), strict=True))
        return [_merged(found[first:last]) for first, last in pairwise(matches.tolist())]

    def _sentences_at(self, places: Integers) -> Integers:
        return np.searchsorted(self._wording.offsets, places, side="right") - 1

    def _word(self, form: str) -> int | None:
        return self._lookup.find(form) if self._lookup.kept_parts(form) else None

    def _forms(self, *spellings: str) -> Forms:
        """The forms of the words that have these spellings."""
        stems = {self._known[spelling] for spelling in spellings if spelling in self._known}
        return tuple(sorted(form for stem in stems for form in self._index.forms[stem]))

    def _steps(self, forms: list[str], typed: str) -> Iterator[Step]:
        spellings = [self._stemming.lower(form) for form in forms]
        for at, (form, spelling) in enumerate(zip(forms, spellings, strict=True)):
            own = self._index.forms.get(self._stemming.stem(form, self._known), [])
            if len(forms) == 1:
                own = self._alone(spelling, own)
            elif form.islower() or (typed.isupper() and len(typed.split()) > 1):
                own = [*own, *self._forms(spelling, form.upper())]  # "led lighting", "us tariffs"
            if spelling in ("and", "&") and len(forms) > 1:
                own = [*own, *self._forms("and", "&")]
            yield Step(at, at + 1, (tuple(own),))
            for parts in self._opened(spelling):
                yield Step(at, at + 1, tuple(map(self._forms, parts)))
            if at and (closed := self._closed(spellings[at - 1], spelling, self._stemming.lower(typed))):
                yield Step(at - 1, at + 1, (closed,))

    def _alone(self, spelling: str, forms: list[int]) -> list[int]:
        """Outside a phrase, "wells" is not the "well" of "as well as", nor "will" a stem of "willing"."""
        stop_words, spellings = self._stemming.stop_words, self._wording.spellings
        if spelling not in stop_words:
            return [form for form in forms if spellings[form] not in stop_words]
        if self._stemming.kind == "lemma":
            return forms
        return [form for form in forms if spellings[form].lower().replace(".", "") == spelling]

    def _opened(self, spelling: str) -> Iterator[Sequence[str]]:
        """The ways to write one token as several: "co-benefits", "wastewater", "SDG7"."""
        if code := _CODE.fullmatch(spelling):
            yield code.groups()
        elif "-" in spelling:
            yield spelling.split("-")
        elif spelling.isalpha() and len(spelling) <= self._stemming.settings.max_length:
            for cut in range(_SHORTEST_PART, len(spelling) - _SHORTEST_PART + 1):
                parts = spelling[:cut], spelling[cut:]
                if all(part in self._known and part not in self._stemming.stop_words for part in parts):
                    yield parts

    def _closed(self, first: str, second: str, typed: str) -> Forms:
        """The forms that write two tokens as one."""
        if not first.isalpha():
            return ()
        endings = {second, second + "s", second.removesuffix("s")} if second.isalpha() else {second}
        joints = ["-"]
        if f"{first}-{second}" in typed or not self._stemming.stop_words & {first, second}:
            joints.append("")
        return self._forms(*(first + joint + ending for joint in joints for ending in endings))

    def _listed_runs(self, word: int) -> Iterator[Run]:
        """The other wordings that the thesaurus made this word."""
        if self._stemming.settings.thesaurus:
            for spelling in self._text.vocabulary.spellings[word]:
                yield tuple(map(self._forms, [spelling] if spelling in self._known else spelling.split()))


def marked(sentence: str, spans: Iterable[Span]) -> str:
    """The sentence with each span in « »."""
    for start, stop in sorted(spans, reverse=True):
        sentence = f"{sentence[:start]}«{sentence[start:stop]}»{sentence[stop:]}"
    return sentence


def _distinct(stretches: list[Integers]) -> Integers:
    """Columns of start and stop, each once. Several steps can reach the same stretch."""
    found = [own for own in stretches if own.size]
    if len(found) < 2:
        return found[0] if found else np.empty((2, 0), np.int64)
    both = np.hstack(found)
    return both[:, np.unique(both[0] << 32 | both[1], return_index=True)[1]]


def _merged(spans: list[Span]) -> list[Span]:
    merged: list[Span] = []
    for start, stop in sorted(spans):
        if merged and start < merged[-1][1]:
            merged[-1] = merged[-1][0], max(stop, merged[-1][1])
        else:
            merged.append((start, stop))
    return merged
