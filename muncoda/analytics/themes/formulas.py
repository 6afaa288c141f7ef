"""Sentences in a wording that many documents share: the headings of a form, and set phrases of courtesy or law."""

from __future__ import annotations

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from muncoda.analytics.themes.runs import documents_with, numbered
from muncoda.data.text import Text, rows_of

RUN_WORDS = 4
_COVERED = 0.6  # of a sentence's words


def formulaic(text: Text) -> np.ndarray:
    """By sentence: whether most of its words stand in runs of four that many documents have.

    Many is half the square root of the number of documents, and at least three. A document that is mostly such text
    is a copy or a draft, and none of its sentences is a formula.
    """
    sizes, documents = np.diff(text.offsets), len(text.documents)
    if len(text.tokens) < RUN_WORDS:
        return np.zeros(len(sizes), bool)
    sentence = rows_of(text.offsets)
    starts = np.flatnonzero(sentence[: 1 - RUN_WORDS] == sentence[RUN_WORDS - 1 :])
    run = numbered(*sliding_window_view(text.tokens, RUN_WORDS)[starts].T)
    common = documents_with(run, text.sentence_document[sentence[starts]]) >= max(3, np.sqrt(documents) / 2)
    covered = np.zeros(len(text.tokens), bool)
    covered[starts[common[run]][:, None] + np.arange(RUN_WORDS)] = True
    formula = np.bincount(sentence, covered, len(sizes)) > _COVERED * sizes
    words, in_formulas = (np.bincount(text.sentence_document, own, documents) for own in (sizes, sizes * formula))
    return formula & (2 * in_formulas < words)[text.sentence_document]
