"""Sentences to a stream of tokens as they are written: words, numbers and punctuation."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import chain, count

import numpy as np
import regex
from scipy import sparse

from muncoda.data.layers import Integers
from muncoda.data.text import offsets_of, slices, tally
from muncoda.loader.reading.languages import OTHER, UNSPACED, segmenter
from muncoda.loader.words.hyphens import Compounds, closed_compounds, is_one_word
from muncoda.loader.words.pieces import numbered_pieces

Span = tuple[int, int]

# Cleaned text holds no control character.
_END = "\0"
_TIE = "\1"  # stands for the space inside a token

_KEPT_PIECES = 2**16
_AROUND = '.,;:!?()[]"“”'
_ADDRESS = regex.compile(r"(?:https?://|www\.)\S+|(?<![\w.+-])[\w.+-]+@[\w-]+\.[\w.]+", regex.IGNORECASE)
_LETTER = r"[\p{L}\p{M}\p{N}]"
_DONE = rf"(?!{_LETTER})"
_CONTRACTION = r"(?i:\p{L}+n['’]t\b|(?<=\p{L})['’](?:ll|ve|re|d|m)\b)"  # "won't" must not leave "won"
# Hyphens and apostrophes do not end a phrase, so they are no tokens. A dash between two spaces does.
_MARK = rf"(?!(?<=\p{{L}})–\p{{L}})[^\s'’‐‑{_TIE}-]|(?<!\S)-(?!\S)"

_WHOLE = (
    rf"(?:\p{{Lu}}\.)+\p{{Lu}}{_DONE}\.?",  # U.N.
    rf"\p{{L}}{{1,2}}&\p{{L}}{{1,2}}{_DONE}",  # R&D
    rf"(?:\p{{Lu}}{{2,}}\+|[Cc]\+\+|[CF]#)(?!{_LETTER}|\+)|US\$",  # REDD+, C++
    rf"(?:\p{{Lu}}{{1,4}}-?\d{{1,3}}(?:\.\d+)?[a-z]?|\p{{L}}{{1,2}}\d+\.\d+){_DONE}",  # G-20, PM2.5
    # The word before a footnote's mark, and the number before a letter: "mangroves6", "2018a".
    rf"(?:\p{{L}}\p{{Ll}}{{2,}}+|\p{{Lu}}{{5,}}+|\p{{Lu}}{{2,}}s|\p{{Lo}}[\p{{Lo}}\p{{M}}]{{2,}}+)(?=\d{{1,4}}{_DONE})",
    rf"\d+(?:[.,]\d+)+|\d++(?=[a-rt-z]{_DONE})",
    r"(?i:aujourd['’]hui)",
)
_WHOLE_IN_ENGLISH = (
    rf"(?i:per[{_TIE}-]cent){_DONE}",
    rf"(?:[a-z]\.)+[a-z]{_DONE}\.?",  # e.g.
    r"\d++(?!(?i:st|nd|rd|th)s?\b)(?=\p{L}{2})",  # the number of "30MW"
)
_INSIDE = (
    r"(?<=[lL])·(?=[lL])",  # Catalan
    r"(?<=\p{Cyrillic})['’](?=\p{Cyrillic})",  # Ukrainian and Belarusian
    r"""(?<=\p{Hebrew})["'״׳](?=\p{Hebrew})""",
    r"(?<=\p{Ll})(?:[*:_·]|/-?)(?=in(?:nen\p{Ll}*)?\b(?<!/-?in))",  # German's mark for every gender
)
# "Hawai'i" and "O'Brien" are words. "d'Ivoire" and "qu'il" begin with an elided word.
_INNER_APOSTROPHE = r"(?<=\p{L})(?<!\b(?i:[cdjlmst])|qu)['’](?!(?i:s|ll|ve|re|d|m)\b)(?=\p{L})"


@cache
def _pattern(language: str, plain: bool) -> regex.Pattern[str]:
    """Its group "ending" is a possessive, or in Turkish any ending after an apostrophe."""
    if plain:
        ending, words = r"(?<=\p{L})['’][sS]\b", [rf"\d++(?:[.,]\d++)++{_DONE}", f"{_LETTER}+"]
    else:
        ending = r"(?<=[\w.+])['’]" + (r"\p{L}+" if language == "turkish" else r"[sS]\b")
        whole = _WHOLE + _WHOLE_IN_ENGLISH if language == "english" else _WHOLE
        inside = (*_INSIDE, _INNER_APOSTROPHE) if language in ("english", OTHER) else _INSIDE
        words = [*whole, f"{_LETTER}+(?:(?:{'|'.join(inside)}){_LETTER}+)*"]
    return regex.compile("|".join([f"(?P<ending>{ending})", _CONTRACTION, *words, _MARK]))


@dataclass(frozen=True, eq=False)
class Stream:
    """Sentence s is forms[t] for t in tokens[offsets[s]:offsets[s + 1]]."""

    forms: list[str]
    tokens: Integers
    offsets: Integers


@dataclass(frozen=True)
class Tokenizer:
    """The one set of rules for where a token begins and ends."""

    language: str
    plain: bool = False  # the papers' way: a word is a run of letters and digits
    compounds: Compounds | None = None  # None: `tokenize` learns them from the text
    endings: bool = False  # whether "'s" is a token

    def split(self, text: str, is_whole: Callable[[str], bool]) -> list[str]:
        """The tokens of a short text. What stands between two spaces is one token if `is_whole` says so."""
        pieces = self._pieces([text]).split()
        return [token for piece in pieces for token in ([piece] if is_whole(piece) else self._split(piece))]

    def spans(self, sentences: Sequence[str], owners: Integers, places: Integers) -> Integers:
        """Where token places[i] of sentences[owners[i]] begins and ends, as a row for each i."""
        if self.language in UNSPACED:
            each = list(map(self._segmented_spans, sentences))
            return np.array([each[own][at] for own, at in zip(owners, places, strict=True)], int).reshape(-1, 2)
        # The tokens of each distinct piece are counted, and only the pieces with a wanted token are looked into.
        known: dict[str, int] = defaultdict(count().__next__)
        texts = [self._pieces([sentence]) for sentence in sentences]
        pieces = np.fromiter(map(known.__getitem__, chain.from_iterable(text.split(" ") for text in texts)), np.int32)
        distinct = list(known)
        tokens = offsets_of(np.array([len(self._split(piece)) for piece in distinct], np.int32)[pieces])
        characters = offsets_of(np.array([len(piece) + 1 for piece in distinct], np.int32)[pieces])
        openings = offsets_of([len(text) + 1 for text in texts])[owners]
        wanted = tokens[np.searchsorted(characters, openings)] + places
        holders = np.searchsorted(tokens, wanted, side="right") - 1
        looked_into, which = np.unique(pieces[holders], return_inverse=True)
        inner = [self._piece_spans(distinct[piece]) for piece in looked_into]
        rows = offsets_of(list(map(len, inner)))[which] + wanted - tokens[holders]
        return np.array(list(chain(*inner)), int).reshape(-1, 2)[rows] + (characters[holders] - openings)[:, None]

    def _piece_spans(self, piece: str) -> list[Span]:
        return [(0, len(piece))] if piece.isalpha() else self._spans(piece)

    def _segmented_spans(self, sentence: str) -> list[Span]:
        spans: list[Span] = []
        start = 0
        for written, word in segmenter(self.language)(sentence):
            start = sentence.index(written, start)
            own = self._spans(word)
            if written != word:
                own = [(0, len(written))] * len(own)
            spans += [(start + first, start + last) for first, last in own]
            start += len(written)
        return spans

    def tokenize(self, files: Iterable[list[str]]) -> Stream:
        """Split at spaces, which is quick, and run the pattern once on each distinct piece."""
        distinct, pieces = numbered_pieces(chain([_END], (self._pieces([*sentences, ""]) for sentences in files)))
        pieces = pieces[1:]  # the first made 0 the number of a sentence's end
        rules = self
        if self.compounds is None and not self.plain:
            rules = Tokenizer(self.language, False, closed_compounds(distinct, pieces), self.endings)

        form_numbers: dict[str, int] = defaultdict(count().__next__)
        forms: list[int] = []
        ends = [0, 0]
        for piece in distinct[1:]:
            forms += map(form_numbers.__getitem__, rules._split(piece))
            ends.append(len(forms))
        return Stream(list(form_numbers), *_spelt_out(pieces, np.array(forms, np.int32), np.array(ends, np.int32)))

    def _pieces(self, sentences: list[str]) -> str:
        """The sentences as one text in which no token holds a space."""
        text = f" {_END} ".join(_spaced(sentences, self.language))
        if self.language == "english" and not self.plain:
            for written in ("er cent", "er Cent", "ER CENT"):
                text = text.replace(written, written.replace(" ", _TIE))
        return text

    def _split(self, piece: str) -> list[str]:
        if piece.isalpha():
            return [piece]
        word = piece.strip(_AROUND)
        has_address = _may_hold_address(piece)
        if (word.isalpha() or word.isdecimal()) and not has_address:  # most pieces need no pattern
            before, _, after = piece.partition(word)
            return [*before, word, *after]
        tokens = [piece[start:stop].replace(_TIE, " ") for start, stop in self._spans(piece)]
        if not has_address:
            return tokens
        # An address has the place of a mark, so that it is no word and parts those around it.
        return ["/" if _may_hold_address(token) else token for token in tokens]

    def _spans(self, text: str) -> list[Span]:
        spans: list[Span] = []
        last = ""
        for start, stop in _matches(text, self.language, self.plain, self.endings):
            token = text[start:stop]
            hyphenated = spans and spans[-1][1] == start - 1 and text[start - 1] == "-"
            if hyphenated and not self.plain and is_one_word(last, token, self.language, self.compounds or ()):
                start = spans.pop()[0]
            spans.append((start, stop))
            last = token
        return spans


@lru_cache(_KEPT_PIECES)
def _matches(text: str, language: str, plain: bool, endings: bool) -> tuple[Span, ...]:
    """They are kept, since the layers, the concordance and the page each split the same pieces."""
    pattern, position, spans = _pattern(language, plain), 0, []
    addresses = [match.span() for match in _ADDRESS.finditer(text)] if _may_hold_address(text) else []
    for start, stop in [*addresses, (len(text), None)]:
        spans += [own.span() for own in pattern.finditer(text, position, start) if endings or own.lastgroup != "ending"]
        if stop is not None:
            spans.append((start, stop))
            position = stop
    return tuple(spans)


def _spelt_out(pieces: Integers, forms: Integers, ends: Integers) -> tuple[Integers, Integers]:
    """A stream's tokens and offsets. Piece p has forms[ends[p]:ends[p + 1]], and piece 0 ends a sentence."""
    # A row for each distinct piece. Taking rows keeps each one's order, and needs no array of positions.
    rows = sparse.csr_array((np.ones(len(forms), bool), forms, ends), shape=(len(ends) - 1, forms.max(initial=0) + 1))
    tokens = np.empty(tally(pieces, len(ends) - 1) @ np.diff(ends), np.int32)
    offsets, done = [np.zeros(1, np.int64)], 0
    for block in slices(len(pieces)):
        own = rows[pieces[block]]
        tokens[done : done + own.nnz] = own.indices
        offsets.append(done + own.indptr[:-1][pieces[block] == 0].astype(np.int64))
        done += own.nnz
    return tokens, np.concatenate(offsets)


def _spaced(sentences: list[str], language: str) -> list[str]:
    """The sentences with spaces between their words, in a language that writes none."""
    if language not in UNSPACED:
        return sentences
    segment = segmenter(language)
    return [" ".join(word for _, word in segment(sentence)) for sentence in sentences]


def _may_hold_address(text: str) -> bool:
    return len(text) > 4 and ("@" in text or "://" in text or "www." in text.lower())
