"""What questions need, computed ahead of them."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import get_args

from muncoda.data.parts import ComparePart, DistinctivePart
from muncoda.errors import MuncodaError
from muncoda.network import Network
from muncoda.runtime.progress import track
from muncoda.scores.multiplex import Multiplex


def warm(multiplex: Multiplex) -> None:
    """Ask each kind of question once. What it computes for all documents is kept, and the answer is dropped."""
    network, first, last = Network(multiplex), multiplex.names[0], multiplex.names[-1]
    questions: list[Callable[[], object]] = [
        network.documents,
        network.clusters,
        partial(network.closest, "ls", limit=1),
        partial(network.words, limit=1),
        partial(network.neighbors, first, limit=1),
        *(partial(network.compare, first, last, limit=1, part=part) for part in get_args(ComparePart)),
        partial(network.gaps, first, limit=1),
        *(partial(network.distinctive, first, limit=1, part=part) for part in get_args(DistinctivePart)),
        partial(network.common, limit=1),
        partial(network.themes, limit=1),
        partial(network.subjects, limit=1),
        partial(network.reuse, limit=1),
        partial(network.evidence, *multiplex.text.vocabulary.words[-2:], limit=1),
    ]
    for question in track(questions, "Preparing for questions", len(questions)):
        with suppress(MuncodaError):  # whoever asks it is told why it has no answer
            question()
