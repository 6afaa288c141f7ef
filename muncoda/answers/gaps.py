"""What a document's peers discuss and it does not."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any, NamedTuple, get_args

import numpy as np
import pandas as pd

from muncoda.answers.neighbors import nearest
from muncoda.answers.shared.absence import absence_notes, absence_warning, lacks
from muncoda.answers.shared.frames import Row, frame
from muncoda.answers.shared.missing import missing_themes, missing_topics
from muncoda.answers.shared.quotes import CITATION, best_sentence, citation_columns, cited
from muncoda.answers.shared.terms import row_of, terms_of
from muncoda.data.arguments import check_choice, check_counts
from muncoda.data.layers import Integers
from muncoda.data.names import Conditions
from muncoda.data.parts import GapsPart
from muncoda.errors import NoAnswerError, SettingsError, listing
from muncoda.loader.reading.topics import read_codebook
from muncoda.scores.documents import similarity_matrix
from muncoda.scores.metadata import column_values, documents_among
from muncoda.scores.multiplex import Multiplex

NEIGHBORS = 10
_LEAST_SHARE = 1 / 3
_RARE_SHARE = 0.1
_COLUMNS = {
    "themes": f"theme documents share corpus_share sentences document {citation_columns('{}', '{}2')} warning",
    "words": f"word1 word2 documents share count document {CITATION} warning",
}


class Gap(NamedTuple):
    """A word or phrase that a document lacks."""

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
    *,
    topics: Any = None,
    part: GapsPart = "themes",
) -> pd.DataFrame:
    """`Network.gaps`."""
    check_choice("part", part, get_args(GapsPart))
    check_counts(limit=limit, neighbors=neighbors)
    if part == "words" and topics is not None:
        raise SettingsError("The list of words takes no codebook. Leave out `words=True` or `topics=`.")
    document = multiplex.document(name)
    peers, who = _peers(multiplex, document, group, neighbors, documents_among(multiplex, among))
    if part == "words":
        rows, notes = _word_rows(multiplex, document, peers, limit)
    else:
        rows, notes = _subject_rows(multiplex, document, peers, limit, topics)
    labels = [multiplex.labels[peer] for peer in peers]
    compared = f"{multiplex.labels[document]} is compared with {who}: {listing(labels, NEIGHBORS)}."
    return frame(rows, _COLUMNS[part], [compared, *notes, *absence_notes(multiplex, document, peers)])


def _peers(
    multiplex: Multiplex, document: int, group: str | None, neighbors: int, wanted: np.ndarray
) -> tuple[Integers, str]:
    """The documents to compare with, the nearest first, and what to call them."""
    if group is None:
        return nearest_peers(multiplex, document, neighbors, wanted), "its nearest neighbours"
    name, values = multiplex.labels[document], column_values(multiplex, group)
    if values[document] is None:
        raise NoAnswerError(f"{name} has no {group}, so it has no group. Give another `group=`, or none.")
    same = np.array([value == values[document] for value in values])
    peers = np.flatnonzero(same & wanted & _other_texts(multiplex, document))
    if not len(peers):
        raise NoAnswerError(f"No other text has {group} {values[document]}, so {name} has no group to fall short of.")
    peers = peers[np.argsort(-similarity_matrix(multiplex)[document, peers], kind="stable")]
    return peers, f"the others with {group} {values[document]}"


def _subject_rows(
    multiplex: Multiplex, document: int, peers: Integers, limit: int | None, topics: Any
) -> tuple[list[Row], list[str]]:
    if topics is None:
        found, notes = missing_themes(multiplex, document, peers, limit)
    else:
        found, notes = missing_topics(multiplex, document, peers, limit, read_codebook(topics))
    cautions = absence_notes(multiplex, document, peers)
    rows = [
        {"theme": gap.name, "documents": gap.documents, "share": gap.documents / len(peers)}
        | {"corpus_share": gap.corpus_share, "sentences": gap.sentences}
        | {"document": multiplex.names[multiplex.text.sentence_document[gap.example]]}
        | cited(multiplex, gap.example)
        | cited(multiplex, gap.nearest, "{}2")
        | {"warning": " ".join(filter(None, [gap.doubt, *cautions])) or None}
        for gap in found
    ]
    if rows:
        notes.append(f"The first quote is a peer's. The second is the nearest that {multiplex.labels[document]} comes.")
    return rows, notes


def _word_rows(multiplex: Multiplex, document: int, peers: Integers, limit: int | None) -> tuple[list[Row], list[str]]:
    terms, warning = terms_of(multiplex), absence_warning(multiplex, document, peers)
    rows = []
    used: set[int] = set()
    for gap in find_gaps(multiplex, document, peers, limit):
        used.add(sentence := best_sentence(multiplex, terms.words(gap.term), [gap.source], used))
        rows.append(
            terms.columns(gap.term, [gap.source])
            | {"documents": gap.documents, "share": gap.documents / len(peers), "count": gap.uses}
            | {"document": multiplex.names[gap.source], "warning": warning}
            | cited(multiplex, sentence)
        )
    return rows, ["A gap is one of wording: it may treat the subject in other words." if rows else "No gap was found."]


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
