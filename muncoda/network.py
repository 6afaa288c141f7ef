"""The public face of a multilayer network: labelled tables and answers."""

from __future__ import annotations

from typing import Any

from muncoda import parallel
from muncoda.answers import basics
from muncoda.corpus import Corpus
from muncoda.errors import NoAnswerError
from muncoda.loader import options
from muncoda.loader.building import build
from muncoda.progress import log
from muncoda.scores import Scores
from muncoda.settings import Settings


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

    def __repr__(self) -> str:
        words, edges = len(self.text.vocabulary), len(self.layers.tf)
        return f"<Network of {len(self.names):,} layers, {words:,} words and {edges:,} edges>"

    def check_analysis(self) -> None:
        """Refuse analysis settings that cannot be met, before anything is written."""
        self.measure_name()
        if (self.settings.clusters or 0) > self.usable:
            raise NoAnswerError(
                f"{self.usable} documents cannot make {self.settings.clusters} clusters. Ask for fewer."
            )

    def report(self, folder, **o):
        return folder


def build_network(corpus: Corpus, *, jobs: int | None = None, scheduler: str | None = None, **settings: Any) -> Network:
    """The layers of a corpus. No server is needed. The keywords are the settings; `settings=` names a TOML file."""
    with parallel.using(jobs, scheduler):
        built = build(corpus, Settings.of(options.merged(corpus.settings, options.checked(settings))))
    for warning in built.cautions.overall:
        log.warning(warning)
    built.cautions.overall[:0] = corpus.warnings
    return Network(built.settings, built.text, built.layers, built.cautions, {"counts": built.counts})
