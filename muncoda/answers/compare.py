"""Why two documents are alike, and where they differ."""

from __future__ import annotations

from functools import partial
from typing import NamedTuple, get_args

import numpy as np
import pandas as pd

from muncoda.answers.shared.absence import absence_notes, absence_warning, lacks
from muncoda.answers.shared.areas import area_name, areas_of
from muncoda.answers.shared.frames import Row, frame
from muncoda.answers.shared.quotes import PROSE, best_sentence, citation_columns, cited, fitness
from muncoda.answers.shared.reasons import REASONS, contributions, leading_terms
from muncoda.answers.shared.terms import row_of, terms_of
from muncoda.data.arguments import check_choice, check_counts
from muncoda.data.layers import Integers
from muncoda.data.parts import ComparePart
from muncoda.data.tables import ALIKE
from muncoda.errors import NoAnswerError, SettingsError
from muncoda.scores.documents import measure_name, similarity_matrix
from muncoda.scores.layers import layer_scores
from muncoda.scores.multiplex import Multiplex

REST = "all the rest"
_SIDES = ("{}1", "{}2")


class SharedArea(NamedTuple):
    area: int
    share: float  # of the direct likeness, in its own units
    terms: list[int]


def compare(
    multiplex: Multiplex, first: str, second: str, limit: int | None = 8, *, part: ComparePart = "themes"
) -> pd.DataFrame:
    """`Network.compare`."""
    check_counts(limit=limit)
    check_choice("part", part, get_args(ComparePart))
    both = multiplex.document(first), multiplex.document(second)
    if both[0] == both[1]:
        raise SettingsError(f"Both names mean {multiplex.labels[both[0]]}. Give two different documents.")
    for document in both:
        if not len(multiplex.counts.of(document)[0]):
            raise NoAnswerError(f"{multiplex.labels[document]} has no pair of words, so it cannot be compared.")
    if part == "scores":
        return _scores(multiplex, both)
    return {"themes": _areas, "peculiar": _peculiar, "word for word": _word_for_word}[part](multiplex, both, limit)


def _areas(multiplex: Multiplex, both: tuple[int, int], limit: int | None) -> pd.DataFrame:
    areas, rest = shared_areas(multiplex, *both, limit)
    rows: list[Row] = [
        {
            "area": area_name(multiplex, own.area),
            "share": own.share,
            "terms": terms_of(multiplex).listing(own.terms, both),
        }
        | _quotes(multiplex, area_sentences(multiplex, *both, own))
        for own in areas
    ]
    return frame([*rows, {"area": REST, "share": rest}], f"area share terms {citation_columns(*_SIDES)}", [ALIKE])


def _peculiar(multiplex: Multiplex, both: tuple[int, int], limit: int | None) -> pd.DataFrame:
    rows, notes = [], []
    for document, other in (both, both[::-1]):
        own = {"document": multiplex.names[document], "warning": absence_warning(multiplex, other, [document])}
        for term, uses in peculiar_terms(multiplex, document, other, limit):
            rows.append({**own, "terms": terms_of(multiplex).label(term, [document]), "count": uses})
        notes += absence_notes(multiplex, document, [other])
    return frame(rows, "document terms count warning", notes)


def _word_for_word(multiplex: Multiplex, both: tuple[int, int], limit: int | None) -> pd.DataFrame:
    passages = shared_passages(multiplex, *both)
    longest = np.argsort([-len(multiplex.text.sentences[sentence]) for sentence in passages[0]], kind="stable")
    return frame([_quotes(multiplex, passages[:, at].tolist()) for at in longest[:limit]], citation_columns(*_SIDES))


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


def shared_passages(multiplex: Multiplex, first: int, second: int) -> Integers:
    """2 by the long sentences that both have word for word: where each first stands in each."""
    own, wording = [_passages(multiplex, document) for document in (first, second)], multiplex.passages.wording
    _, here, there = np.intersect1d(wording[own[0]], wording[own[1]], return_indices=True)
    return np.array([own[0][here], own[1][there]])


def _passages(multiplex: Multiplex, document: int) -> Integers:
    start, stop = multiplex.text.document_offsets[document : document + 2]
    return start + np.flatnonzero(multiplex.passages.long[start:stop])


def _scores(multiplex: Multiplex, both: tuple[int, int]) -> pd.DataFrame:
    direct, passages = contributions(multiplex, *both)[1].sum(), shared_passages(multiplex, *both)[0]
    scores = {
        measure_name(multiplex): similarity_matrix(multiplex)[both],
        "direct likeness": direct,
        "ls": layer_scores(multiplex).ls[both],
        "sentences shared word for word": len(passages),
    }
    for document in both:
        own = len(np.unique(multiplex.passages.wording[_passages(multiplex, document)]))
        scores[f"as a share of {multiplex.labels[document]}"] = len(passages) / own if own else np.nan
    return frame([{"measure": name, "value": float(value)} for name, value in scores.items()], "measure value", [ALIKE])


def _quotes(multiplex: Multiplex, sentences: list[int]) -> Row:
    return cited(multiplex, sentences[0], _SIDES[0]) | cited(multiplex, sentences[1], _SIDES[1])
