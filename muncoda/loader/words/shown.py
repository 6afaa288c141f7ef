"""How some documents write a word: their commonest spelling, with its capitals if it is a name or an acronym."""

from __future__ import annotations

from collections.abc import Container, Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse

from muncoda.data.layers import Integers
from muncoda.data.text import Text, by_document, offsets_of, rows_of, run_sums, spans, tally
from muncoda.loader.words.stemming import Wording

Writers = Sequence[int] | Integers | None  # some documents; None is the whole corpus

_NAME_SHARE = 0.9  # of its telling uses, a name has at least this share with capitals


class SpellingUses(NamedTuple):
    """Word w has the spellings offsets[w]:offsets[w + 1], the corpus's commonest first."""

    written: list[str]  # by spelling, with its capitals
    offsets: Integers
    uses: sparse.csr_array  # documents by spellings

    def words(self) -> dict[str, int]:
        """The word that each written spelling stands for."""
        return dict(zip(self.written, rows_of(self.offsets).tolist(), strict=True))

    def commonest(self, words: Sequence[int] | Integers, documents: Writers) -> list[str]:
        """Each word as these documents write it, or as the corpus does where they lack it."""
        return [self.written[spelling] for spelling in self.numbers(words, documents).tolist()]

    def numbers(self, words: Sequence[int] | Integers, documents: Writers) -> Integers:
        """The numbers of the `commonest` spellings."""
        words = np.asarray(words, int)
        found = self.offsets[words]
        sizes = self.offsets[words + 1] - found
        if documents is not None and len(several := np.flatnonzero(sizes > 1)):
            candidates, starts = spans(found[several], sizes[several]), offsets_of(sizes[several])
            uses = self._uses_by(np.asarray(documents, int))[candidates]
            found[several] = candidates[np.lexsort((-uses, rows_of(starts)))[starts[:-1]]]
        return found

    def _uses_by(self, documents: Integers) -> Integers:
        if len(documents) != 1:
            return np.ones(len(documents), np.int32) @ self.uses[documents]
        uses, own = np.zeros(self.uses.shape[1], int), slice(*self.uses.indptr[documents[0] : documents[0] + 2])
        uses[self.uses.indices[own]] = self.uses.data[own]
        return uses


def spelling_uses(text: Text, wording: Wording, chosen: Container[str]) -> SpellingUses:
    """`chosen` are the words that the user named, which are shown as given."""
    vocabulary = text.vocabulary
    by_word = [
        [word] if word in chosen else list(dict.fromkeys([word, *(one for one in own if one != "%")]))
        for word, own in zip(vocabulary.words, vocabulary.spellings, strict=True)
    ]
    spellings = [spelling for own in by_word for spelling in own]
    numbers = {spelling: number for number, spelling in enumerate(spellings) if spelling not in chosen}
    spelling_of = np.array([numbers.get(spelling, len(spellings)) for spelling in wording.spellings], np.int32)
    uses = by_document(spelling_of[wording.tokens], wording.offsets[text.document_offsets], len(spellings) + 1)

    telling = _telling_uses(wording)
    totals = np.bincount(spelling_of, telling, len(spellings) + 1)
    capitals = np.bincount(spelling_of, telling * [not form.islower() for form in wording.forms], len(spellings) + 1)
    written = [*spellings, ""]
    named = np.flatnonzero((telling > 0) & (capitals >= _NAME_SHARE * totals)[spelling_of])
    for form in named[np.argsort(telling[named], kind="stable")].tolist():  # the commonest is set last
        written[spelling_of[form]] = wording.forms[form]
    return SpellingUses(written[:-1], offsets_of(list(map(len, by_word))), uses)


def _telling_uses(wording: Wording) -> Integers:
    """By form, the uses whose capitals are not explained by a heading, or by the start of a sentence."""
    forms, offsets = wording.forms, wording.offsets
    in_prose = run_sums(np.array([form.islower() for form in forms], bool)[wording.tokens], offsets) > 0
    telling = np.repeat(in_prose, np.diff(offsets))
    uses = tally(wording.tokens[telling], len(forms))

    # A capital tells only after a word or a comma, and not after a bullet, a number, a colon or a quotation mark.
    goes_on = np.array([(form[0].isalpha() and len(form) > 1) or form == "," for form in forms], bool)
    telling[1:] &= goes_on[wording.tokens[:-1]]
    telling[offsets[:-1][in_prose]] = False
    inside = tally(wording.tokens[telling], len(forms))
    return np.where(list(map(_may_open_sentence, forms)), inside, uses)


def _may_open_sentence(form: str) -> bool:
    """Whether its first capital may be only a sentence's: "Forests" and "Non-GHG", but not "GHG" or "NbS"."""
    return form[0].isupper() and (form[1:].islower() or form.split("-")[0][1:].islower())
