"""What changed from one document to a later one."""

from __future__ import annotations

from functools import partial

import numpy as np
import pandas as pd

from muncoda.analytics.rates import log_likelihood
from muncoda.answers.shared.absence import absence_notes, lacks, sizes
from muncoda.answers.shared.frames import Row, check_counts, frame
from muncoda.answers.shared.numerals import revised_figures
from muncoda.answers.shared.quotes import CITATION, best_sentence, cited
from muncoda.answers.shared.terms import row_of, terms_of
from muncoda.data.layers import Integers
from muncoda.errors import NoAnswerError, SettingsError
from muncoda.scores import Scores

_PER = 10_000
_FACTOR = 1.5  # by which a rate must change to rise or fall
_NOTE = (
    f"Rates are per {_PER:,} kept words. A strength under 4 is within chance for one term; of thousands of terms, some"
    " pass 11 by chance."
)


def changes(self: Scores, old: str, new: str, limit: int | None = 10) -> pd.DataFrame:
    """The words and pairs that came, went, rose and fell, and the figures that changed. `limit` holds for each part.

    part: new, dropped, rising, falling, or figures.
    word1, word2: a word or a pair.
    old_count, new_count: its uses in each document.
    old_rate, new_rate: the same per 10,000 kept words; rising and falling ones differ by half or more.
    strength: the log-likelihood G² of the difference between the rates.
    old_figures, new_figures: the figures that differ between two matching sentences.
    old_quote, new_quote: the sentences, each with its file, page and page_label.
    """
    check_counts(limit=limit)
    before, after = self.document(old), self.document(new)
    if before == after:
        raise SettingsError(f"Both names mean {self.names[before]}. Give two different documents.")
    for document in (before, after):
        if not sizes(self)[document]:
            raise NoAnswerError(f"{self.names[document]} has no kept word, so it has no rates to compare.")
    rows = _changed_terms(self, before, after, limit)
    for revision in revised_figures(self, before, after)[:limit]:
        figures = {"old_figures": "; ".join(revision.old_figures), "new_figures": "; ".join(revision.new_figures)}
        quotes = cited(self, revision.old, "old_") | cited(self, revision.new, "new_")
        rows.append({"part": "figures", **figures, **quotes})
    notes = [_NOTE if rows else "No word, pair or figure changed."]
    notes += absence_notes(self, before, [after]) + absence_notes(self, after, [before])
    citations = " ".join(side + column for side in ("old_", "new_") for column in CITATION.split())
    counted = "old_count new_count old_rate new_rate strength"
    return frame(rows, f"part word1 word2 {counted} old_figures new_figures {citations}", notes)


def _changed_terms(self: Scores, before: int, after: int, limit: int | None) -> list[Row]:
    terms = terms_of(self)
    each = [_uses(self, document) for document in (before, after)]
    either = np.union1d(each[0][0], each[1][0])
    old, new = counts = np.zeros((2, len(either)), int)
    for row, (own, uses) in zip(counts, each, strict=True):
        row[np.searchsorted(either, own)] = uses
    lengths = sizes(self)[[before, after]]
    old_rate, new_rate = _PER * counts / lengths[:, None]
    strength = log_likelihood(old, new, *lengths)
    parts = (
        ("new", old == 0, after, partial(lacks, self, before)),
        ("dropped", new == 0, before, partial(lacks, self, after)),
        ("rising", (old > 0) & (new > 1) & (new_rate >= _FACTOR * old_rate), after, None),
        ("falling", (new > 0) & (old > 1) & (old_rate >= _FACTOR * new_rate), before, None),
    )
    rows: list[Row] = []
    used: set[int] = set()
    for part, inside, source, accept in parts:
        places = np.flatnonzero(inside)
        chosen = places[terms.varied(either[places], strength[places] * terms.appeal[either[places]], limit, accept)]
        for at in chosen[np.argsort(-strength[chosen], kind="stable")]:
            used.add(sentence := best_sentence(self, terms.words(either[at]), [source], used))
            counted = {"old_count": old[at], "new_count": new[at], "old_rate": old_rate[at], "new_rate": new_rate[at]}
            quote = cited(self, sentence, "new_" if source == after else "old_")
            rows.append({"part": part, **terms.columns(either[at]), **counted, "strength": strength[at], **quote})
    return rows


def _uses(self: Scores, document: int) -> tuple[Integers, Integers]:
    """All of a document's terms, and their counts."""
    (words, word_uses), (pairs, pair_uses) = row_of(self.text.word_counts, document), self.counts.of(document)
    return np.concatenate([words, pairs + len(self.text.vocabulary)]), np.concatenate([word_uses, pair_uses])
