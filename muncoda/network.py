"""The public face of a multilayer network: labelled tables and answers."""

from __future__ import annotations

import html
import os
from pathlib import Path
from typing import TYPE_CHECKING, Any

from muncoda.answers import (
    basics,
    changes,
    common,
    compare,
    distinctive,
    evaluation,
    evidence,
    gaps,
    groups,
    keywords,
    neighbors,
    paths,
    subjects,
    summary,
    topics,
    vectors,
)
from muncoda.data.corpus import Corpus
from muncoda.data.tables import ALIKE
from muncoda.errors import NoAnswerError
from muncoda.loader import options
from muncoda.loader.building import build
from muncoda.loader.reading.topics import read_topics
from muncoda.report import exports
from muncoda.report.exports import graphs
from muncoda.runtime import parallel
from muncoda.runtime.progress import log
from muncoda.scores import Scores
from muncoda.settings import Settings

if TYPE_CHECKING:
    from muncoda.report.figures import Picture


class Network(Scores):
    """Documents as layers of word pairs."""

    documents = basics.documents
    words = basics.words
    pairs = basics.pairs
    similarity = basics.similarity
    closest = basics.closest
    clusters = basics.clusters
    word_similarity = basics.word_similarity
    centralities = basics.centralities
    pair_betweenness = basics.pair_betweenness

    neighbors = neighbors.neighbors
    compare = compare.compare
    groups = groups.groups
    common = common.common
    gaps = gaps.gaps
    distinctive = distinctive.distinctive
    changes = changes.changes
    summary = summary.summary
    evidence = evidence.evidence

    word_map = subjects.word_map
    subjects = subjects.subjects
    topic = topics.topic
    path = paths.path
    keywords = keywords.keywords
    vector_table = vectors.vector_table
    vectors = vectors.vectors
    evaluate = evaluation.evaluate

    export = exports.export
    to_networkx = graphs.to_networkx
    to_scipy = graphs.to_scipy

    def _repr_html_(self) -> str:
        """In a notebook: the size, any warnings, and the closest documents."""
        lines = [repr(self).strip("<>"), *self.cautions.overall, ALIKE]
        closest = self.closest(limit=5).to_html(index=False, float_format="{:.2f}".format)
        return "".join(f"<p>{html.escape(line)}</p>" for line in lines) + closest

    def __repr__(self) -> str:
        words, edges = len(self.text.vocabulary), len(self.layers.tf)
        return f"<Network of {len(self.names):,} layers, {words:,} words and {edges:,} edges>"

    def check_analysis(self, color_by: str | None = None, topics: Any = None, **_: Any) -> None:
        """Refuse analysis settings and report options that cannot be met, before anything is written."""
        if color_by is not None:
            self.column(color_by)
        if topics is not None:
            read_topics(topics)
        self.measure_name()
        if (self.settings.clusters or 0) > self.usable:
            raise NoAnswerError(
                f"{self.usable} documents cannot make {self.settings.clusters} clusters. Ask for fewer, or let the"
                " documents decide with `muncoda analyze --clusters ''`."
            )

    def figure(self, kind: str = "dendrogram", **options: Any) -> Picture:
        """A matplotlib figure, with `save(path)`. `muncoda figure --help` lists the kinds and their options."""
        from muncoda.report.figures import draw

        return draw(self, kind, **options)

    def report(
        self, folder: str | os.PathLike[str], *, quotes: bool = True, topics: Any = None, color_by: str | None = None
    ) -> Path:
        """Write report.html, figures/ and tables/ in a folder, and return the first.

        Without `quotes`, the documents' sentences are left out. `topics` is as for `topic`.
        """
        from muncoda.report.results import write_results

        self.check_analysis(color_by, topics)
        return write_results(self, Path(folder), quotes, topics, color_by)


def build_network(corpus: Corpus, *, jobs: int | None = None, scheduler: str | None = None, **settings: Any) -> Network:
    """The layers of a corpus. No server is needed. The keywords are the settings; `settings=` names a TOML file."""
    with parallel.using(jobs, scheduler):
        built = build(corpus, Settings.of(options.merged(corpus.settings, options.checked(settings))))
    for warning in built.cautions.overall:
        log.warning(warning)
    built.cautions.overall[:0] = corpus.warnings
    return Network(built.settings, built.text, built.layers, built.cautions, {"counts": built.counts})
