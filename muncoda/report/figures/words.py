"""Pictures of the words of one layer or projection."""

from __future__ import annotations

import numpy as np
from matplotlib.collections import LineCollection

from muncoda.data.layers import Integers
from muncoda.report.figures.canvas import Groups, Picture, grouped
from muncoda.report.figures.maps import draw_map
from muncoda.report.figures.trees import draw_tree
from muncoda.report.layout import layout
from muncoda.scores.multiplex import Multiplex
from muncoda.scores.words import subject_areas, word_positions, word_tree


def word_dendrogram(multiplex: Multiplex, layer: str | None = None, limit: int = 80) -> Picture:
    words, linkage = word_tree(multiplex, layer, limit)
    how = "The most central words, by average linkage on word similarity. Closer words join further to the right."
    return draw_tree(f"Words of {_title(multiplex, layer)}", how, linkage, *_labelled(multiplex, words))


def word_map(multiplex: Multiplex, layer: str | None = None, limit: int = 100) -> Picture:
    words, xy = word_positions(multiplex, layer, limit)
    how = "The most central words, by classical MDS on word similarity. Near words are strongly linked."
    return draw_map(f"Words of {_title(multiplex, layer)}", how, xy, *_labelled(multiplex, words))[0]


def word_network(multiplex: Multiplex, layer: str | None = None, limit: int = 40) -> Picture:
    """Lee's Figure 1: a node's size is its degree, and a line's width is its weight."""
    whole = multiplex.layer(layer)
    ends = np.concatenate([whole.first, whole.second])
    strength = np.bincount(ends, np.tile(whole.weight, 2))
    words = whole.words[np.argsort(-strength[whole.words], kind="stable")[: max(limit, 2)]]
    position = np.full(len(strength), -1)
    position[words] = np.arange(len(words))
    edges = np.flatnonzero((position[whole.first] >= 0) & (position[whole.second] >= 0))
    edges = edges[np.argsort(-whole.weight[edges], kind="stable")]
    if len(edges) > 3 * limit:  # the strongest, and each word's strongest, so that none seems to stand alone
        own = np.unique(np.column_stack([whole.first[edges], whole.second[edges]]), return_index=True)[1] // 2
        edges = edges[np.union1d(np.arange(2 * limit), own)]
    first, second, weight = position[whole.first[edges]], position[whole.second[edges]], whole.weight[edges]

    degree = np.bincount(ends)[words]
    how = "The most central words. A larger one has more partners, and a thicker line is a commoner pair."
    xy, sizes = layout(len(words), first, second), 25 + 375 * degree / degree.max()
    picture, axes, points = draw_map(
        f"Word network of {_title(multiplex, layer)}", how, xy, *_labelled(multiplex, words), sizes
    )
    widths = 0.5 + 3 * (weight - weight.min(initial=1)) / (np.ptp(weight) if len(set(weight)) > 1 else 1)
    axes.add_collection(
        LineCollection(
            list(np.stack([points[first], points[second]], axis=1)), colors="#CCCCCC", linewidths=widths, zorder=1
        )
    )
    return picture


def _title(multiplex: Multiplex, layer: str | None) -> str:
    if layer is None or (layer in ("max", "mean") and layer not in multiplex.names):
        return f"all documents ({layer or 'max'} projection)"
    return multiplex.labels[multiplex.document(layer)]


def _labelled(multiplex: Multiplex, words: Integers) -> tuple[list[str], Groups]:
    labels, names = subject_areas(multiplex)
    areas = [names[label - 1] if label else None for label in labels[words]]
    return [multiplex.text.vocabulary.words[word] for word in words], grouped("subject area", areas)
