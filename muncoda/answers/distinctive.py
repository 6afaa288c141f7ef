"""What one document says that the others do not."""

from __future__ import annotations

from typing import NamedTuple, get_args

import numpy as np
import pandas as pd

from muncoda.answers.shared.emphasis import stressed_themes
from muncoda.answers.shared.frames import frame
from muncoda.answers.shared.quotes import CITATION, best_sentence, cited
from muncoda.answers.shared.terms import terms_of
from muncoda.answers.shared.theme_evidence import NO_THEMES, evidence_for, named_theme
from muncoda.data.arguments import check_choice, check_counts
from muncoda.data.names import Conditions
from muncoda.data.parts import DistinctivePart
from muncoda.errors import NoAnswerError
from muncoda.scores.metadata import documents_among
from muncoda.scores.multiplex import Multiplex
from muncoda.scores.theme_rates import PER
from muncoda.scores.themes import themes


class Distinctive(NamedTuple):
    term: int
    uses: int
    documents: int  # that have it, this one included
    weight: float


def distinctive(
    multiplex: Multiplex,
    name: str,
    limit: int | None = 15,
    among: Conditions = None,
    *,
    part: DistinctivePart = "themes",
) -> pd.DataFrame:
    """`Network.distinctive`."""
    check_choice("part", part, get_args(DistinctivePart))
    check_counts(limit=limit)
    document = multiplex.document(name)
    if not len(multiplex.counts.of(document)[0]):
        raise NoAnswerError(f"{multiplex.labels[document]} has no pair of words, so none sets it apart.")
    return (_themes if part == "themes" else _pairs)(multiplex, document, limit, among)


def _themes(multiplex: Multiplex, document: int, limit: int | None, among: Conditions) -> pd.DataFrame:
    others = np.setdiff1d(np.flatnonzero(documents_among(multiplex, among)), [document])
    if not len(others):
        raise NoAnswerError(f"There is no other document to set {multiplex.labels[document]} against. Widen `among=`.")
    counts = themes(multiplex).counts
    used: set[int] = set()
    rows = [
        named_theme(multiplex, own.theme)
        | {"sentences": own.sentences, "rate": own.rate, "rest_rate": own.other_rate, "strength": own.strength}
        | {"documents": 1 + np.count_nonzero(counts[others, own.theme])}
        | evidence_for(multiplex, own.theme, [document], used)
        for own in stressed_themes(multiplex, document, others)[:limit]
    ]
    if rows:
        notes = [f"Rates are per {PER} sentences."]
    elif counts.size:
        notes = [f"{multiplex.labels[document]} gives no theme clearly more room than the others do."]
    else:
        notes = [NO_THEMES.format("pairs")]
    return frame(rows, f"theme area sentences rate rest_rate documents strength pairs {CITATION}", notes)


def _pairs(multiplex: Multiplex, document: int, limit: int | None, among: Conditions) -> pd.DataFrame:
    terms, rows = terms_of(multiplex), []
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
