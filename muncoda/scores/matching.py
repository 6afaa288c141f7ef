"""A network's matcher of words and phrases, and how its documents spell each word."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from muncoda.data.layers import Integers
from muncoda.data.text import named, run_sums
from muncoda.loader.words import matching, shown
from muncoda.loader.words.matching import Concordance, Matcher
from muncoda.loader.words.stemming import Wording
from muncoda.scores.multiplex import Multiplex
from muncoda.scores.once import once


def matcher(multiplex: Multiplex) -> Matcher:
    return Matcher(multiplex.text, multiplex.lookup, concordance(multiplex), _repeats(multiplex))


def spelled(multiplex: Multiplex, words: Sequence[int] | Integers, documents: shown.Writers = None) -> list[str]:
    """Each word as these documents most often write it: "labour", "Brazil", "GHG". None is the whole corpus."""
    return spelling_uses(multiplex).commonest(words, documents)


def spelled_by_each(multiplex: Multiplex, words: Integers, documents: Integers) -> np.ndarray:
    """words[i] as documents[i] writes it."""
    found, order = np.empty(len(words), int), np.argsort(documents, kind="stable")
    for own in np.split(order, np.flatnonzero(np.diff(documents[order])) + 1):
        found[own] = spelling_uses(multiplex).numbers(words[own], documents[own[:1]])
    return named(spelling_uses(multiplex).written, found)


@once
def stored_wording(multiplex: Multiplex) -> Wording:
    """Every token of every stored sentence."""
    return multiplex.lookup.stemming.read(file.sentences.text for file in multiplex.text.files)


@once
def concordance(multiplex: Multiplex) -> Concordance:
    return matching.concordance(stored_wording(multiplex))


@once
def spelling_uses(multiplex: Multiplex) -> shown.SpellingUses:
    chosen = set(multiplex.settings.thesaurus.values())
    return shown.spelling_uses(multiplex.text, stored_wording(multiplex), chosen)


@once
def searched_sentences(multiplex: Multiplex) -> Integers:
    """By document, how many of the sentences that the matcher searches have a word."""
    wording, stemming = stored_wording(multiplex), multiplex.lookup.stemming
    is_word = np.array(list(map(stemming.keeps, wording.spellings)), bool)
    searched = (run_sums(is_word[wording.tokens], wording.offsets) > 0) & ~_repeats(multiplex)
    return np.bincount(multiplex.text.sentence_document[searched], minlength=len(multiplex.names))


@once
def _repeats(multiplex: Multiplex) -> np.ndarray:
    """By sentence, whether it is a repeat that does not count."""
    if multiplex.settings.keep_repeats:
        return np.zeros(len(multiplex.text.offsets) - 1, bool)
    return multiplex.passages.repeat
