"""Documents by topics, as a heat map."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy.cluster.hierarchy import leaves_list

from muncoda.answers.topics import topic_arrays
from muncoda.report.figures.canvas import INK, Picture, plain, sheet, short
from muncoda.report.figures.trees import MOST_LABELS
from muncoda.scores.documents import similarity_tree
from muncoda.scores.multiplex import Multiplex


def topic_heat_map(multiplex: Multiplex, topics: Any = None, words: Sequence[str] = ()) -> Picture:
    scores, tree = topic_arrays(multiplex, *words, topics=topics), similarity_tree(multiplex)
    order = tree.documents[leaves_list(tree.linkage)] if len(tree.linkage) else tree.documents
    named = len(order) <= MOST_LABELS
    names, titles = [short(multiplex.names[document]) for document in order], [short(name, 44) for name in scores.names]
    how = "Colour is the depth: how much of all that is said round the topic's words the document holds."
    how += (
        " The number is its plain count of sentences on the topic." if named else " Documents are in the tree's order."
    )
    slant = 0.05 * max(map(len, titles))
    margins = (max(0.4 + 0.07 * max(map(len, names)) * named, slant), 3.0, 0.4 + slant)
    picture, axes = sheet("Documents by topic", how, 0.5 * len(titles), 0.18 * len(order) if named else 14, margins)
    depth = scores.depth[order]
    deepest = float(np.nanmax(depth, initial=0)) or 1
    cells = axes.imshow(depth, "Blues", vmin=0, vmax=deepest, aspect="auto", interpolation="nearest")
    axes.set_xticks(range(len(titles)), titles, rotation=45, ha="right", rotation_mode="anchor", **plain())
    axes.set_yticks(range(len(names) * named), names * named, **plain())
    for (row, column), count in np.ndenumerate(scores.sentences[order] if named else np.empty((0, 0))):
        colour = "white" if depth[row, column] > 0.6 * deepest else INK
        axes.text(column, row, str(count), ha="center", va="center", **plain(6.5, colour))
    box = axes.get_position()
    height = min(box.height, 2 / picture.get_figheight())
    scale = picture.add_axes(
        (box.x1 + 0.2 / picture.get_figwidth(), box.y1 - height, 0.12 / picture.get_figwidth(), height)
    )
    picture.colorbar(cells, scale).set_label("depth", **plain())
    scale.tick_params(labelsize=8)
    return picture
