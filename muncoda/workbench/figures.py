"""The papers' figures, each as a form that is made from its function's signature."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cache
from typing import TYPE_CHECKING

from muncoda.errors import NotFoundError
from muncoda.network import Network
from muncoda.scores.multiplex import Multiplex
from muncoda.workbench.coding import codebook_or_error
from muncoda.workbench.questions import Question, fields_of, keywords_of

if TYPE_CHECKING:
    from muncoda.report.figures import Picture

_SUMMARIES = {
    "dendrogram": "The documents as a tree.",
    "map": "The documents as points, with like ones near each other.",
    "word-tree": "The most central words as a tree.",
    "word-map": "The most central words as points, with linked ones near each other.",
    "network": "The most central words, with a line for each pair.",
    "topics": "Each document's sentences with some words, or with the terms of the codebook's topics.",
    "codebook": "The codebook's matrix as a heat map, with your verdicts.",
    "kmeans": "How well the documents part into each number of clusters.",
    "linkage": "The documents as a tree, by one kind of vector.",
}


@cache
def figures() -> dict[str, Question]:
    from muncoda.report.figures import FIGURES

    return {
        kind: Question(kind, _SUMMARIES.get(kind, ""), "", fields_of(kind, own), {}) for kind, own in FIGURES.items()
    }


def drawn(multiplex: Multiplex, kind: str, given: Mapping[str, Sequence[str]]) -> Picture:
    """A figure of topics shows the workspace's, unless words are given."""
    if kind not in figures():
        raise NotFoundError.among("figure", kind, figures())
    keywords = keywords_of(multiplex, figures()[kind].fields, given)
    if kind in ("topics", "codebook") and "words" not in keywords:
        keywords["topics"] = codebook_or_error(multiplex)
    return Network(multiplex).figure(kind, **keywords)
