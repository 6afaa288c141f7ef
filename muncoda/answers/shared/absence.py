"""What may be claimed when a document lacks a word or pair."""

from __future__ import annotations

from collections.abc import Sequence
from functools import reduce

import numpy as np

from muncoda.answers.shared.terms import terms_of
from muncoda.data.layers import Integers
from muncoda.scores.matching import matcher
from muncoda.scores.multiplex import Multiplex
from muncoda.scores.once import once_in_memory

_SHORTER = 0.5


def lacks(multiplex: Multiplex, document: int, term: int) -> bool:
    """Whether no stored sentence of a document has a term for which its count is 0, however it is spelt."""
    bounds = multiplex.text.document_offsets[document : document + 2]
    found = (_sentences_with(multiplex, word) for word in terms_of(multiplex).words(term))
    return not len(reduce(np.intersect1d, (own[slice(*np.searchsorted(own, bounds))] for own in found)))


@once_in_memory
def _sentences_with(multiplex: Multiplex, word: int) -> Integers:
    finder = matcher(multiplex)
    return finder.sentences(*map(finder.word_term, {word, multiplex.lookup.respelled(word)})).astype(np.int32)


def sizes(multiplex: Multiplex) -> Integers:
    """Each document's number of kept words."""
    return np.diff(multiplex.text.offsets[multiplex.text.document_offsets])


def absence_warning(multiplex: Multiplex, document: int, others: Sequence[int] | Integers) -> str | None:
    """`absence_notes` for the column `warning`, which stays with its rows when tables are joined."""
    return " ".join(absence_notes(multiplex, document, others)) or None


def absence_notes(
    multiplex: Multiplex, document: int, others: Sequence[int] | Integers, name: str | None = None
) -> list[str]:
    """Why this document may seem to lack what the others have, although its authors wrote of it."""
    name, notes = name or multiplex.labels[document], []
    if unread := multiplex.text.documents[document].unread_pages:
        pages = "1 unread page" if unread == 1 else f"{unread:,} unread pages"
        notes.append(f"Warning: {name} has {pages}, and what it seems to lack may stand there.")
    own, usual = sizes(multiplex)[document], np.median(sizes(multiplex)[others])
    if own < _SHORTER * usual:
        against = (
            f"{usual:,.0f} in {multiplex.labels[others[0]]}" if len(others) == 1 else f"their median of {usual:,.0f}"
        )
        notes.append(f"Warning: {name} is much shorter ({own:,} content words against {against}), so it lacks much.")
    return notes
