"""What changed from one document to a later one."""

from __future__ import annotations

from functools import partial
from typing import get_args

import numpy as np
import pandas as pd

from muncoda.analytics.rates import log_likelihood
from muncoda.answers.shared.absence import absence_notes, absence_warning, lacks, sizes
from muncoda.answers.shared.frames import Row, frame
from muncoda.answers.shared.numerals import revised_figures
from muncoda.answers.shared.quotes import CITATION, best_sentence, citation_columns, cited
from muncoda.answers.shared.terms import row_of, terms_of
from muncoda.data.arguments import check_choice, check_counts
from muncoda.data.layers import Integers
from muncoda.data.parts import ChangesPart
from muncoda.errors import NoAnswerError, SettingsError
from muncoda.scores.multiplex import Multiplex

_PER = 10_000
_FACTOR = 1.5  # by which a rate must change to rise or fall
_NOTE = (
    f"Rates are per {_PER:,} kept words. A strength under 4 is within chance for one term; of thousands of terms, some"
    " pass 11 by chance."
)


def changes(
    multiplex: Multiplex, old: str, new: str, limit: int | None = 10, *, part: ChangesPart = "new"
) -> pd.DataFrame:
    """`Network.changes`."""
    check_counts(limit=limit)
    check_choice("part", part, get_args(ChangesPart))
    before, after = multiplex.document(old), multiplex.document(new)
    if before == after:
        raise SettingsError(f"Both names mean {multiplex.labels[before]}. Give two different documents.")
    for document in (before, after):
        if not sizes(multiplex)[document]:
            raise NoAnswerError(f"{multiplex.labels[document]} has no kept word, so it has no rates to compare.")
    if part == "figures":
        return _changed_figures(multiplex, before, after, limit)
    return _changed_terms(multiplex, before, after, limit, part)


def _changed_figures(multiplex: Multiplex, before: int, after: int, limit: int | None) -> pd.DataFrame:
    rows = [
        {"old_figures": "; ".join(revision.old_figures), "new_figures": "; ".join(revision.new_figures)}
        | cited(multiplex, revision.old, "old_{}")
        | cited(multiplex, revision.new, "new_{}")
        for revision in revised_figures(multiplex, before, after)[:limit]
    ]
    columns = f"old_figures new_figures {citation_columns('old_{}', 'new_{}')}"
    return frame(rows, columns, [] if rows else ["No figure changed."])


def _changed_terms(multiplex: Multiplex, before: int, after: int, limit: int | None, part: str) -> pd.DataFrame:
    terms = terms_of(multiplex)
    each = [_uses(multiplex, document) for document in (before, after)]
    either = np.union1d(each[0][0], each[1][0])
    old, new = counts = np.zeros((2, len(either)), int)
    for row, (own, uses) in zip(counts, each, strict=True):
        row[np.searchsorted(either, own)] = uses
    lengths = sizes(multiplex)[[before, after]]
    old_rate, new_rate = _PER * counts / lengths[:, None]
    strength = log_likelihood(old, new, *lengths)
    inside = {
        "new": old == 0,
        "dropped": new == 0,
        "rising": (old > 0) & (new > 1) & (new_rate >= _FACTOR * old_rate),
        "falling": (new > 0) & (old > 1) & (old_rate >= _FACTOR * new_rate),
    }
    source, other = (after, before) if part in ("new", "rising") else (before, after)
    accept = partial(lacks, multiplex, other) if part in ("new", "dropped") else None
    places = np.flatnonzero(inside[part])
    chosen = places[terms.varied(either[places], strength[places] * terms.appeal[either[places]], limit, accept)]
    warning = absence_warning(multiplex, other, [source])
    rows: list[Row] = []
    used: set[int] = set()
    for at in chosen[np.argsort(-strength[chosen], kind="stable")]:
        used.add(sentence := best_sentence(multiplex, terms.words(either[at]), [source], used))
        counted = {"old_count": old[at], "new_count": new[at], "old_rate": old_rate[at], "new_rate": new_rate[at]}
        more = {"strength": strength[at], "warning": warning}
        rows.append({**terms.columns(either[at], [source]), **counted, **more, **cited(multiplex, sentence)})
    notes = [_NOTE if rows else f"No word or pair is {part}.", *absence_notes(multiplex, other, [source])]
    return frame(rows, f"word1 word2 old_count new_count old_rate new_rate strength {CITATION} warning", notes)


def _uses(multiplex: Multiplex, document: int) -> tuple[Integers, Integers]:
    """All of a document's terms, and their counts."""
    (words, word_uses), (pairs, pair_uses) = row_of(multiplex.text.word_counts, document), multiplex.counts.of(document)
    return np.concatenate([words, pairs + len(multiplex.text.vocabulary)]), np.concatenate([word_uses, pair_uses])
