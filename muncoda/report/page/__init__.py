"""The front end: one page, written into report.html with its data, or served."""

from __future__ import annotations

from pathlib import Path

from muncoda.data.keywords import Topics
from muncoda.report.page.assembly import assemble
from muncoda.report.page.parts import Parts
from muncoda.scores.multiplex import Multiplex


def write_page(multiplex: Multiplex, path: Path, *, quotes: bool = True, topics: Topics | None = None) -> None:
    """Write the report. Without `quotes` it holds no sentence or title. `topics` are shown beside the subject areas."""
    parts = Parts(multiplex, quotes=quotes, topics=topics).embedded()
    path.write_bytes(assemble(f"{len(multiplex.names):,} documents compared", parts).encode())
