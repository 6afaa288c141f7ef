"""How likely a term is to be a subject, and how well it would name one."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from muncoda.analytics.themes.contexts import Contexts
from muncoda.analytics.themes.terms import Terms, Writing
from muncoda.data.layers import Floats

_BROAD = 0.03  # of all sentences: a term in more is the subject of the whole corpus


class Merit(NamedTuple):
    """By term; 0 is none."""

    subject: Floats
    name: Floats


def merit_of(terms: Terms, contexts: Contexts, writing: Writing, general: np.ndarray, owners: np.ndarray) -> Merit:
    """By word, `general` says whether it names no subject in any field, and `owners` whether it names an author."""
    usage = terms.usage
    phrase = usage["size"].to_numpy() > 1
    # Writers shorten a phrase when they use it again, so it seems less bursty than it is.
    subject = np.sqrt(contexts.coherence * (contexts.burstiness + np.where(phrase, 0.05, 0.005)))
    subject *= _up_to(usage.closing, 0.2) ** 0.5  # a noun ends clauses, and an adjective or a verb seldom does
    subject *= np.maximum(1 - 2 * usage.counted.to_numpy(), 0)  # a unit
    subject *= (1 - usage.formula.to_numpy()) * _up_to(usage.prose, max(usage.prose.median(), 0.01))
    subject[np.append(general, True)[terms.words].all(axis=1)] = 0

    name = subject * _as_name(terms, writing)
    name[np.append(owners, False)[terms.words].any(axis=1) & (usage.capitals.to_numpy() > 0.5)] = 0
    name[general[terms.words[np.arange(len(usage)), usage["size"] - 1]]] *= 0.7
    share = usage.sentences.to_numpy() / terms.holds.shape[0]
    name *= np.minimum(np.maximum(_BROAD, 100 / terms.holds.shape[0]) / share, 1)
    return Merit(subject, name)


def _as_name(terms: Terms, writing: Writing) -> Floats:
    """From 0 to 1: high for a whole noun phrase, low for a fragment, an abbreviation or a proper name."""
    usage = terms.usage
    as_word = 0.85 * _up_to(usage.alone, 0.3) * _up_to(usage.as_noun, 0.3) ** 0.5
    as_phrase = (
        _up_to(usage.glue, 0.1) ** 0.3 * _up_to(usage.as_noun, 0.2) ** 0.25 * np.where(usage["size"] > 2, 0.9, 1)
    )
    fit = np.where(usage["size"] == 1, as_word, as_phrase)
    fit *= _up_to(1 - usage.continued, 0.7) * _up_to(usage.closing, 0.2) ** 0.5
    coded = np.array([_is_code(form) for form in writing.forms], bool)
    fit[coded[writing.form[usage.start]] | coded[writing.form[usage.stop - 1]]] *= 0.3
    fit[proper_names(terms)] *= 0.4
    return fit


def proper_names(terms: Terms) -> np.ndarray:
    """By term: whether it has capitals, and a word that is never written without one. "Security Council" has none."""
    capitals, single = terms.usage.capitals.to_numpy(), terms.usage["size"].to_numpy() == 1
    never_small = terms.words[single & (capitals > 0.9), 0]
    return (capitals > 0.6) & (single | np.isin(terms.words, never_small).any(axis=1))


def _is_code(form: str) -> bool:
    return any(letter.isupper() or letter.isdigit() for letter in form[1:]) or (len(form) < 3 and form.isascii())


def _up_to(values: object, enough: float) -> Floats:
    """Rises from 0 to 1 as the values reach `enough`."""
    return np.minimum(np.asarray(values, float) / enough, 1)
