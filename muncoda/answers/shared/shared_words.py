"""The words and pairs that two documents share, by subject area, and those that only one of them has."""

from __future__ import annotations

from functools import partial
from typing import NamedTuple

import numpy as np

from muncoda.answers.shared.absence import lacks
from muncoda.answers.shared.areas import areas_of
from muncoda.answers.shared.quotes import PROSE, best_sentence, fitness
from muncoda.answers.shared.reasons import REASONS, contributions, leading_terms
from muncoda.answers.shared.terms import row_of, terms_of
from muncoda.scores.multiplex import Multiplex


class SharedArea(NamedTuple):
    area: int
    share: float  # of the direct likeness, in its own units
    terms: list[int]


def shared_areas(multiplex: Multiplex, first: int, second: int, limit: int | None) -> tuple[list[SharedArea], float]:
    """The areas that add most to two documents' direct likeness, and what all the rest adds."""
    terms = terms_of(multiplex)
    shared, shares = contributions(multiplex, first, second)
    totals = np.bincount(areas_of(multiplex, shared), shares, 1)
    leading, merit = leading_terms(multiplex, first, second)
    own_areas = areas_of(multiplex, leading)
    areas: list[SharedArea] = []
    for area in np.argsort(-totals, kind="stable").tolist():
        if area and len(areas) != limit and (own := own_areas == area).any():
            main = leading[own][terms.varied(leading[own], merit[own], REASONS)]
            areas.append(SharedArea(area, float(totals[area]), main.tolist()))
            totals[area] = 0
    return areas, float(totals.sum())


def area_sentences(multiplex: Multiplex, first: int, second: int, area: SharedArea) -> list[int]:
    """A sentence from each side, on the first of the area's terms that both have in good prose."""
    terms, fit, options = terms_of(multiplex), fitness(multiplex), []
    for term in area.terms:
        options.append([best_sentence(multiplex, terms.words(term), [document]) for document in (first, second)])
        if fit[options[-1]].min() >= 2 * PROSE:
            break
    return max(options, key=lambda sentences: fit[sentences].min())


def peculiar_terms(multiplex: Multiplex, document: int, other: int, limit: int | None) -> list[tuple[int, int]]:
    """The words and phrases that one document dwells on and the other lacks, with their counts."""
    terms = terms_of(multiplex)
    columns, uses = row_of(terms.counts, document)
    alone = ~np.isin(columns, row_of(terms.counts, other)[0], kind="table")
    own, uses = terms.plain[columns[alone]], uses[alone]
    chosen = terms.varied(own, np.sqrt(uses) * terms.appeal[own], limit, partial(lacks, multiplex, other))
    return sorted(((int(own[at]), int(uses[at])) for at in chosen), key=lambda found: -found[1])
