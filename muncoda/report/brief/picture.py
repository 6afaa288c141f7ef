"""The brief's picture: the room that a document, its peers and all the others give to a few themes."""

from __future__ import annotations

import io
from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.patches import Patch

from muncoda.data.layers import Floats
from muncoda.report.brief.blocks import Chart
from muncoda.report.colours import MISSING, PALETTE
from muncoda.report.figures.canvas import Picture, font, plain, short

_COLOURS = (PALETTE[0], PALETTE[4], MISSING)
_TITLE = "Sentences on each theme, in every hundred"
_WIDTH, _ROW, _HEAD = 7.2, 0.36, 0.5  # in inches


def theme_bars(names: Sequence[str], rates: Mapping[str, Floats]) -> Chart:
    """`rates` has up to three series, each with a value for every name."""
    height = _HEAD + _ROW * len(names)
    picture = Picture((_WIDTH, height), facecolor="white")
    axes = picture.add_axes((0.33, 0.01, 0.62, 1 - _HEAD / height))
    rows, thickness = np.arange(len(names)), 0.82 / len(rates)
    for series, (values, colour) in enumerate(zip(rates.values(), _COLOURS, strict=False)):
        bars = axes.barh(rows + (series - (len(rates) - 1) / 2) * thickness, values, thickness, color=colour)
        axes.bar_label(bars, list(map(_rounded, values)), padding=2, **plain(6.5))
    axes.set_yticks(rows, [short(name, 36) for name in names], **plain(8))
    axes.set(xticks=[], ylim=(len(names) - 0.5, -0.5))
    axes.tick_params(length=0)
    axes.spines[["top", "right", "bottom"]].set_visible(False)
    picture.text(0, 1 - 0.05 / height, _TITLE, va="top", **plain(9, weight="bold"))
    corner = (0, 1 - 0.2 / height)
    legend = picture.legend(
        [Patch(color=colour) for colour in _COLOURS[: len(rates)]],
        [""] * len(rates),
        loc="upper left",
        bbox_to_anchor=corner,
        ncols=3,
        frameon=False,
        prop=font(8),
    )
    for text, label in zip(legend.get_texts(), rates, strict=True):
        text.set(text=short(label, 36), parse_math=False)
    picture.savefig(png := io.BytesIO(), format="png", dpi=200)
    return Chart(png.getvalue(), f"{_TITLE}: {', '.join(names)}")


def _rounded(rate: float) -> str:
    if not rate:
        return "0"
    return f"{rate:.1f}" if rate >= 0.05 else "under 0.1"
