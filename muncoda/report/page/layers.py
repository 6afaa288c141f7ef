"""Each layer as two pictures: its strongest pairs on a layout of their own, and its pairs on the common word map."""

from __future__ import annotations

import base64

import numpy as np

from muncoda.data.layers import Integers
from muncoda.data.text import is_among
from muncoda.report.layout import layout
from muncoda.report.page.subjects import mapped_words
from muncoda.report.page.values import Part, rounded
from muncoda.scores.multiplex import Multiplex
from muncoda.scores.once import once

OWN_PAIRS, MAP_PAIRS = 50, 80


def layer_part(multiplex: Multiplex, document: int) -> Part:
    """`own` and `mapped` are edges as first word, second word and count.

    `has` is a bit for each pair that any layer draws on the map: whether this document has it, in its layer or not.
    """
    layers = multiplex.layers
    own = _ranked(multiplex, document)[:OWN_PAIRS]
    words, ends = np.unique([layers.first[own], layers.second[own]], return_inverse=True)
    has = is_among(_drawn_pairs(multiplex), multiplex.counts.of(document)[0])

    def rows(edges: Integers) -> list[list[int]]:
        return np.column_stack([layers.first[edges], layers.second[edges], layers.count[edges]]).tolist()

    return {
        "own": rows(own),
        "words": words.tolist(),
        "places": rounded(layout(len(words), *ends.reshape(2, -1)), 2),
        "mapped": rows(_mapped_edges(multiplex)[document]),
        "has": base64.b64encode(np.packbits(has, bitorder="little").tobytes()).decode(),
    }


def drawn_pairs_part(multiplex: Multiplex) -> list[list[int]]:
    """The first words and the second words of the pairs that the bits of `has` stand for."""
    return [column[_drawn_pairs(multiplex)].tolist() for column in (multiplex.counts.first, multiplex.counts.second)]


def _ranked(multiplex: Multiplex, document: int) -> Integers:
    """A layer's edges, in the order of the catalog's query `strongest-pairs`."""
    layers = multiplex.layers
    edges = np.arange(*layers.offsets[document : document + 2])
    return edges[np.lexsort((layers.second[edges], layers.first[edges], -layers.count[edges]))]


@once
def _mapped_edges(multiplex: Multiplex) -> list[Integers]:
    layers, on_map = multiplex.layers, np.zeros(len(multiplex.text.vocabulary), bool)
    on_map[mapped_words(multiplex)] = True
    inside = on_map[layers.first] & on_map[layers.second]
    ranked = (_ranked(multiplex, document) for document in range(len(layers)))
    return [edges[inside[edges]][:MAP_PAIRS] for edges in ranked]


@once
def _drawn_pairs(multiplex: Multiplex) -> Integers:
    """Their numbers among the counted pairs."""
    layers, counts, size = multiplex.layers, multiplex.counts, np.int64(len(multiplex.text.vocabulary))
    edges = np.concatenate(_mapped_edges(multiplex))
    return np.searchsorted(
        counts.first * size + counts.second, np.unique(layers.first[edges] * size + layers.second[edges])
    )
