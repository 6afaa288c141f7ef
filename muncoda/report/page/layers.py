"""Each layer as two pictures: its strongest pairs on a layout of their own, and its pairs on the common word map."""

from __future__ import annotations

import numpy as np

from muncoda.answers.shared.terms import largest
from muncoda.data.layers import Integers
from muncoda.report.page.layout import layout
from muncoda.report.page.sentences import Citations
from muncoda.report.page.values import Part
from muncoda.scores.multiplex import Multiplex

OWN_PAIRS, MAP_PAIRS = 50, 80


def layers_part(multiplex: Multiplex, citations: Citations, mapped: list[int]) -> list[Part]:
    """`mapped` are the words of the word map. Edges come as the columns first word, second word and count."""
    layers = multiplex.layers
    on_map = np.zeros(len(multiplex.text.vocabulary), bool)
    on_map[mapped] = True

    def strongest(edges: Integers, count: int) -> list[Integers]:
        edges = edges[largest(layers.tf[edges], count)]
        citations.edges(layers.first[edges], layers.second[edges])
        return [column[edges] for column in (layers.first, layers.second, layers.count)]

    found = []
    for document in range(len(layers)):
        edges = np.arange(*layers.offsets[document : document + 2])
        own = strongest(edges, OWN_PAIRS)
        shared = strongest(edges[on_map[layers.first[edges]] & on_map[layers.second[edges]]], MAP_PAIRS)
        words, ends = np.unique(own[:2], return_inverse=True)
        found.append(
            {
                "own": [column.tolist() for column in own],
                "words": words.tolist(),
                "places": layout(len(words), *ends.reshape(2, -1)),
                "mapped": [column.tolist() for column in shared],
            }
        )
    return found
