"""How likely a term is to be a subject, and how well it would name one."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from muncoda.analytics.themes.contexts import Contexts
from muncoda.analytics.themes.terms import Terms, Writing
from muncoda.data.layers import Floats, Integers

_BROAD_SHARE, _BROAD_TIMES = 0.03, 3
_USUAL_BURSTINESS = 0.3  # of the best subjects in prose
_MANY_SENTENCES = 100  # no term in fewer is too broad


class WordKinds(NamedTuple):
    """What is known of a language's words, by word."""

    general: np.ndarray  # it names no subject in any field
    vague: np.ndarray  # it may be part of a subject's name, and says too little alone
    unclear: np.ndarray  # it may be a subject, but alone it does not say which
    no_noun: np.ndarray


class Merit(NamedTuple):
    """By term; 0 is none."""

    subject: Floats
    name: Floats
    proper: np.ndarray  # whether it is a proper name


def merit_of(terms: Terms, contexts: Contexts, writing: Writing, kinds: WordKinds, owners: np.ndarray) -> Merit:
    """`owners` says by word whether it is part of a document's own name."""
    usage, proper = terms.usage, _proper_names(terms)
    single, last = usage["size"].to_numpy() == 1, terms.words[np.arange(len(usage)), usage["size"] - 1]

    def only(flags: np.ndarray) -> np.ndarray:
        """Whether all of a term's words have the flag. The places past its last word are -1."""
        return np.logical_and.reduce(np.append(flags, True)[terms.words], axis=1)

    subject = np.sqrt(contexts.coherence * _dwelling(terms, contexts))
    noun = _noun_signs(terms)
    subject *= _ramp(noun, 0, 0.2) ** 0.5
    subject *= _ramp(usage.counted, 0.5, 0)  # a unit
    subject *= _ramp(usage.formula, 1, 0) * _ramp(usage.prose, 0, max(usage.prose.median(), 0.01))
    subject[only(kinds.general)] = 0

    name = subject * np.where(single, _as_word(terms, contexts, writing), _as_phrase(terms))
    name *= _ramp(usage.continued, 1, 0.3) * _ramp(noun, 0, 0.15) ** 0.5
    name *= _ramp(usage.formula, 0.6, 0.1) * _ramp(contexts.dominance, 1.2, 0.4)
    name[kinds.general[last]] *= 0.7
    vague = only(kinds.general | kinds.vague)
    name[vague] *= 0.6
    name[(vague & (single | kinds.general[terms.words[:, 0]])) | kinds.no_noun[last]] = 0
    surnames = last[single & proper & (usage.titled.to_numpy() > 0.1)]
    name[proper & (only(owners) | np.isin(last, surnames))] = 0
    ends = zip(writing.form[usage.start].tolist(), writing.form[usage.stop - 1].tolist(), strict=True)
    coded = np.array([_is_code(writing.forms[one]) or _is_code(writing.forms[other]) for one, other in ends], bool)
    # A place or an institution follows a preposition or an article. A person seldom does.
    name *= np.where(proper, 0.6 * _ramp(usage.as_noun, 0.3, 0.6), 1) * np.where(coded, np.where(proper, 0.7, 0.4), 1)
    return Merit(subject, name * _narrowness(usage.sentences.to_numpy(), name, terms.holds.shape[0]), proper)


def _narrowness(uses: Integers, merit: Floats, sentences: int) -> Floats:
    """Below 1 for a term in so many sentences that it is the subject of the whole corpus.

    A corpus with few subjects has much on each, so the limit is also several times what the best names have.
    """
    usual = uses[np.argsort(-merit, kind="stable")[:10]].mean() if len(uses) else 0
    return np.minimum(max(_BROAD_SHARE * sentences, _BROAD_TIMES * usual, _MANY_SENTENCES) / uses, 1)


def _dwelling(terms: Terms, contexts: Contexts) -> Floats:
    """Burstiness, and an allowance where it tells less.

    Writers shorten a phrase when they use it again. In lists and short answers, nobody stays on any subject.
    """
    leading = np.argsort(
        -contexts.coherence * contexts.burstiness * np.log(terms.usage.documents.to_numpy()), kind="stable"
    )[:10]
    lacking = max(0, _USUAL_BURSTINESS - contexts.burstiness[leading].mean()) if len(leading) else 0
    return contexts.burstiness + lacking + np.where(terms.usage["size"] == 1, 0.005, 0.07)


def _noun_signs(terms: Terms) -> Floats:
    """A noun ends clauses, where an adjective or a verb seldom does. Weaker signs serve for one that happens not to:
    that it stands alone after an article or a preposition, or is a firm phrase with no small word."""
    usage = terms.usage
    compound = (usage["size"] > 1) & (usage.stop - usage.start == usage["size"])
    firm = np.where(compound, _ramp(usage.glue, 0.4, 0.9), 0)
    return np.maximum(usage.closing.to_numpy(), 0.15 * np.maximum((usage.alone * usage.as_noun).to_numpy(), firm))


def _as_word(terms: Terms, contexts: Contexts, writing: Writing) -> Floats:
    """High for a noun that stands by itself, and has one meaning."""
    usage = terms.usage
    fit = (
        0.75
        * _ramp(usage.alone, 0, 0.2)
        * _ramp(usage.as_noun + usage.closing / 2, 0.05, 0.33)
        * _ramp(contexts.coherence, 0, 0.11) ** 0.5
    )
    # Short words have the most senses: "net", "shot", "deal". A letter of most other scripts says more, and is longer.
    letters = [len(writing.forms[form].encode()) for form in writing.form[usage.start].tolist()]
    fit *= np.interp(letters, [4, 6], [0.7, 1])
    fit *= _ramp(usage.governing, 0.6, 0.1)  # "the collection of"
    fit *= _ramp(usage.closing, 0.95, 0.7)  # a verb, in a language that puts it last
    return fit * np.where((usage.capitals > 0.35) & (usage.capitals <= 0.8), 0.5, 1)  # a part of several names


def _as_phrase(terms: Terms) -> Floats:
    """High for a firm noun phrase."""
    usage = terms.usage
    fit = _ramp(usage.glue, 0, 0.1) ** 0.3 * _ramp(usage.as_noun, -0.02, 0.2) ** 0.25
    tokens = usage.stop - usage.start
    return fit * np.where(tokens > 3, 0.8, 1)


def _proper_names(terms: Terms) -> np.ndarray:
    """It has capitals, and a word that is never written without one. "Security Council" has none."""
    capitals, single = terms.usage.capitals.to_numpy(), terms.usage["size"].to_numpy() == 1
    never_small = terms.words[single & (capitals > 0.9), 0]
    return (capitals > 0.8) & (single | np.isin(terms.words, never_small).any(axis=1))


def _is_code(form: str) -> bool:
    """Such as "GHG", "co2" or "ha"."""
    return form[1:] != form[1:].lower() or any(map(str.isdigit, form)) or (form.isascii() and len(form) < 3)


def _ramp(values: ArrayLike, none: float, full: float) -> Floats:
    """0 up to `none`, 1 from `full` on, and a straight line between."""
    return np.clip((np.asarray(values, float) - none) / (full - none), 0, 1)
