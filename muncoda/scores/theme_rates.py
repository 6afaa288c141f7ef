"""How much room each document gives to each theme, and the themes that mark a set of documents."""

from __future__ import annotations

import numpy as np

from muncoda.data.layers import Floats, Integers
from muncoda.scores.documents import cluster_labels
from muncoda.scores.multiplex import Multiplex
from muncoda.scores.once import once
from muncoda.scores.themes import themes

PER = 100  # sentences
_NAMING_THEMES = 3
_NAMING_SHARE = 0.5  # of a cluster's documents, that must have a theme for it to name them


@once
def counted_sentences(multiplex: Multiplex) -> Integers:
    """By document: its sentences that have a kept word."""
    text = multiplex.text
    return np.bincount(text.sentence_document[np.diff(text.offsets) > 0], minlength=len(multiplex.names))


def theme_rates(multiplex: Multiplex) -> Floats:
    """Documents by themes: the sentences on the theme in every hundred."""
    return PER * themes(multiplex).counts / np.maximum(counted_sentences(multiplex), 1)[:, None]


def marking_themes(multiplex: Multiplex, members: np.ndarray) -> Integers:
    """The themes that most of these documents have, and give more room than the others do; the clearest first."""
    found = themes(multiplex)
    room = np.sqrt(theme_rates(multiplex))  # so that one document cannot speak for its group
    inside = room[members].mean(axis=0)
    outside = room[~members].mean(axis=0) if not members.all() else 0
    widespread = (found.counts[members] > 0).mean(axis=0)
    merit = (inside - outside) * widespread * np.sqrt(found.clarity)
    if (widespread[merit > 0] >= _NAMING_SHARE).any():
        merit[widespread < _NAMING_SHARE] = 0
    return np.argsort(-merit, kind="stable")[: np.count_nonzero(merit > 0)]


def cluster_names(multiplex: Multiplex, k: int | None = None, measure: str | None = None) -> list[str | None]:
    """For the clusters from 1: the themes that set each apart, or None where no theme does."""
    labels, names = cluster_labels(multiplex, k, measure), themes(multiplex).names
    return [
        ", ".join(names[theme] for theme in marking_themes(multiplex, labels == label)[:_NAMING_THEMES]) or None
        for label in range(1, labels.max() + 1)
    ]
