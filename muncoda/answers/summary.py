"""A few sentences that stand for a document, a cluster or the corpus."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
import pandas as pd

from muncoda.analytics.summaries import covering_sentences
from muncoda.answers.shared.frames import frame
from muncoda.answers.shared.quotes import PROSE, fitness
from muncoda.answers.shared.terms import largest, terms_of
from muncoda.data.arguments import check_counts
from muncoda.data.layers import Floats, Integers
from muncoda.data.names import Conditions, our_clusters
from muncoda.data.text import slices, spans
from muncoda.errors import NoAnswerError
from muncoda.scores.metadata import documents_among
from muncoda.scores.multiplex import Multiplex

_PAIRS_A_SENTENCE = 40  # central pairs, for each sentence asked for


def summary(
    multiplex: Multiplex,
    name: str | None = None,
    cluster: int | None = None,
    among: Conditions = None,
    sentences: int = 5,
) -> pd.DataFrame:
    """`Network.summary`."""
    check_counts(sentences=sentences)
    wanted = documents_among(multiplex, among)
    if cluster is not None:
        wanted &= documents_among(multiplex, {our_clusters(multiplex.columns): cluster})
    if name is not None:
        wanted &= np.arange(len(wanted)) == multiplex.document(name)
    if not wanted.any():
        raise NoAnswerError("No document meets the name, `cluster=` and `among=` together. Give fewer of them.")
    chosen = summary_sentences(multiplex, np.flatnonzero(wanted), sentences)
    if not chosen:
        raise NoAnswerError("No sentence there holds a pair of words, so there is nothing to summarise.")
    rows = [{**multiplex.text.quote(sentence)._asdict(), "covers": covers} for sentence, covers in chosen]
    notes = ["Any other sentence would repeat these, or add no central pair."] if len(rows) < sentences else []
    return frame(rows, "document file page page_label text covers", notes)


def summary_sentences(multiplex: Multiplex, documents: Sequence[int] | Integers, count: int) -> list[tuple[int, float]]:
    """Sentence numbers, the most central first, each with the share of the central pairs' weight that it adds."""
    text, documents = multiplex.text, np.asarray(documents)
    pairs, weights = _central_pairs(multiplex, documents, _PAIRS_A_SENTENCE * max(count, 5))
    if not len(pairs):
        return []
    candidates = spans(text.document_offsets[documents], np.diff(text.document_offsets)[documents])
    fit = fitness(multiplex)[candidates]
    if np.count_nonzero(prose := fit >= PROSE) >= 4 * count:
        candidates, fit = candidates[prose], fit[prose]
    holds = text.incidence[candidates]
    # A long sentence holds more pairs by its length alone.
    merit = fit / (np.diff(holds.indptr) + 5)
    words = np.array([multiplex.counts.first[pairs], multiplex.counts.second[pairs]])
    chosen = covering_sentences(holds, words, weights, merit, text.sentence_document[candidates], count)
    return [(int(candidates[row]), covers) for row, covers in chosen]


def _central_pairs(multiplex: Multiplex, documents: Integers, count: int) -> tuple[Integers, Floats]:
    """The pairs with the largest sum over these documents of log(1 + f), times log(1 + M / n_t) and their appeal."""
    appeal = terms_of(multiplex).appeal[terms_of(multiplex).first_pair :]
    if len(documents) == 1:
        pairs, uses = multiplex.counts.of(documents[0])
        if np.count_nonzero(uses > 1) >= count:
            pairs, uses = pairs[uses > 1], uses[uses > 1]
        weights = uses.astype(float)
    else:
        weights = multiplex.counts.summed(documents, np.log1p)
        pairs = np.flatnonzero(weights)
        weights = weights[pairs]
    rarity = np.log1p(multiplex.counts.usable / np.arange(len(multiplex.names) + 1).clip(1))
    for block in slices(len(pairs)):
        weights[block] *= rarity[multiplex.counts.documents[pairs[block]]] * appeal[pairs[block]]
    top = largest(weights, count)
    return pairs[top], weights[top]
