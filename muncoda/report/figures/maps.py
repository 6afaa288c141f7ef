"""Points in a plane, with labels that do not overlap."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.textpath import TextToPath

from muncoda.data.layers import Floats
from muncoda.report.figures.canvas import Groups, Picture, font, plain, sheet, short

MOST_LABELS = 200
_SIZE = 8  # points
_GAPS = (1, 6, 12, 20, 30, 42, 56, 75, 100)  # from a point to its label; past the first, a line joins them
_ANGLES = np.radians([0, 180, 90, 270, 35, 145, 325, 215, 60, 120, 300, 240, 15, 165, 345, 195])


def draw_map(
    title: str, how: str, xy: Floats, labels: Sequence[str], groups: Groups, sizes: Floats | None = None
) -> tuple[Picture, Axes, Floats]:
    """Earlier points are labelled first. Both axes have one scale. Returns the points on it too."""
    crowded = len(labels) > MOST_LABELS
    if crowded:
        how += " Only names that have room are shown."
    side = 5.0 if len(labels) < 15 else 8.0 if len(labels) < 60 else 10.0
    names = [short(label, 32) for label in labels]
    pad = 12 + 2.5 * max(map(len, names))
    extent = np.ptp(xy, axis=0)
    points = (xy - xy.min(axis=0)) * (side * 72 / (extent.max() or 1))
    size = np.maximum(points.max(axis=0) + 2 * pad, (4.5 * 72, 15 * len(groups.legend) + 40))
    points += (size - points.max(axis=0)) / 2
    picture, axes = sheet(title, how, size[0] / 72, size[1] / 72, (0.1, groups.legend_width, 0.1))
    axes.set(xlim=(0, size[0]), ylim=(0, size[1]))
    axes.set_axis_off()

    sizes = np.full(len(xy), 12.0 if crowded else 40.0) if sizes is None else sizes
    groups.scatter(axes, points[:, 0], points[:, 1], sizes)
    leaders = []
    for item, centre, near in _placed(points, np.sqrt(sizes) / 2, names, size, _GAPS[:1] if crowded else _GAPS):
        axes.text(centre[0], centre[1], names[item], ha="center", va="center", zorder=4, **plain(_SIZE))
        if near is not None:
            leaders.append([points[item], near])
    axes.add_collection(LineCollection(leaders, colors="#999999", linewidths=0.5, zorder=2))
    groups.draw_legend(picture, axes)
    return picture, axes, points


def _placed(
    points: Floats, radii: Floats, names: Sequence[str], size: Floats, gaps: Sequence[float]
) -> Iterator[tuple[int, Floats, Floats | None]]:
    """Each label takes the nearest free place round its point: its number, its centre, and where a line meets it."""
    directions = np.tile(np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)]), (len(gaps), 1))
    distances = np.repeat(gaps, len(_ANGLES))[:, None]

    taken, reach = points, np.column_stack([radii, radii])
    measure, placed = TextToPath(), 0
    for item, name in enumerate(names):
        # In a crowd most labels find no place, and a look with the least width saves measuring them.
        for width in (2.5 * len(name), None):
            half = np.array(
                [(width or measure.get_text_width_height_descent(name, font(_SIZE), False)[0]) / 2 + 1, 0.6 * _SIZE]
            )
            near = points[item] + directions / np.abs(directions).max(axis=1, keepdims=True) * (radii[item] + distances)
            places = near + np.clip(2.5 * directions, -1, 1) * half
            around = (np.abs(taken - points[item]) < reach + 2 * half + gaps[-1] + radii[item]).all(axis=1)
            clash = (np.abs(places[:, None] - taken[around]) < half + reach[around]).all(axis=2).any(axis=1)
            free = np.flatnonzero(~clash & ((places >= half) & (places <= size - half)).all(axis=1))
            if not len(free):
                break
        else:
            # A line should not strike through another label, if there is a way round.
            lines = points[item] + np.linspace(0, 1, 12)[:, None] * (near[free] - points[item])[:, None]
            labels = slice(len(points), None)
            clear = (
                place
                for place, line in zip(free, lines, strict=True)
                if not (np.abs(line[:, None] - taken[labels]) < reach[labels]).all(axis=2).any()
            )
            best = next(clear, free[0])
            taken, reach, placed = np.vstack([taken, places[best]]), np.vstack([reach, half]), placed + 1
            yield item, places[best], near[best] if distances[best] > gaps[0] else None
            if placed == MOST_LABELS:
                return
