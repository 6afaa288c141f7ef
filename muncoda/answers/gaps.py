"""What a document's peers discuss and it does not."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from muncoda.answers.neighbors import nearest
from muncoda.answers.shared.absence import absence_notes, absence_warning, lacks
from muncoda.answers.shared.frames import frame
from muncoda.answers.shared.quotes import CITATION, best_sentence, cited
from muncoda.answers.shared.terms import row_of, terms_of
from muncoda.data.arguments import check_counts
from muncoda.data.layers import Integers
from muncoda.data.names import Conditions
from muncoda.errors import NoAnswerError, listing
from muncoda.scores.documents import similarity_matrix
from muncoda.scores.metadata import column_values, documents_among
from muncoda.scores.multiplex import Multiplex

NEIGHBORS = 10
_LEAST_SHARE = 1 / 3
_RARE_SHARE = 0.1


class Gap(NamedTuple):
    term: int
    documents: int  # the peers that have it
    uses: int  # by all of them
    source: int  # the peer that uses it most


def gaps(
    multiplex: Multiplex,
    name: str,
    group: str | None = None,
    neighbors: int = NEIGHBORS,
    limit: int | None = 15,
    among: Conditions = None,
) -> pd.DataFrame:
    """`Network.gaps`."""
    check_counts(limit=limit, neighbors=neighbors)
    document, terms = multiplex.document(name), terms_of(multiplex)
    name = multiplex.labels[document]
    if group is None:
        peers = nearest_peers(multiplex, document, neighbors, documents_among(multiplex, among))
        who = "its nearest neighbours"
    else:
        values = column_values(multiplex, group)
        if values[document] is None:
            raise NoAnswerError(f"{name} has no {group}, so it has no group. Give another `group=`, or none.")
        who = f"the others with {group} {values[document]}"
        same = np.array([value == values[document] for value in values])
        peers = np.flatnonzero(same & documents_among(multiplex, among) & _other_texts(multiplex, document))
        if not len(peers):
            raise NoAnswerError(
                f"No other text has {group} {values[document]}, so {name} has no group to fall short of."
            )
    rows, warning = [], absence_warning(multiplex, document, peers)
    used: set[int] = set()
    for gap in find_gaps(multiplex, document, peers, limit):
        used.add(sentence := best_sentence(multiplex, terms.words(gap.term), [gap.source], used))
        counted = {
            "documents": gap.documents,
            "share": gap.documents / len(peers),
            "count": gap.uses,
            "warning": warning,
        }
        rows.append(
            {
                **terms.columns(gap.term, [gap.source]),
                **counted,
                "document": multiplex.names[gap.source],
                **cited(multiplex, sentence),
            }
        )
    notes = [f"{name} is compared with {who}: {listing([multiplex.labels[peer] for peer in peers], NEIGHBORS)}."]
    notes.append("A gap is one of wording: it may treat the subject in other words." if rows else "No gap was found.")
    return frame(
        rows,
        f"word1 word2 documents share count document {CITATION} warning",
        notes + absence_notes(multiplex, document, peers),
    )


def nearest_peers(
    multiplex: Multiplex, document: int, count: int = NEIGHBORS, wanted: np.ndarray | None = None
) -> Integers:
    """The nearest documents with another text."""
    usable = _other_texts(multiplex, document) if wanted is None else _other_texts(multiplex, document) & wanted
    if not usable.any():
        raise NoAnswerError(f"There is no other text to compare {multiplex.labels[document]} with.")
    return nearest(multiplex, document, similarity_matrix(multiplex)[document], usable)[:count]


def find_gaps(multiplex: Multiplex, document: int, peers: Sequence[int] | Integers, limit: int | None) -> list[Gap]:
    """The words and phrases that a third of the peers have (two, if there are as many) and the document lacks.

    First come those that many peers dwell on and the rest of the corpus does not.
    """
    terms = terms_of(multiplex)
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
    barred, own = terms.named.copy(), row_of(multiplex.text.word_counts, document)[0]
    barred[own[terms.rarity[own] > math.log1p(1 / _RARE_SHARE)]] = True

    def is_gap(term: int) -> bool:
        return not any(barred[word] for word in terms.words(term)) and lacks(multiplex, document, term)

    chosen = terms.varied(candidates, merit * terms.appeal[candidates], limit, is_gap)
    totals = np.bincount(places, uses, len(found))
    order = np.lexsort((-uses, places))
    heaviest = sources[order[np.searchsorted(places[order], chosen)]]
    return [
        Gap(int(candidates[at]), int(holders[found[at]]), int(totals[at]), int(source))
        for at, source in zip(chosen, heaviest, strict=True)
    ]


def _other_texts(multiplex: Multiplex, document: int) -> np.ndarray:
    """By document: whether it has words, and is neither this one nor a copy of it."""
    original = multiplex.passages.original
    return (original != original[document]) & (np.diff(multiplex.text.word_counts.indptr) > 0)
