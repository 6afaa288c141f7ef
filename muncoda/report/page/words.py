"""The index behind the word search."""

from __future__ import annotations

from itertools import pairwise

import numpy as np

from muncoda.data.layers import Integers
from muncoda.data.text import offsets_of, rows_of
from muncoda.report.page.sentences import Citations
from muncoda.report.page.values import Part
from muncoda.scores.multiplex import Multiplex

NEIGHBORS = 10


def spellings_part(multiplex: Multiplex) -> list[list[str]]:
    """Each word's spellings besides the one that it is shown by."""
    vocabulary = multiplex.text.vocabulary
    return [
        [one for one in own if one != shown] for shown, own in zip(vocabulary.words, vocabulary.spellings, strict=True)
    ]


def words_part(multiplex: Multiplex, citations: Citations) -> Part:
    """`columns` give for each word the documents that use it and their uses, then its neighbours and their layers."""
    uses = multiplex.text.word_counts.tocsc()
    most_first = np.argsort(rows_of(uses.indptr) * (int(uses.data.max()) + np.int64(1)) - uses.data, kind="stable")
    columns = [_by_word(column[most_first], uses.indptr) for column in (uses.indices, uses.data)]
    return {"counts": uses.sum(axis=0).tolist(), "columns": columns + _neighbors(multiplex, citations)}


def _neighbors(multiplex: Multiplex, citations: Citations) -> list[list[list[int]]]:
    """The words that most layers pair each word with; of equals, those with the greater weight."""
    _, edges, holders = multiplex.projection
    words, others = np.concatenate([edges.first, edges.second]), np.concatenate([edges.second, edges.first])
    layers = np.tile(holders, 2)
    order = np.lexsort((others, -np.tile(edges.weight, 2), -layers, words))
    degrees = np.bincount(words, minlength=len(multiplex.text.vocabulary))
    kept = order[np.arange(len(order)) - offsets_of(degrees)[words[order]] < NEIGHBORS]
    citations.edges(words[kept], others[kept])
    return [_by_word(column[kept], offsets_of(np.minimum(degrees, NEIGHBORS))) for column in (others, layers)]


def _by_word(values: Integers, offsets: Integers) -> list[list[int]]:
    listed = values.tolist()
    return [listed[start:stop] for start, stop in pairwise(offsets.tolist())]
