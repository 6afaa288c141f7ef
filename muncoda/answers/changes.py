"""What changed from one document to a later one."""

from __future__ import annotations

from functools import partial
from typing import get_args

import numpy as np
import pandas as pd

from muncoda.analytics.rates import log_likelihood
from muncoda.answers.shared.absence import absence_notes, absence_warning, lacks, sizes
from muncoda.answers.shared.emphasis import FACTOR, stressed_themes
from muncoda.answers.shared.frames import Row, frame
from muncoda.answers.shared.numerals import revised_figures
from muncoda.answers.shared.quotes import CITATION, best_sentence, citation_columns, cited
from muncoda.answers.shared.terms import row_of, terms_of
from muncoda.answers.shared.theme_evidence import NO_THEMES, evidence_for, named_theme
from muncoda.data.arguments import check_choice, check_counts
from muncoda.data.layers import Integers
from muncoda.data.parts import ChangesPart
from muncoda.data.text import union
from muncoda.errors import NoAnswerError, SettingsError
from muncoda.scores.matching import matcher
from muncoda.scores.multiplex import Multiplex
from muncoda.scores.theme_rates import PER, theme_rates
from muncoda.scores.themes import themes

_PER = 10_000
_NOTE = (
    f"Words' rates are per {_PER:,} kept words. A strength under 4 is within chance for one term; of thousands,"
    " some pass 11 by chance."
)


def changes(
    multiplex: Multiplex, old: str, new: str, limit: int | None = 10, *, part: ChangesPart = "themes"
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
    if part == "themes":
        return _changed_themes(multiplex, before, after, limit)
    if part == "figures":
        return _changed_figures(multiplex, before, after, limit)
    return _changed_terms(multiplex, before, after, limit, part)


def _changed_themes(multiplex: Multiplex, before: int, after: int, limit: int | None) -> pd.DataFrame:
    counts, rates = themes(multiplex).counts, theme_rates(multiplex)
    rows, notes = [], []
    used: set[int] = set()
    for source, other, (more, only) in ((after, before, ("rising", "new")), (before, after, ("falling", "dropped"))):
        warning = absence_warning(multiplex, other, [source])
        for own in stressed_themes(multiplex, source, [other])[:limit]:
            # A form's wording is on no theme, but a document that has a term there does not lack it.
            mentions = matcher(multiplex).sentences(*themes(multiplex).terms[own.theme])
            is_in_both = other in multiplex.text.sentence_document[mentions]
            change = {"change": more if is_in_both else only, "strength": own.strength, "warning": warning}
            sizes = {"old_sentences": counts[before, own.theme], "new_sentences": counts[after, own.theme]}
            sizes |= {"old_rate": rates[before, own.theme], "new_rate": rates[after, own.theme]}
            evidence = evidence_for(multiplex, own.theme, [source], used)
            rows.append(named_theme(multiplex, own.theme) | change | sizes | evidence)
        notes += absence_notes(multiplex, other, [source])
    if rows:
        notes.insert(0, f"Themes' rates are per {PER} sentences.")
    else:
        notes.insert(0, "No theme gained or lost room beyond chance." if counts.size else NO_THEMES.format("new"))
    columns = f"theme change old_sentences new_sentences old_rate new_rate strength pairs {CITATION} warning"
    return frame(rows, columns, notes)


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
    either = union(each[0][0], each[1][0])
    old, new = counts = np.zeros((2, len(either)), int)
    for row, (own, uses) in zip(counts, each, strict=True):
        row[np.searchsorted(either, own)] = uses
    lengths = sizes(multiplex)[[before, after]]
    old_rate, new_rate = _PER * counts / lengths[:, None]
    strength = log_likelihood(old, new, *lengths)
    inside = {
        "new": old == 0,
        "dropped": new == 0,
        "rising": (old > 0) & (new > 1) & (new_rate >= FACTOR * old_rate),
        "falling": (new > 0) & (old > 1) & (old_rate >= FACTOR * new_rate),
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
