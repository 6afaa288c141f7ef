"""How two words are joined."""

from __future__ import annotations

from itertools import pairwise

import numpy as np
import pandas as pd

from muncoda.answers.shared.frames import frame
from muncoda.errors import NoAnswerError
from muncoda.scores.multiplex import Multiplex


def path(multiplex: Multiplex, word1: str, word2: str, layer: str | None = None) -> pd.DataFrame:
    """`Network.path`."""
    from muncoda.analytics.word_similarity import strongest_path

    graph, spelled = multiplex.layer(layer), multiplex.text.vocabulary.words
    where = f"the layer {layer}" if layer else "the maximum projection"
    ends = multiplex.lookup.word(word1), multiplex.lookup.word(word2)
    if ends[0] == ends[1]:
        raise NoAnswerError(f"{word1!r} and {word2!r} are one word, whose similarity to itself is 1. Give two words.")
    for word in ends:
        if word not in graph.words:
            raise NoAnswerError(
                f"{spelled[word]!r} has no pair in {where}. Try another `layer=`, or see its sentences with `evidence`."
            )
    source, target = np.searchsorted(graph.words, ends)
    rows, product = [], 1.0
    for step, (a, b) in enumerate(pairwise(graph.words[strongest_path(graph, source, target)]), 1):
        weight = graph.weight[(graph.first == min(a, b)) & (graph.second == max(a, b))].item()
        product *= weight
        rows.append({"step": step, "word1": spelled[a], "word2": spelled[b], "weight": weight, "similarity": product})
    notes = [] if rows else [f"No path joins {word1!r} and {word2!r} in {where}, so their similarity is 0."]
    return frame(rows, "step word1 word2 weight similarity", notes)
