"""What a document's peers discuss and it does not."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from muncoda.answers.neighbors import nearest
from muncoda.answers.shared.absence import absence_notes, lacks
from muncoda.answers.shared.frames import check_counts, frame
from muncoda.answers.shared.quotes import CITATION, best_sentence, cited
from muncoda.answers.shared.terms import row_of, terms_of
from muncoda.data.layers import Integers
from muncoda.data.names import Conditions
from muncoda.errors import NoAnswerError, listing
from muncoda.scores import Scores

NEIGHBORS = 10
_LEAST_SHARE = 1 / 3
_RARE_SHARE = 0.1


class Gap(NamedTuple):
    term: int
    documents: int  # the peers that have it
    uses: int  # by all of them
    source: int  # the peer that uses it most


def gaps(
    self: Scores,
    name: str,
    group: str | None = None,
    neighbors: int = NEIGHBORS,
    limit: int | None = 15,
    among: Conditions = None,
) -> pd.DataFrame:
    """What a document's neighbours, or its group in a column (or "cluster"), discuss and it has no sentence on.

    word1, word2: a word, or a pair whose words often stand side by side.
    documents, share: how many of those others have it; at least a third.
    count: how often they use it.
    document, file, page, page_label, quote: a sentence from the one that uses it most.
    """
    check_counts(limit=limit, neighbors=neighbors)
    document, terms = self.document(name), terms_of(self)
    name = self.names[document]
    if group is None:
        peers = nearest_peers(self, document, neighbors, self.among(among))
        who = "its nearest neighbours"
    else:
        values = self.column(group)
        if values[document] is None:
            raise NoAnswerError(f"{name} has no {group}, so it has no group. Give another `group=`, or none.")
        who = f"the others with {group} {values[document]}"
        same = np.array([value == values[document] for value in values])
        peers = np.flatnonzero(same & self.among(among) & _other_texts(self, document))
        if not len(peers):
            raise NoAnswerError(
                f"No other text has {group} {values[document]}, so {name} has no group to fall short of."
            )
    rows = []
    used: set[int] = set()
    for gap in find_gaps(self, document, peers, limit):
        used.add(sentence := best_sentence(self, terms.words(gap.term), [gap.source], used))
        counted = {"documents": gap.documents, "share": gap.documents / len(peers), "count": gap.uses}
        rows.append({**terms.columns(gap.term), **counted, "document": self.names[gap.source], **cited(self, sentence)})
    notes = [f"{name} is compared with {who}: {listing([self.names[peer] for peer in peers], NEIGHBORS)}."]
    notes.append("A gap is one of wording: it may treat the subject in other words." if rows else "No gap was found.")
    return frame(
        rows, f"word1 word2 documents share count document {CITATION}", notes + absence_notes(self, document, peers)
    )


def nearest_peers(self: Scores, document: int, count: int = NEIGHBORS, wanted: np.ndarray | None = None) -> Integers:
    """The nearest documents with another text."""
    usable = _other_texts(self, document) if wanted is None else _other_texts(self, document) & wanted
    if not usable.any():
        raise NoAnswerError(f"There is no other text to compare {self.names[document]} with.")
    return nearest(self, document, self.similarity_matrix()[document], usable)[:count]


def find_gaps(self: Scores, document: int, peers: Sequence[int] | Integers, limit: int | None) -> list[Gap]:
    """The words and phrases that a third of the peers have (two, if there are as many) and the document lacks.

    First come those that many peers dwell on and the rest of the corpus does not.
    """
    terms = terms_of(self)
    rows = [row_of(terms.counts, peer) for peer in peers]
    columns, uses = (np.concatenate(part) for part in zip(*rows, strict=True))
    holders = np.bincount(columns, minlength=len(terms.plain))
    holders[row_of(terms.counts, document)[0]] = 0
    missing = holders >= max(min(2, len(peers)), math.ceil(_LEAST_SHARE * len(peers)))
    kept, found = missing[columns], np.flatnonzero(missing)
    sources = np.repeat(peers, [len(own) for own, _ in rows])[kept]
    places, uses = np.searchsorted(found, columns[kept]), uses[kept]
    # One use is often a turn of phrase; a subject comes up again.
    merit = np.bincount(places, np.log(uses + 0.3), len(found)) * np.sqrt(terms.rarity[found])
    candidates = terms.plain[found]

    # A document that names Maduro does not lack "Nicolás Maduro": a rare word stands for its pairs.
    barred, own = terms.named.copy(), row_of(self.text.word_counts, document)[0]
    barred[own[terms.rarity[own] > math.log1p(1 / _RARE_SHARE)]] = True

    def is_gap(term: int) -> bool:
        return not any(barred[word] for word in terms.words(term)) and lacks(self, document, term)

    chosen = terms.varied(candidates, merit * terms.appeal[candidates], limit, is_gap)
    totals = np.bincount(places, uses, len(found))
    order = np.lexsort((-uses, places))
    heaviest = sources[order[np.searchsorted(places[order], chosen)]]
    return [
        Gap(int(candidates[at]), int(holders[found[at]]), int(totals[at]), int(source))
        for at, source in zip(chosen, heaviest, strict=True)
    ]


def _other_texts(self: Scores, document: int) -> np.ndarray:
    """By document: whether it has words, and is neither this one nor a copy of it."""
    original = self.passages.original
    return (original != original[document]) & (np.diff(self.text.word_counts.indptr) > 0)
