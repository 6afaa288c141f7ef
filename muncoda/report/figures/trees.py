"""Dendrograms."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from scipy.cluster.hierarchy import leaves_list

from muncoda.data.layers import Floats
from muncoda.errors import NoAnswerError
from muncoda.report.figures.canvas import Groups, Picture, plain, sheet, short

MOST_LABELS = 250
_ROW = 0.16  # inches


def draw_tree(
    title: str, how: str, linkage: Floats, labels: Sequence[str], groups: Groups, support: Floats | None = None
) -> Picture:
    if len(labels) < 2:
        raise NoAnswerError("A tree needs two leaves, and only one has a score. Loosen the filter, or add documents.")
    named = len(labels) <= MOST_LABELS
    names = [short(label) for label in labels]
    if not named:
        how += f" Names are left out above {MOST_LABELS} leaves."
    right = (0.25 + 0.07 * max(map(len, names)) if named else 0.2) + groups.legend_width
    height = max(_ROW * len(labels), 0.2 * len(groups.legend) + 0.4, 1.5) if named else 14
    picture, axes = sheet(title, how, 5.5, height, (0.3, right, 0.55))
    x, y = draw_branches(axes, linkage)
    leaves = len(labels)
    groups.scatter(axes, x[:leaves], y[:leaves], np.full(leaves, 26 if named else 6))
    if named:
        for name, row in zip(names, y, strict=False):
            axes.text(1.02, row, name, va="center", transform=axes.get_yaxis_transform(), **plain())
    if support is not None:
        for merge in np.argsort(-linkage[:, 3], kind="stable")[1 : MOST_LABELS if named else 30]:
            place = (x[leaves + merge], y[leaves + merge])
            axes.annotate(
                f"{support[merge]:.0%}", place, (-2, 1), textcoords="offset points", ha="right", **plain(6, "#555555")
            )
    axes.set_xlabel("Distance: 1 - similarity", **plain())
    groups.draw_legend(picture, axes)
    return picture


def draw_branches(axes: Axes, linkage: Floats) -> tuple[Floats, Floats]:
    """The root on the left. Returns the place of each leaf, then of each merge."""
    leaves = len(linkage) + 1
    x, y = np.append(np.zeros(leaves), linkage[:, 2]), np.zeros(2 * leaves - 1)
    y[leaves_list(linkage)] = np.arange(leaves)
    lines = []
    for merge, (a, b) in enumerate(linkage[:, :2].astype(int), leaves):
        y[merge] = (y[a] + y[b]) / 2
        lines.append([(x[a], y[a]), (x[merge], y[a]), (x[merge], y[b]), (x[b], y[b])])
    axes.add_collection(LineCollection(lines, colors="#555555", linewidths=0.8 if leaves <= MOST_LABELS else 0.3))
    axes.set(xlim=(1.06 * x.max() or 1, 0), ylim=(leaves - 0.4, -0.6), yticks=[])
    axes.tick_params(labelsize=8)
    axes.spines[["left", "right", "top"]].set_visible(False)
    return x, y
