"""Documents by topics, as a heat map. A cell's colour and its number are the same count of sentences."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import matplotlib
import numpy as np
from matplotlib.colors import BoundaryNorm, ListedColormap
from scipy.cluster.hierarchy import leaves_list

from muncoda.answers.coding import Coded, coded
from muncoda.answers.topics import topic_arrays
from muncoda.data.layers import Integers
from muncoda.report.figures.canvas import INK, Picture, plain, sheet, short
from muncoda.report.figures.trees import MOST_LABELS
from muncoda.scores.coding import LIKELY
from muncoda.scores.documents import similarity_tree
from muncoda.scores.multiplex import Multiplex

# The least count of each colour, and its name in the key.
_STEPS = {0: "none", 1: "one", 2: "two", 3: "3–4", 5: "5–9", 10: "10–19", 20: "20–49", 50: "50+"}
_COLOURS = ListedColormap(["white", *matplotlib.colormaps["Blues"](np.linspace(0.12, 1, len(_STEPS) - 1))])
_DARK = 10  # the count from which a number is white


def topic_heat_map(multiplex: Multiplex, topics: Any = None, words: Sequence[str] = ()) -> Picture:
    scores = topic_arrays(multiplex, *words, topics=topics)
    how = "Each cell counts the document's sentences that hold one of the topic's words."
    order = _in_tree_order(multiplex, range(len(multiplex.names)))
    counts = scores.sentences[order]
    return _heat_map([multiplex.labels[d] for d in order], scores.names, counts, counts.astype(str), how)


def codebook_heat_map(multiplex: Multiplex, topics: Any = "sdg") -> Picture:
    return coding_heat_map(multiplex, coded(multiplex, topics))


def coding_heat_map(multiplex: Multiplex, asked: Coded) -> Picture:
    found, order = asked.coding, _in_tree_order(multiplex, asked.documents)
    cells = np.ix_(order, asked.topics)
    counts = (found.stated + found.likely)[cells]
    numbers = np.where(found.status[cells] == LIKELY, np.char.mod("(%d)", counts), counts.astype(str))
    how = "Each cell counts the document's sentences on the topic."
    if len(order) <= MOST_LABELS:
        how += " A number in brackets is likely, and not stated: none of its sentences has one of the topic's terms."
    if not found.by_meaning:
        how += " It was coded by words alone, without the sentence model."
    titles = [found.codebook[column].name for column in asked.topics]
    return _heat_map([multiplex.labels[d] for d in order], titles, counts, numbers, how)


def _in_tree_order(multiplex: Multiplex, documents: Sequence[int]) -> list[int]:
    """Like documents stand together, and those that the tree lacks come last."""
    tree = similarity_tree(multiplex)
    leaves = tree.documents[leaves_list(tree.linkage)] if len(tree.linkage) else tree.documents
    place = {document: at for at, document in enumerate(leaves.tolist())}
    return sorted(documents, key=lambda document: place.get(document, len(place)))


def _heat_map(names: list[str], titles: list[str], counts: Integers, numbers: np.ndarray, how: str) -> Picture:
    is_named = len(names) <= MOST_LABELS
    names, titles = [short(name) for name in names] if is_named else [], [short(title, 44) for title in titles]
    how += " Like documents stand together."
    slant = 0.05 * max(map(len, titles))
    margins = (max(0.4 + 0.07 * max(map(len, names), default=0), slant), 3.0 if len(titles) < 8 else 1.3, 0.4 + slant)
    width, height = (0.5 if len(titles) < 20 else 0.3) * len(titles), max(0.18 * len(names), 1.4) if is_named else 14
    picture, axes = sheet("Documents by topic", how, width, height, margins)
    steps = BoundaryNorm([*_STEPS, max(counts.max(initial=0), *_STEPS) + 1], len(_STEPS))
    cells = axes.imshow(counts, _COLOURS, steps, aspect="auto", interpolation="nearest")
    axes.set_xticks(range(len(titles)), titles, rotation=45, ha="right", rotation_mode="anchor", **plain())
    axes.set_yticks(range(len(names)), names, **plain())
    for (row, column), count in np.ndenumerate(counts) if is_named else ():
        colour = "white" if count >= _DARK else INK if count else "#BBBBBB"
        axes.text(column, row, str(numbers[row, column]), ha="center", va="center", **plain(6.5, colour))

    box, (across, down) = axes.get_position(), picture.get_size_inches()
    tall = min(box.height, 2 / down)
    scale = picture.colorbar(cells, picture.add_axes((box.x1 + 0.2 / across, box.y1 - tall, 0.12 / across, tall)))
    middles = (steps.boundaries[:-1] + steps.boundaries[1:]) / 2
    scale.set_ticks(middles.tolist(), labels=list(_STEPS.values()), **plain())
    scale.ax.minorticks_off()
    scale.set_label("sentences", **plain())
    return picture
