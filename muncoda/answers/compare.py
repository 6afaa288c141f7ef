"""Why two documents are alike, and where they differ."""

from __future__ import annotations

from functools import partial
from typing import NamedTuple

import numpy as np
import pandas as pd

from muncoda.answers.shared.absence import absence_notes, lacks
from muncoda.answers.shared.areas import theme_name, themes_of
from muncoda.answers.shared.frames import Row, check_counts, frame
from muncoda.answers.shared.quotes import CITATION, PROSE, best_sentence, cited, fitness
from muncoda.answers.shared.reasons import REASONS, contributions, leading_terms
from muncoda.answers.shared.terms import row_of, terms_of
from muncoda.data.layers import Integers
from muncoda.data.tables import ALIKE
from muncoda.errors import NoAnswerError, SettingsError
from muncoda.scores import Scores

REST = "all the rest"
_SIDES = ("first_", "second_")


class Theme(NamedTuple):
    theme: int  # a word cluster
    share: float  # of the direct likeness, in its own units
    terms: list[int]


def compare(self: Scores, first: str, second: str, limit: int | None = 8) -> pd.DataFrame:
    """What makes two documents alike, theme by theme, and what is peculiar to each. `limit` holds for each list.

    part: scores, themes, peculiar, or word for word.
    measure, value: the default measure, direct likeness, L_s, and how much text the two share word for word.
    theme: a subject area, named by its main words; the last row holds all the rest.
    share: what the theme's words and pairs add to the direct likeness. The shares sum to it.
    terms: the main ones of them; for a peculiar row, a word or pair that the other has in no sentence.
    document, count: who has that word or pair, and how often.
    first_quote, second_quote: a sentence from each side, with its file, page and page_label.
    """
    check_counts(limit=limit)
    both, terms = (self.document(first), self.document(second)), terms_of(self)
    if both[0] == both[1]:
        raise SettingsError(f"Both names mean {self.names[both[0]]}. Give two different documents.")
    for document in both:
        if not len(self.counts.of(document)[0]):
            raise NoAnswerError(f"{self.names[document]} has no pair of words, so it cannot be compared.")
    themes, rest = shared_themes(self, *both, limit)
    passages = shared_passages(self, *both)
    rows: list[Row] = [
        {"part": "scores", "measure": measure, "value": float(value)}
        for measure, value in _scores(self, both, sum(theme.share for theme in themes) + rest, passages[0]).items()
    ]
    for theme in themes:
        about = {"theme": theme_name(self, theme.theme), "share": theme.share, "terms": terms.listing(theme.terms)}
        rows.append({"part": "themes", **about, **_quotes(self, theme_sentences(self, *both, theme))})
    rows.append({"part": "themes", "theme": REST, "share": rest})
    notes = [ALIKE]
    for document, other in (both, both[::-1]):
        for term, uses in peculiar_terms(self, document, other, limit):
            about = {"document": self.names[document], "terms": terms.label(term), "count": uses}
            rows.append({"part": "peculiar", **about})
        notes += absence_notes(self, document, [other])
    longest = np.argsort([-len(self.text.sentences[sentence]) for sentence in passages[0]], kind="stable")
    rows += [{"part": "word for word", **_quotes(self, passages[:, at].tolist())} for at in longest[:limit]]
    citations = " ".join(side + column for side in _SIDES for column in CITATION.split())
    return frame(rows, f"part measure value theme share document terms count {citations}", notes)


def shared_themes(self: Scores, first: int, second: int, limit: int | None) -> tuple[list[Theme], float]:
    """The themes that add most to two documents' direct likeness, and what all the rest adds."""
    terms = terms_of(self)
    shared, shares = contributions(self, first, second)
    totals = np.bincount(themes_of(self, shared), shares, 1)
    leading, merit = leading_terms(self, first, second)
    areas = themes_of(self, leading)
    themes: list[Theme] = []
    for theme in np.argsort(-totals, kind="stable").tolist():
        if theme and len(themes) != limit and (own := areas == theme).any():
            main = leading[own][terms.varied(leading[own], merit[own], REASONS)]
            themes.append(Theme(theme, float(totals[theme]), main.tolist()))
            totals[theme] = 0
    return themes, float(totals.sum())


def theme_sentences(self: Scores, first: int, second: int, theme: Theme) -> list[int]:
    """A sentence from each side, on the first of the theme's terms that both have in good prose."""
    terms, fit, options = terms_of(self), fitness(self), []
    for term in theme.terms:
        options.append([best_sentence(self, terms.words(term), [document]) for document in (first, second)])
        if fit[options[-1]].min() >= 2 * PROSE:
            break
    return max(options, key=lambda sentences: fit[sentences].min())


def peculiar_terms(self: Scores, document: int, other: int, limit: int | None) -> list[tuple[int, int]]:
    """The words and phrases that one document dwells on and the other lacks, with their counts."""
    terms = terms_of(self)
    columns, uses = row_of(terms.counts, document)
    alone = ~np.isin(columns, row_of(terms.counts, other)[0], kind="table")
    own, uses = terms.plain[columns[alone]], uses[alone]
    chosen = terms.varied(own, np.sqrt(uses) * terms.appeal[own], limit, partial(lacks, self, other))
    return sorted(((int(own[at]), int(uses[at])) for at in chosen), key=lambda found: -found[1])


def shared_passages(self: Scores, first: int, second: int) -> Integers:
    """2 by the long sentences that both have word for word: where each first stands in each."""
    own, wording = [_passages(self, document) for document in (first, second)], self.passages.wording
    _, here, there = np.intersect1d(wording[own[0]], wording[own[1]], return_indices=True)
    return np.array([own[0][here], own[1][there]])


def _passages(self: Scores, document: int) -> Integers:
    start, stop = self.text.document_offsets[document : document + 2]
    return start + np.flatnonzero(self.passages.long[start:stop])


def _scores(self: Scores, both: tuple[int, int], direct: float, passages: Integers) -> dict[str, float]:
    scores = {
        self.measure_name(): self.similarity_matrix()[both],
        "direct likeness": direct,
        "ls": self.layer_scores[0][both],
        "sentences shared word for word": len(passages),
    }
    for document in both:
        own = len(np.unique(self.passages.wording[_passages(self, document)]))
        scores[f"as a share of {self.names[document]}"] = len(passages) / own if own else np.nan
    return scores


def _quotes(self: Scores, sentences: list[int]) -> Row:
    return cited(self, sentences[0], _SIDES[0]) | cited(self, sentences[1], _SIDES[1])
