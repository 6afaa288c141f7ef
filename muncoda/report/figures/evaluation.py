"""Lee's Figures 3 and 4."""

from __future__ import annotations

from matplotlib.ticker import MaxNLocator

from muncoda.errors import NoAnswerError
from muncoda.report.colours import PALETTE
from muncoda.report.figures.canvas import Picture, grouped, plain, sheet
from muncoda.report.figures.trees import draw_tree
from muncoda.scores.documents import measure_name
from muncoda.scores.evaluation import average_tree, score_curve
from muncoda.scores.metadata import column_values
from muncoda.scores.multiplex import Multiplex
from muncoda.scores.vectors import KINDS


def score_curves(multiplex: Multiplex, measure: str | None = None) -> Picture:
    kinds = [measure] if measure else list(KINDS)
    across = min(len(kinds), 4)
    down = -(-len(kinds) // across)
    how = "Minus the squared distances to the centres, by number of clusters. A kink marks a natural number."
    picture, frame = sheet("k-means scores", how, max(2.6 * across, 4.5), 2.3 * down, (0.1, 0.1, 0.1))
    frame.set_axis_off()
    for number, kind in enumerate(kinds):
        row, column = divmod(number, across)
        axes = frame.inset_axes(((column + 0.24) / across, (down - row - 0.85) / down, 0.72 / across, 0.68 / down))
        axes.set_title(kind, loc="right", **plain(9, weight="bold"))
        try:
            axes.plot(*score_curve(multiplex, kind), "o-", color=PALETTE[0], markersize=3, linewidth=1)
        except NoAnswerError:
            axes.text(0.5, 0.5, "Every vector is 0.", ha="center", **plain())
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        axes.tick_params(labelsize=7)
        axes.yaxis.get_offset_text().set_fontsize(7)
        axes.spines[["right", "top"]].set_visible(False)
    return picture


def linkage_tree(multiplex: Multiplex, measure: str = "tfidf", color_by: str = "cluster") -> Picture:
    tree, values = average_tree(multiplex, measure_name(multiplex, measure)), column_values(multiplex, color_by)
    how = "Documents that join further to the right are more alike. Exact duplicates are left out."
    names, groups = (
        [multiplex.labels[d] for d in tree.documents],
        grouped(color_by, [values[d] for d in tree.documents]),
    )
    return draw_tree(f"Average linkage on {measure}", how, tree.linkage, names, groups)
