"""What may be claimed when a document lacks a word or pair."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from muncoda.answers.shared.terms import terms_of
from muncoda.data.layers import Integers
from muncoda.scores.multiplex import Multiplex
from muncoda.settings import keyword

_SHORTER = 0.5
_HIDING = ("drop_shared", "min_local_count", "max_local_count", "nouns_only")


def lacks(multiplex: Multiplex, document: int, term: int) -> bool:
    """Whether no sentence of a document has a term for which its count is 0, in British or American spelling."""
    words = terms_of(multiplex).words(term)
    respelled = tuple(map(multiplex.lookup.respelled, words))
    # Windows and titles count fewer pairs than the sentences hold.
    trials = [words] if len(words) > 1 and multiplex.settings.context in ("window", "title") else []
    if respelled != words:
        trials.append(respelled)
    return not any(len(multiplex.text.sentences_with(*trial, document=document)) for trial in trials)


def sizes(multiplex: Multiplex) -> Integers:
    """Each document's number of kept words."""
    return np.diff(multiplex.text.offsets[multiplex.text.document_offsets])


def absence_warning(multiplex: Multiplex, document: int, others: Sequence[int] | Integers) -> str | None:
    """`absence_notes` for the column `warning`, which stays with its rows when tables are joined."""
    return " ".join(absence_notes(multiplex, document, others)) or None


def absence_notes(multiplex: Multiplex, document: int, others: Sequence[int] | Integers) -> list[str]:
    """Why this document may seem to lack what the others have, although its authors wrote of it."""
    name, notes = multiplex.labels[document], []
    if unread := multiplex.text.documents[document].unread_pages:
        pages = "1 unread page" if unread == 1 else f"{unread:,} unread pages"
        notes.append(f"Warning: {name} has {pages}, and what it seems to lack may stand there.")
    own, usual = sizes(multiplex)[document], np.median(sizes(multiplex)[others])
    if own < _SHORTER * usual:
        against = (
            f"{usual:,.0f} in {multiplex.labels[others[0]]}" if len(others) == 1 else f"their median of {usual:,.0f}"
        )
        notes.append(f"Warning: {name} is much shorter ({own:,} kept words against {against}), so it lacks much.")
    if hiding := [keyword(setting) for setting in _HIDING if getattr(multiplex.settings, setting)]:
        notes.append(f"What {' and '.join(hiding)} left out of {name} counts as absent.")
    return notes
