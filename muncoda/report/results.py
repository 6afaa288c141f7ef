"""What `report` writes: report.html, figures/ and tables/."""

from __future__ import annotations

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd

from muncoda.answers import basics, subjects
from muncoda.report import figures
from muncoda.report.page import write_page
from muncoda.report.spreadsheets import write_csv
from muncoda.runtime.folders import REPORT, make_workspace, remember_side_files
from muncoda.runtime.outputs import discard, output_file, write_each
from muncoda.runtime.progress import track
from muncoda.scores import Scores


def write_results(network: Scores, folder: Path, quotes: bool, topics: Any, color_by: str | None) -> Path:
    """L_s has figures and a table of its own, ending in -ls, beside those of the measure in force."""
    make_workspace(folder)
    if isinstance(topics, str | os.PathLike):
        remember_side_files(folder, [Path(topics)])
    tables: dict[str, Callable[[Scores], pd.DataFrame]] = {
        "documents": basics.documents,
        "words": basics.words,
        "pairs": basics.pairs,
        "clusters": basics.clusters,
        "subjects": subjects.subjects,
        "similarity": basics.closest,
        "similarity-ls": partial(basics.closest, measure="ls"),
    }

    def table(name: str) -> None:
        write_csv(tables[name](network), folder / "tables" / f"{name}.csv")

    def figure(kind: str, ending: str, measure: str | None) -> None:
        paths = [folder / "figures" / f"{kind}{ending}.{extension}" for extension in ("svg", "png")]
        if len(network.tree(measure).documents) < 2:
            for path in paths:  # one layer makes no tree, and an earlier run's must not pass for this one's
                discard(path)
            return
        picture = figures.draw(network, kind, measure=measure, color_by=color_by)
        for path in paths:
            picture.save(path)

    def page() -> None:
        with output_file(folder / REPORT) as path:
            write_page(network, path, quotes=quotes, topics=topics)

    steps: list[Callable[[], None]] = [
        *(partial(figure, kind, *which) for which in (("", None), ("-ls", "ls")) for kind in ("dendrogram", "map")),
        *(partial(table, name) for name in tables),
        page,
    ]
    write_each(track(steps, "Writing the report", len(steps)))
    return folder / REPORT
