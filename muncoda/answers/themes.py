"""The themes, each document's sentences on them, and the sentences themselves."""

from __future__ import annotations

import numpy as np
import pandas as pd

from muncoda.answers.shared.frames import Row, frame
from muncoda.answers.shared.quotes import CITATION, cited, fitness
from muncoda.data.arguments import check_choice, check_counts
from muncoda.data.layers import Floats, Integers
from muncoda.data.names import Conditions
from muncoda.data.parts import ThemesPart
from muncoda.errors import NotFoundError
from muncoda.scores.meaning import sentence_vectors
from muncoda.scores.metadata import documents_among
from muncoda.scores.multiplex import Multiplex
from muncoda.scores.themes import nearest_sentences, theme_areas, themes
from muncoda.scores.words import subject_areas

NO_THEMES = (
    "No theme was found. A theme needs a word or phrase that several documents use again and again in like sentences,"
    " and these documents are too few, too short or too unlike. `muncoda keywords` lists their phrases."
)


def themes_table(
    multiplex: Multiplex,
    theme: str | None,
    document: str | None,
    among: Conditions,
    limit: int | None,
    part: ThemesPart,
) -> pd.DataFrame:
    """`Network.themes`."""
    check_counts(limit=limit)
    check_choice("part", part, list(_PARTS))
    names = themes(multiplex).names
    chosen = list(range(len(names))) if theme is None or not names else [theme_number(multiplex, theme)]
    wanted = documents_among(multiplex, among)
    if document is not None:
        wanted = wanted & (np.arange(len(wanted)) == multiplex.document(document))
    make, columns = _PARTS[part]
    return frame(make(multiplex, chosen, wanted, limit), columns, [] if names else [NO_THEMES])


def theme_number(multiplex: Multiplex, typed: str) -> int:
    """The theme with this name, or else with this term, in any case and inflection."""
    found, key = themes(multiplex), multiplex.lookup.stemming.key
    for labels in ([[name] for name in found.names], found.terms):
        for theme, own in enumerate(labels):
            if key(str(typed).lower()) in (key(label.lower()) for label in own):
                return theme
    raise NotFoundError.among("theme", str(typed), found.names)


def _best_first(multiplex: Multiplex, theme: int, sentences: Integers) -> tuple[Integers, Floats]:
    """The sentences, those first that read well and lie near to the theme; and their nearness."""
    nearness = np.clip((sentence_vectors(multiplex, sentences) * themes(multiplex).centres[theme]).sum(axis=1), 0, 1)
    order = np.argsort(-nearness * np.sqrt(fitness(multiplex)[sentences]), kind="stable")
    return sentences[order], nearness[order]


def _sentences_in(multiplex: Multiplex, theme: int, wanted: np.ndarray) -> Integers:
    sentences = themes(multiplex).sentences_on(theme)
    return sentences[wanted[multiplex.text.sentence_document[sentences]]]


def _themes(multiplex: Multiplex, chosen: list[int], wanted: np.ndarray, limit: int | None) -> list[Row]:
    found, areas = themes(multiplex), [None, *subject_areas(multiplex).names]
    counts = found.counts[wanted]
    if not wanted.all():
        chosen = sorted(chosen, key=lambda theme: -counts[:, theme].sum())
    rows = []
    for theme in [theme for theme in chosen if counts[:, theme].any()][:limit]:
        best = _best_first(multiplex, theme, _sentences_in(multiplex, theme, wanted))[0][0]
        rows.append(
            {
                "theme": found.names[theme],
                "terms": ", ".join(found.terms[theme]),
                "area": areas[theme_areas(multiplex)[theme]],
                "documents": np.count_nonzero(counts[:, theme]),
                "sentences": counts[:, theme].sum(),
                "document": multiplex.names[multiplex.text.sentence_document[best]],
                **cited(multiplex, best),
            }
        )
    return rows


def _documents(multiplex: Multiplex, chosen: list[int], wanted: np.ndarray, limit: int | None) -> list[Row]:
    text, found, nearness = multiplex.text, themes(multiplex), nearest_sentences(multiplex).nearness
    counted = np.bincount(text.sentence_document[np.diff(text.offsets) > 0], minlength=len(wanted))
    shares, documents = found.counts / np.maximum(counted, 1)[:, None], np.flatnonzero(wanted)
    return [
        {
            "theme": found.names[theme],
            "document": multiplex.names[document],
            "sentences": found.counts[document, theme],
            "share": shares[document, theme],
            "nearness": float(nearness[document, theme]),
        }
        for theme in chosen
        for document in documents[np.lexsort((-nearness[documents, theme], -shares[documents, theme]))][:limit]
    ]


def _sentences(multiplex: Multiplex, chosen: list[int], wanted: np.ndarray, limit: int | None) -> list[Row]:
    rows = []
    for theme in chosen:
        sentences, nearness = _best_first(multiplex, theme, _sentences_in(multiplex, theme, wanted))
        rows += [
            {
                "theme": themes(multiplex).names[theme],
                "document": multiplex.names[multiplex.text.sentence_document[sentence]],
                "nearness": near,
                **cited(multiplex, sentence),
            }
            for sentence, near in zip(sentences[:limit].tolist(), nearness[:limit].tolist(), strict=True)
        ]
    return rows


_PARTS = {
    "themes": (_themes, f"theme terms area documents sentences document {CITATION}"),
    "documents": (_documents, "theme document sentences share nearness"),
    "sentences": (_sentences, f"theme document nearness {CITATION}"),
}
