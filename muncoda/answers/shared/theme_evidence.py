"""What stands under a theme in an answer: the word pairs of its sentences, and the sentences to quote."""

from __future__ import annotations

from collections.abc import Collection, Sequence

import numpy as np

from muncoda.answers.shared.frames import Row
from muncoda.answers.shared.quotes import cited, fitness
from muncoda.answers.shared.terms import largest, terms_of
from muncoda.data.layers import Floats, Integers
from muncoda.data.text import is_among
from muncoda.scores.meaning import sentence_vectors
from muncoda.scores.multiplex import Multiplex
from muncoda.scores.once import once_in_memory
from muncoda.scores.themes import theme_areas, themes
from muncoda.scores.words import subject_areas

PAIRS = 3
NO_THEMES = (
    "These documents are too few, too short or too unlike to have themes. `part='{}'` has their words and pairs."
)
_CANDIDATES = 40  # pairs or sentences that are looked at closely


def named_theme(multiplex: Multiplex, theme: int) -> Row:
    """The columns theme and area."""
    area = theme_areas(multiplex)[theme]
    return {"theme": themes(multiplex).names[theme], "area": subject_areas(multiplex).names[area - 1] if area else None}


def sentences_of(multiplex: Multiplex, theme: int, documents: Sequence[int] | Integers) -> Integers:
    """These documents' sentences on a theme, ascending."""
    sentences = themes(multiplex).sentences_on(theme)
    return sentences[np.isin(multiplex.text.sentence_document[sentences], documents)]


def quotability(multiplex: Multiplex, theme: int, sentences: Integers, nearness_power: int = 1) -> Floats:
    """High for a sentence that reads well and lies near to the theme and has a word of its name."""
    found = themes(multiplex)
    nearness = (sentence_vectors(multiplex, sentences) * found.centres[theme]).sum(axis=1).clip(0.01, 1)
    named = is_among(sentences, multiplex.text.sentences_with(*found.words[theme][0]))
    return nearness**nearness_power * np.sqrt(fitness(multiplex)[sentences]) * np.where(named, 1, 0.6)


def evidence_for(multiplex: Multiplex, theme: int, documents: Sequence[int] | Integers, used: set[int]) -> Row:
    """The columns pairs, document and those of a citation. The sentence joins the `used` ones, which come last."""
    sentences = sentences_of(multiplex, theme, documents)
    best = int(sentences[_preference(multiplex, theme, sentences, used).argmax()])
    used.add(best)
    document = multiplex.names[multiplex.text.sentence_document[best]]
    return {"pairs": pairs_under(multiplex, theme, [documents]), "document": document, **cited(multiplex, best)}


def matching_sentences(multiplex: Multiplex, theme: int, both: Sequence[int], used: set[int]) -> list[int]:
    """A sentence on the theme from each of two documents: those that read well and say most nearly the same."""
    sides, merits = [], []
    for document in both:
        sentences = sentences_of(multiplex, theme, [document])
        merit = _preference(multiplex, theme, sentences, used)
        best = largest(merit, _CANDIDATES)
        sides.append(sentences[best])
        merits.append(merit[best])
    first, second = (sentence_vectors(multiplex, own) for own in sides)
    together = np.clip(np.einsum("ad,bd->ab", first, second), 0.05, 1) * np.outer(*merits)
    chosen = [int(own[at]) for own, at in zip(sides, np.unravel_index(together.argmax(), together.shape), strict=True)]
    used.update(chosen)
    return chosen


def pairs_under(
    multiplex: Multiplex, theme: int, sides: Sequence[Sequence[int] | Integers], count: int = PAIRS
) -> str | None:
    """`pair_terms_under`, as these documents spell them."""
    chosen = pair_terms_under(multiplex, theme, sides, count)
    return terms_of(multiplex).listing(chosen, np.concatenate(sides).tolist()) or None


def pair_terms_under(
    multiplex: Multiplex, theme: int, sides: Sequence[Sequence[int] | Integers], count: int
) -> list[int]:
    """Pairs with a word of the theme, which its sentences have on every side. A side is one or more documents."""
    text, terms = multiplex.text, terms_of(multiplex)
    own_words = np.unique([word for term in themes(multiplex).words[theme] for word in term])
    together = None
    for documents in sides:
        holds = text.incidence[sentences_of(multiplex, theme, documents)]
        own = (holds[:, own_words].T @ holds).tocsr()
        together = own if together is None else together.minimum(own)
    assert together is not None
    entries = together.tocoo()
    first, second = own_words[entries.row], entries.col
    # "Climate" is a word of "climate-sensitive diseases", but few of its sentences are on that theme.
    on_theme = _shares_on_theme(multiplex, theme)
    weights = np.where(first != second, entries.data * np.maximum(on_theme[first], on_theme[second]), 0)
    rough = weights * terms.appeal[second]
    merits: dict[int, float] = {}
    for at in largest(rough, min(_CANDIDATES, int(np.count_nonzero(rough)))).tolist() if rough.any() else ():
        if (pair := multiplex.counts.find(first[at], second[at])) is not None:
            merits[terms.first_pair + pair] = weights[at] * terms.appeal[terms.first_pair + pair]
    found = np.array(list(merits), int)
    return found[largest(np.array(list(merits.values())), count)].tolist()


@once_in_memory
def _shares_on_theme(multiplex: Multiplex, theme: int) -> Floats:
    """By word, the share of its sentences that are on the theme."""
    text = multiplex.text
    return text.incidence[themes(multiplex).sentences_on(theme)].sum(axis=0) / np.diff(text.postings.indptr)


def _preference(multiplex: Multiplex, theme: int, sentences: Integers, used: Collection[int]) -> Floats:
    return quotability(multiplex, theme, sentences) * np.where(np.isin(sentences, list(used)), 0.3, 1)
