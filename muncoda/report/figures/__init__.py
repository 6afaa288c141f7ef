"""The papers' figures, drawn with matplotlib. A new one is a function and a line in FIGURES."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from typing import Any

from muncoda.errors import NotFoundError, SettingsError
from muncoda.report.figures import documents, evaluation, topics, words
from muncoda.report.figures.canvas import Picture
from muncoda.scores.multiplex import Multiplex
from muncoda.settings import keyword

__all__ = ["FIGURES", "Picture", "draw"]

FIGURES: dict[str, Callable[..., Picture]] = {
    "dendrogram": documents.dendrogram,
    "map": documents.document_map,
    "word-tree": words.word_dendrogram,
    "word-map": words.word_map,
    "network": words.word_network,
    "topics": topics.topic_heat_map,
    "codebook": topics.codebook_heat_map,
    "kmeans": evaluation.score_curves,
    "linkage": evaluation.linkage_tree,
}


def draw(multiplex: Multiplex, kind: str, **given: Any) -> Picture:
    """An option that is None keeps the figure's own default."""
    options = {name: value for name, value in given.items() if value is not None}
    if kind not in FIGURES:
        raise NotFoundError.among("figure", kind, FIGURES)
    known = list(inspect.signature(FIGURES[kind]).parameters)[1:]
    if unknown := [keyword(name) for name in options if name not in known]:
        raise SettingsError(f"The figure {kind} takes {', '.join(map(keyword, known))}, and not {', '.join(unknown)}.")
    return FIGURES[kind](multiplex, **options)
