"""A few sentences that stand for a document, a cluster or the corpus."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
import pandas as pd

from muncoda.analytics.summaries import covering_sentences
from muncoda.answers.shared.frames import check_counts, frame
from muncoda.answers.shared.quotes import PROSE, fitness
from muncoda.answers.shared.terms import largest, terms_of
from muncoda.data.layers import Floats, Integers
from muncoda.data.names import Conditions
from muncoda.data.text import spans
from muncoda.errors import NoAnswerError
from muncoda.scores import Scores

_PAIRS_A_SENTENCE = 40  # central pairs, for each sentence asked for


def summary(
    self: Scores, name: str | None = None, cluster: int | None = None, among: Conditions = None, sentences: int = 5
) -> pd.DataFrame:
    """Sentences that cover the central pairs of a document, a cluster or the corpus, without repeating each other.

    document, file, page, page_label: where the sentence stands.
    text: the sentence, as written. The most central comes first.
    covers: the share of the central pairs' weight that it adds to the sentences above it.
    """
    check_counts(sentences=sentences)
    wanted = self.among(among)
    if cluster is not None:
        wanted &= self.among({"cluster": cluster})
    if name is not None:
        wanted &= np.arange(len(wanted)) == self.document(name)
    if not wanted.any():
        raise NoAnswerError("No document meets the name, `cluster=` and `among=` together. Give fewer of them.")
    chosen = summary_sentences(self, np.flatnonzero(wanted), sentences)
    if not chosen:
        raise NoAnswerError("No sentence there holds a pair of words, so there is nothing to summarise.")
    rows = [{**self.text.quote(sentence)._asdict(), "covers": covers} for sentence, covers in chosen]
    notes = ["Any other sentence would repeat these, or add no central pair."] if len(rows) < sentences else []
    return frame(rows, "document file page page_label text covers", notes)


def summary_sentences(self: Scores, documents: Sequence[int] | Integers, count: int) -> list[tuple[int, float]]:
    """Sentence numbers, the most central first, each with the share of the central pairs' weight that it adds."""
    text, documents = self.text, np.asarray(documents)
    pairs, weights = _central_pairs(self, documents, _PAIRS_A_SENTENCE * max(count, 5))
    if not len(pairs):
        return []
    candidates = spans(text.document_offsets[documents], np.diff(text.document_offsets)[documents])
    fit = fitness(self)[candidates]
    if np.count_nonzero(prose := fit >= PROSE) >= 4 * count:
        candidates, fit = candidates[prose], fit[prose]
    holds = text.incidence[candidates]
    # A long sentence holds more pairs by its length alone.
    merit = fit / (np.diff(holds.indptr) + 5)
    words = np.array([self.counts.first[pairs], self.counts.second[pairs]])
    chosen = covering_sentences(holds, words, weights, merit, text.sentence_document[candidates], count)
    return [(int(candidates[row]), covers) for row, covers in chosen]


def _central_pairs(self: Scores, documents: Integers, count: int) -> tuple[Integers, Floats]:
    """The pairs with the largest sum over these documents of log(1 + f), times log(1 + M / n_t) and their appeal."""
    terms = terms_of(self)
    if len(documents) == 1:
        pairs, uses = self.counts.of(documents[0])
        if np.count_nonzero(uses > 1) >= count:
            pairs, uses = pairs[uses > 1], uses[uses > 1]
        weights = uses.astype(float)
    else:
        own = self.counts.matrix[documents]
        weights = np.bincount(own.indices, np.log1p(own.data))
        pairs = np.flatnonzero(weights)
        weights = weights[pairs]
    weights *= np.log1p(self.counts.usable / self.counts.documents[pairs]) * terms.appeal[pairs + terms.first_pair]
    top = largest(weights, count)
    return pairs[top], weights[top]
