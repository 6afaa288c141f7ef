"""Which sentences are fit to quote, and the best one for a word or pair."""

from __future__ import annotations

import string
from collections.abc import Collection, Sequence
from typing import Any

import numpy as np

from muncoda.data.layers import Floats, Integers
from muncoda.data.text import blocks, offsets_of, run_sums
from muncoda.scores.multiplex import Multiplex
from muncoda.scores.once import once

PROSE = 0.25  # the least fitness of a sentence that reads as one
CITATION = "file page page_label quote"

_ENDS = frozenset('.!?"”’»。！？؟।')
_CLUTTER = (string.digits + string.ascii_uppercase + "|/()[]=<>_*:;").encode()
_IS_CLUTTER = bytes(code in _CLUTTER for code in range(256))
_KINDS = {"text": 1.0, "item": 0.7}
# An English sentence that opens so points to something that a quote leaves behind.
_LEANING = (
    *("This ", "These ", "That", "Those ", "They ", "It ", "Its ", "Such ", "And ", "But ", "So ", "However", "Thus"),
    *("Section ", "Table ", "Figure ", "Annex ", "Chapter ", "Note", "Source", "See ", "The following "),
)
_SHORTLIST = 12


@once
def fitness(multiplex: Multiplex) -> Floats:
    """By sentence, in (0, 1]: 1 for a whole sentence of prose, of moderate length, that no other document has."""
    text = multiplex.text
    sentences = text.sentences
    lengths = np.fromiter(map(len, sentences), np.int64, len(sentences))
    clutter = np.zeros(len(lengths))
    for first, last in blocks(offsets_of(lengths)):
        marks = "".join(sentences[first:last]).encode("ascii", "replace").translate(_IS_CLUTTER)
        clutter[first:last] = run_sums(np.frombuffer(marks, np.uint8), offsets_of(lengths[first:last]))
    clutter /= np.maximum(lengths, 1)
    whole = np.array([own[-1:] in _ENDS and own[0].isalpha() and not own[0].islower() for own in sentences])
    leaning = np.array([own.startswith(_LEANING) for own in sentences])
    kinds = np.array([_KINDS.get(kind, 0.1) for file in text.files for kind in file.sentences.kind])
    return (
        np.interp(np.diff(text.offsets), [0, 3, 8, 22, 32, 50, 400], [0.01, 0.15, 1, 1, 0.4, 0.05, 0.001])
        * np.interp(lengths, [280, 400, 600], [1, 0.4, 0.1])
        * np.interp(clutter, [0, 0.06, 0.13, 0.3], [1, 0.9, 0.3, 0.05])
        * np.where(whole, 1, 0.2)
        * np.where(leaning, 0.55, 1)
        * kinds
        * np.where(multiplex.passages.shared(), 0.3, 1)
    )


def best_sentence(
    multiplex: Multiplex, words: Sequence[int], documents: Sequence[int] | Integers, used: Collection[int] = ()
) -> int:
    """The fittest sentence with these words in these documents, one of which has them. `used` ones come last.

    Where a pair stands only in contexts wider than a sentence, the sentence has its first word.
    """
    text = multiplex.text
    for wanted in (words, words[:1]):
        if len(documents) == 1:
            found = text.sentences_with(*wanted, document=documents[0])
        else:
            found = text.sentences_with(*wanted)
            found = found[np.isin(text.sentence_document[found], documents, kind="table")]
        if len(found):
            break
    fit = fitness(multiplex)[found]
    shortlist = np.argsort(-fit, kind="stable")[:_SHORTLIST]

    def merit(at: int) -> float:
        tokens = text.tokens[text.offsets[found[at]] : text.offsets[found[at] + 1]].tolist()
        places = [tokens.index(word) for word in wanted]
        # Words that stand together, and early, are what the sentence is about.
        focus = (1 if max(places) - min(places) <= 1 else 0.5) / (1 + min(places) / 40)
        return fit[at] * focus * (0.3 if found[at] in used else 1)

    return int(found[max(shortlist.tolist(), key=merit)])


def citation_columns(*forms: str) -> str:
    return " ".join(form.format(name) for form in forms for name in CITATION.split())


def cited(multiplex: Multiplex, sentence: int | None, form: str = "{}") -> dict[str, Any]:
    """The columns of CITATION for a sentence, with their names in this form."""
    if sentence is None:
        return {}
    return {
        form.format(name): value
        for name, value in zip(CITATION.split(), multiplex.text.quote(sentence)[1:], strict=True)
    }
