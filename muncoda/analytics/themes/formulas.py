"""Sentences in a wording that many documents share: the headings of a form, and set phrases of courtesy or law."""

from __future__ import annotations

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from muncoda.analytics.themes.runs import documents_with, numbered
from muncoda.data.text import Text, blocks, offsets_of, rows_of, run_sums, tally

_RUN_WORDS = 4
_FEW_WORDS, _LONGER_RUN = 1_000, 6  # among so few different words, short runs come again by chance
_COVERED = 0.6  # of a sentence's words
_COPY = 0.8  # of a document's words
_STOCK = 0.6  # of all words


def formulaic(text: Text) -> np.ndarray:
    """By sentence: whether most of its words stand in runs of four that many documents have.

    Many is half the square root of the number of documents, and at least three. A document that is nearly all such
    text is a copy, and a corpus with very much of it is made of drafts or of stock answers. These have no formulas.
    """
    length = _RUN_WORDS if len(text.vocabulary) >= _FEW_WORDS else _LONGER_RUN
    sizes, documents = np.diff(text.offsets), len(text.documents)
    if len(text.tokens) < length:
        return np.zeros(len(sizes), bool)
    within = np.ones(len(text.tokens) + length, bool)
    for back in range(1, length):
        within[text.offsets - back] = False
    within = within[: len(text.tokens)]
    covered = np.zeros(len(text.tokens), bool)
    # Equal runs open with the same word, so a few words are taken at a time.
    for first, last in blocks(offsets_of(tally(text.tokens, len(text.vocabulary)))):
        starts = np.flatnonzero(within & (text.tokens >= first) & (text.tokens < last))
        run = numbered(*sliding_window_view(text.tokens, length)[starts].T)
        document = rows_of(np.searchsorted(starts, text.offsets[text.document_offsets]))
        common = documents_with(run, document) >= max(3, np.sqrt(documents) / 2)
        covered[starts[common[run]][:, None] + np.arange(length)] = True
    formula = run_sums(covered, text.offsets) > _COVERED * sizes
    words, in_formulas = (np.bincount(text.sentence_document, own, documents) for own in (sizes, sizes * formula))
    if in_formulas.sum() > _STOCK * words.sum():
        return np.zeros(len(sizes), bool)
    return formula & (in_formulas < _COPY * words)[text.sentence_document]
