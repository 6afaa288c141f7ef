"""python -m benchmarks CORPORA [SECTION...]: measure on a quiet machine, and rewrite the docs' tables."""

import logging
import sys
from pathlib import Path

from benchmarks import cluster, findings, gaps, kernels, pipeline, quality, reuse, sizes, vectors, waiting
from benchmarks.timing import comparisons, rewrite

DOCS = Path(__file__).parents[1] / "docs"
SECTIONS = {
    "kernels": ("performance.md", lambda corpora: comparisons([*kernels.rows(corpora), *vectors.rows(corpora)])),
    "pipeline": ("performance.md", lambda corpora: comparisons(pipeline.rows(corpora))),
    "waiting": ("performance.md", waiting.tables),
    "sizes": ("performance.md", sizes.tables),
    "cluster": ("performance.md", cluster.tables),
    "quality": ("results.md", quality.tables),
    "reuse": ("reuse.md", reuse.accuracy_tables),
    "reuse-speed": ("reuse.md", reuse.speed_tables),
    "gaps": ("answers.md", gaps.table),
    "lee": ("results.md", findings.lee),
    "geography": ("results.md", findings.geography),
}

if __name__ == "__main__":
    logging.getLogger("muncoda").setLevel(logging.ERROR)
    for section in sys.argv[2:] or SECTIONS:
        page, measure = SECTIONS[section]
        text = measure(Path(sys.argv[1]).resolve())
        print(text, flush=True)
        rewrite(DOCS / page, section, text)
