"""What `report` writes: report.html, figures/ and tables/."""

from __future__ import annotations

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from muncoda.answers.shared.terms import terms_of
from muncoda.data.keywords import Topics
from muncoda.loader.reading.topics import read_topics
from muncoda.report.main_tables import REPORTED, main_table
from muncoda.report.privacy import check_shown, without_wording
from muncoda.report.spreadsheets import write_csv
from muncoda.runtime import parallel
from muncoda.runtime.folders import REPORT, make_workspace, remember_side_files
from muncoda.runtime.outputs import discard, output_file, write_each
from muncoda.runtime.progress import step, track
from muncoda.scores.documents import check_analysis, map_positions, similarity_tree
from muncoda.scores.matching import spelling_uses
from muncoda.scores.meaning import formula_sentences, word_vectors
from muncoda.scores.metadata import column_values
from muncoda.scores.multiplex import Multiplex
from muncoda.scores.themes import themes
from muncoda.scores.words import compute_word_scores


class ReportOptions(NamedTuple):
    quotes: bool = True
    topics: Topics | None = None
    color_by: str | None = None

    def check(self, multiplex: Multiplex) -> None:
        """Refuse what cannot be met, before anything is written."""
        check_analysis(multiplex)
        if self.color_by is not None:
            column_values(multiplex, self.color_by)
            if not self.quotes:
                check_shown(multiplex, self.color_by)
        if self.topics is not None:
            read_topics(self.topics)


def write_results(multiplex: Multiplex, folder: Path, options: ReportOptions) -> Path:
    """L_s has figures and a table of its own, ending in -ls, beside those of the measure in force."""
    from muncoda.report import figures
    from muncoda.report.page import write_page

    options.check(multiplex)
    if not options.quotes:
        multiplex = without_wording(multiplex)
    make_workspace(folder)
    if isinstance(options.topics, str | os.PathLike):
        remember_side_files(folder, [Path(options.topics)])

    def table(name: str) -> None:
        write_csv(main_table(multiplex, name), folder / "tables" / f"{name}.csv")

    def figure(kind: str, ending: str, measure: str | None) -> None:
        paths = [folder / "figures" / f"{kind}{ending}.{extension}" for extension in ("svg", "png")]
        if len(similarity_tree(multiplex, measure).documents) < 2:
            for path in paths:  # one layer makes no tree, and an earlier run's must not pass for this one's
                discard(path)
            return
        picture = figures.draw(multiplex, kind, measure=measure, color_by=options.color_by)
        for path in paths:
            picture.save(path)

    def page() -> None:
        with output_file(folder / REPORT) as path:
            write_page(multiplex, path, quotes=options.quotes, topics=options.topics)

    # Finding the themes is mostly Python. Whichever thread first needs a score computes it.
    with step("Scoring"), parallel.beside(lambda: _compute_in_kernels(multiplex)) as computed:
        map_positions(multiplex)
        themes(multiplex)
        computed()
    # The page spends much of its time in arrays, which figures and tables do not.
    with parallel.beside(page) as paged:
        steps: list[Callable[[], None]] = [
            *(partial(figure, kind, *which) for which in (("", None), ("-ls", "ls")) for kind in ("dendrogram", "map")),
            *(partial(table, name) for name in REPORTED),
            paged,
        ]
        write_each(track(steps, "Writing the report", len(steps)))
    return folder / REPORT


def _compute_in_kernels(multiplex: Multiplex) -> None:
    """What the report needs besides the themes' own steps."""
    scores: list[Callable[[Multiplex], object]] = [partial(map_positions, measure="ls"), compute_word_scores]
    if not multiplex.text.is_large:
        scores = [formula_sentences, word_vectors, *scores, spelling_uses, terms_of]
    for score in scores:
        parallel.check_wanted()
        score(multiplex)
