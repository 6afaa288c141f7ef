"""report.html: one file that works offline. Python computes every number; its scripts look up, draw and format."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from muncoda.report.page.assembly import assemble
from muncoda.report.page.comparisons import comparisons_part
from muncoda.report.page.documents import documents_part
from muncoda.report.page.groups import groups_part
from muncoda.report.page.layers import layers_part
from muncoda.report.page.measures import matrix_part, measures_part
from muncoda.report.page.overview import common_part, corpus_part
from muncoda.report.page.sentences import Citations
from muncoda.report.page.subjects import subjects_part
from muncoda.report.page.words import spellings_part, words_part
from muncoda.scores.multiplex import Multiplex


def write_page(multiplex: Multiplex, path: Path, *, quotes: bool = True, topics: Any = None) -> None:
    """Write the report. Without `quotes` it holds no sentence or title. `topics` are shown beside the subject areas."""
    citations = Citations(multiplex, quotes)
    measures = measures_part(multiplex)
    common = common_part(multiplex, citations)
    subjects = subjects_part(multiplex, topics)
    parts = {
        "corpus": corpus_part(multiplex, common, quotes),
        "common": common,
        "subjects": subjects,
        "measures": measures,
        **{f"matrix-{own['name']}": matrix_part(multiplex, own) for own in measures if "order" in own},
        "comparisons": comparisons_part(multiplex, citations),
        "documents": documents_part(multiplex, citations),
        "groups": groups_part(multiplex, citations),
        "words": words_part(multiplex, citations),
        "spellings": spellings_part(multiplex),
        "layers": layers_part(multiplex, citations, subjects["map"]["words"]),
        "sentences": citations.part(),  # last, since it serves the pairs of all the others
    }
    path.write_bytes(assemble(f"{len(multiplex.names):,} documents compared", parts).encode())
