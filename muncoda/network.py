"""The public face of a multilayer network: labelled tables and answers."""

from __future__ import annotations

from typing import Any

from muncoda import parallel
from muncoda.corpus import Corpus
from muncoda.loader import options
from muncoda.loader.building import build
from muncoda.progress import log
from muncoda.scores import Scores
from muncoda.settings import Settings


class Network(Scores):
    """Documents as layers of word pairs."""


def build_network(corpus: Corpus, *, jobs: int | None = None, scheduler: str | None = None, **settings: Any) -> Network:
    """The layers of a corpus. No server is needed. The keywords are the settings; `settings=` names a TOML file."""
    with parallel.using(jobs, scheduler):
        built = build(corpus, Settings(**options.merged(corpus.settings, options.checked(settings))))
    for warning in built.cautions.overall:
        log.warning(warning)
    built.cautions.overall[:0] = corpus.warnings
    return Network(built.settings, built.text, built.layers, built.cautions, {"counts": built.counts})
