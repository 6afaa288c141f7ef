"""Why two documents are alike, and where they differ."""

from __future__ import annotations

from typing import get_args

import numpy as np
import pandas as pd

from muncoda.answers.shared.absence import absence_notes, absence_warning
from muncoda.answers.shared.areas import area_name
from muncoda.answers.shared.emphasis import stressed_themes
from muncoda.answers.shared.frames import Row, frame
from muncoda.answers.shared.quotes import CITATION, citation_columns, cited
from muncoda.answers.shared.reasons import contributions
from muncoda.answers.shared.shared_text import shared_text_warnings
from muncoda.answers.shared.shared_themes import shared_themes
from muncoda.answers.shared.shared_words import area_sentences, peculiar_terms, shared_areas
from muncoda.answers.shared.terms import terms_of
from muncoda.answers.shared.theme_evidence import evidence_for, matching_sentences, named_theme, pairs_under
from muncoda.data.arguments import check_choice, check_counts
from muncoda.data.layers import Integers
from muncoda.data.parts import ComparePart
from muncoda.data.tables import ALIKE
from muncoda.errors import NoAnswerError, SettingsError
from muncoda.scores.documents import measure_name, similarity_matrix
from muncoda.scores.layers import layer_scores
from muncoda.scores.multiplex import Multiplex
from muncoda.scores.theme_likeness import why_not_by_themes
from muncoda.scores.themes import themes

REST = "all the rest"
_SIDES = ("{}1", "{}2")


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
    make = {"themes": _themes, "emphasis": _emphasis, "peculiar": _peculiar, "areas": _areas}.get(part, _word_for_word)
    return make(multiplex, both, limit)


def _themes(multiplex: Multiplex, both: tuple[int, int], limit: int | None) -> pd.DataFrame:
    counts, (shared, adds) = themes(multiplex).counts, shared_themes(multiplex, *both)
    warning = shared_text_warnings(multiplex, both[0], np.array(both[1:])).get(both[1])
    notes = [ALIKE, *filter(None, [warning, why_not_by_themes(multiplex)])]
    used: set[int] = set()
    rows = [
        named_theme(multiplex, theme)
        | {"sentences1": counts[both[0], theme], "sentences2": counts[both[1], theme], "likeness": likeness}
        | {"pairs": pairs_under(multiplex, theme, [both[:1], both[1:]])}
        | _quotes(multiplex, matching_sentences(multiplex, theme, both, used))
        for theme, likeness in zip(shared[:limit].tolist(), adds.tolist(), strict=False)
    ]
    if not rows:
        rows = [own | {"pairs": own["terms"]} for own in _area_rows(multiplex, both, limit)[:-1]]
        notes.append("They share no theme, so the rows are subject areas in which they share words.")
    columns = f"theme area sentences1 sentences2 likeness pairs {citation_columns(*_SIDES)} warning"
    return frame([row | {"warning": warning} for row in rows], columns, notes)


def _emphasis(multiplex: Multiplex, both: tuple[int, int], limit: int | None) -> pd.DataFrame:
    used: set[int] = set()
    rows = [
        named_theme(multiplex, own.theme)
        | {"sentences": own.sentences, "other_sentences": own.other_sentences, "strength": own.strength}
        | {"warning": absence_warning(multiplex, other, [document])}
        | evidence_for(multiplex, own.theme, [document], used)
        for document, other in (both, both[::-1])
        for own in stressed_themes(multiplex, document, [other])[:limit]
    ]
    notes = absence_notes(multiplex, both[0], both[1:]) + absence_notes(multiplex, both[1], both[:1])
    return frame(rows, f"document theme sentences other_sentences strength pairs {CITATION} warning", notes)


def _areas(multiplex: Multiplex, both: tuple[int, int], limit: int | None) -> pd.DataFrame:
    return frame(_area_rows(multiplex, both, limit), f"area share terms {citation_columns(*_SIDES)}", [ALIKE])


def _area_rows(multiplex: Multiplex, both: tuple[int, int], limit: int | None) -> list[Row]:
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
    return [*rows, {"area": REST, "share": rest}]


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
