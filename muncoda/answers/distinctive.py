"""What one document says that the others do not."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
import pandas as pd

from muncoda.answers.shared.frames import frame
from muncoda.answers.shared.quotes import CITATION, best_sentence, cited
from muncoda.answers.shared.terms import terms_of
from muncoda.data.arguments import check_counts
from muncoda.data.names import Conditions
from muncoda.errors import NoAnswerError
from muncoda.scores.metadata import documents_among
from muncoda.scores.multiplex import Multiplex


class Distinctive(NamedTuple):
    term: int
    uses: int
    documents: int  # that have it, this one included
    weight: float


def distinctive(multiplex: Multiplex, name: str, limit: int | None = 15, among: Conditions = None) -> pd.DataFrame:
    """`Network.distinctive`."""
    check_counts(limit=limit)
    document, terms = multiplex.document(name), terms_of(multiplex)
    if not len(multiplex.counts.of(document)[0]):
        raise NoAnswerError(f"{multiplex.labels[document]} has no pair of words, so none sets it apart.")
    rows = []
    used: set[int] = set()
    for found in distinctive_pairs(multiplex, document, limit, documents_among(multiplex, among) if among else None):
        used.add(sentence := best_sentence(multiplex, terms.words(found.term), [document], used))
        counted = {"count": found.uses, "documents": found.documents, "only_here": found.documents == 1}
        words = terms.columns(found.term, [document])
        rows.append({**words, **counted, "weight": found.weight, **cited(multiplex, sentence)})
    notes = [] if rows else [f"Every pair of {multiplex.labels[document]} stands in all the documents compared."]
    return frame(rows, f"word1 word2 count documents only_here weight {CITATION}", notes)


def distinctive_pairs(
    multiplex: Multiplex, document: int, limit: int | None, among: np.ndarray | None = None
) -> list[Distinctive]:
    """The heaviest first. Under a limit, each comes mostly from sentences that no earlier one came from."""
    terms = terms_of(multiplex)
    pairs, uses = multiplex.counts.of(document)
    if limit is not None and np.count_nonzero(uses > 1) > 100 * limit:
        pairs, uses = pairs[uses > 1], uses[uses > 1]
    holders, compared = multiplex.counts.documents[pairs], multiplex.counts.usable
    if among is not None:
        others = np.setdiff1d(np.flatnonzero(among & (np.diff(multiplex.counts.matrix.indptr) > 0)), [document])
        holders = np.bincount(multiplex.counts.matrix[others].indices, minlength=len(multiplex.counts.first))[pairs] + 1
        compared = len(others) + 1
    rare = holders < compared
    own, uses, holders = pairs[rare] + terms.first_pair, uses[rare], holders[rare]
    weight = uses * np.log10(compared / holders)
    seen: set[int] = set()

    def is_fresh(term: int) -> bool:
        sentences = multiplex.text.sentences_with(*terms.words(term), document=document).tolist()
        fresh = 2 * len(seen.intersection(sentences)) <= len(sentences)
        if fresh:
            seen.update(sentences)
        return fresh

    chosen = terms.varied(own, weight * terms.appeal[own], limit, is_fresh if limit else None)
    chosen.sort(key=lambda at: -weight[at])
    return [Distinctive(int(own[at]), int(uses[at]), int(holders[at]), float(weight[at])) for at in chosen]
