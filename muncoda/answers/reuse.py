"""Who shares text with whom: by pair, by passage and by document."""

from __future__ import annotations

from typing import Literal, get_args

import numpy as np
import pandas as pd

from muncoda.analytics.alignment import PASSAGE_WORDS, twins
from muncoda.answers.shared.excerpts import Excerpts
from muncoda.answers.shared.frames import Row, frame
from muncoda.answers.shared.quotes import CITATION, citation_columns
from muncoda.data.arguments import check_choice, check_counts
from muncoda.data.layers import Integers
from muncoda.data.parts import ReusePart
from muncoda.data.text import named
from muncoda.errors import SettingsError, listing
from muncoda.loader.layers.shared_text import TEMPLATE_DOCUMENTS, Shares
from muncoda.scores.dates import Dates, document_dates
from muncoda.scores.multiplex import Multiplex
from muncoda.scores.reuse import listed_shares, pair_kinds, passage_copies, shares_of

_KINDS = (
    f"A template is text that {TEMPLATE_DOCUMENTS} or more documents have, or a run of stock phrases. Borrowed text is"
    " what fewer have; both may have it from a source that is not here."
)


def reuse(
    multiplex: Multiplex,
    first: str | None = None,
    second: str | None = None,
    limit: int | None = None,
    *,
    part: ReusePart | None = None,
    date: str | None = None,
    quotes: bool = True,
) -> pd.DataFrame:
    """`Network.reuse`."""
    check_counts(limit=limit)
    chosen = [multiplex.document(name) for name in (first, second) if name is not None]
    if len(set(chosen)) < len(chosen):
        raise SettingsError(f"Both names mean {multiplex.names[chosen[0]]}. Give two different documents.")
    if part is None:
        part = "passages" if len(chosen) == 2 else "pairs"
    check_choice("part", part, get_args(ReusePart))
    dates = document_dates(multiplex, date)
    tables = {"pairs": _pairs, "passages": _passages, "copies": _copies, "documents": _documents}
    table = tables[part](multiplex, chosen, dates, limit)
    if not quotes:
        table = table.drop(columns=["quote", "quote2"], errors="ignore")
    table.attrs["notes"] = _notes(multiplex, chosen, dates, part)
    return table


def _others(multiplex: Multiplex, chosen: list[int]) -> Integers:
    return np.array(chosen[1:]) if len(chosen) == 2 else np.arange(len(multiplex.names))


def _shares(multiplex: Multiplex, chosen: list[int]) -> Shares:
    return shares_of(multiplex, chosen[0], _others(multiplex, chosen)) if chosen else listed_shares(multiplex)


def _earliest(multiplex: Multiplex, dates: Dates, documents: list[int]) -> str | None:
    earliest = dates.earliest(documents)
    names = multiplex.labels if multiplex.labelling.asked_for else multiplex.names
    return None if earliest is None else names[earliest]


def _pairs(multiplex: Multiplex, chosen: list[int], dates: Dates, limit: int | None) -> pd.DataFrame:
    shares = _shares(multiplex, chosen)
    shares = shares.take(np.arange(len(shares.words))[:limit])
    both = np.column_stack([shares.document1, shares.document2]).tolist()
    columns = shares._asdict() | {
        "document1": named(multiplex.names, shares.document1),
        "document2": named(multiplex.names, shares.document2),
        "kind": pair_kinds(multiplex, shares),
        "earlier": [_earliest(multiplex, dates, pair) for pair in both],
    }
    return pd.DataFrame(columns)


def _passages(multiplex: Multiplex, chosen: list[int], dates: Dates, limit: int | None) -> pd.DataFrame:
    shared, excerpts, names = multiplex.passages.shared_text, Excerpts(multiplex), multiplex.names
    offsets, original = shared.words.offsets, shared.original
    if chosen:
        matches = shared.matches_of(chosen[0], _others(multiplex, chosen))
    else:
        matches = shared.matches.facing(shared.matches.document2)
    lengths = shared.lengths()
    sizes = np.transpose([shared.words_in(matches.start1, matches.stop1, least) for least in (1, TEMPLATE_DOCUMENTS)])
    rows: list[Row] = []
    for one, two in zip(*(column.tolist() for column in _shares(multiplex, chosen)[:2]), strict=True):
        if limit is not None and len(rows) >= limit:
            break
        pair = {"document": names[one], "document2": names[two], "earlier": _earliest(multiplex, dates, [one, two])}
        if original[one] == original[two]:
            about = {"kind": "duplicate", "words": round(lengths[one]), "same": 1.0}
            sides = excerpts.cite(offsets[one], offsets[one + 1]) | excerpts.cite(offsets[two], offsets[two + 1], "{}2")
            rows.append(pair | about | sides)
            continue
        places = np.flatnonzero((matches.document1 == original[one]) & (matches.document2 == original[two]))
        places = places[np.argsort(matches.start1[places], kind="stable")]
        own = matches.take(places)
        for at, agreeing in enumerate(twins(shared.words, own)):
            spans = (own.start1[at], own.stop1[at]), (own.start2[at], own.stop2[at])
            words, template = sizes[places[at]]
            same = len(agreeing[0]) / max(stop - start for start, stop in spans)
            row = pair | {"kind": _kind(template, words), "words": round(words), "same": same}
            for document, (start, stop), kept, pattern in zip((one, two), spans, agreeing, ("{}", "{}2"), strict=True):
                shift = offsets[document] - offsets[original[document]]  # a duplicate is cited from its own file
                changed = np.delete(np.arange(start, stop), kept - start)
                row |= excerpts.cite(start + shift, stop + shift, pattern, changed + shift)
            rows.append(row)
    columns = f"kind words same earlier document {citation_columns('{}')} document2 {citation_columns('{}2')}"
    return frame(rows[:limit], columns)


def _kind(template_words: float, words: float) -> Literal["template", "borrowed"]:
    return "template" if 2 * template_words > words else "borrowed"


def _copies(multiplex: Multiplex, chosen: list[int], dates: Dates, limit: int | None) -> pd.DataFrame:
    shared, copies, excerpts = multiplex.passages.shared_text, passage_copies(multiplex), Excerpts(multiplex)
    words, template = (shared.words_in(copies.start, copies.stop, least) for least in (1, TEMPLATE_DOCUMENTS))
    groups = np.split(np.arange(len(words)), np.flatnonzero(np.diff(copies.passage)) + 1) if len(words) else []
    rows: list[Row] = []
    for number, group in enumerate(sorted(groups, key=lambda group: -words[group].sum()), 1):
        if limit is not None and len(rows) >= limit:
            break
        holders = copies.document[group].tolist()
        if not set(shared.original[chosen].tolist()) <= set(holders):
            continue
        kind, earliest = _kind(template[group].sum(), words[group].sum()), _earliest(multiplex, dates, holders)
        about = {"passage": number, "kind": kind, "documents": len(group), "earliest": earliest}
        for at, document in sorted(zip(group.tolist(), holders, strict=True), key=lambda copy: copy[1]):
            copy = {"document": multiplex.names[document], "date": dates.values[document], "words": round(words[at])}
            rows.append(about | copy | excerpts.cite(copies.start[at], copies.stop[at]))
    return frame(rows[:limit], f"passage kind documents earliest document date words {CITATION}")


def _documents(multiplex: Multiplex, chosen: list[int], _: Dates, limit: int | None) -> pd.DataFrame:
    shared = multiplex.passages.shared_text
    words, in_passages, template = (shared.lengths(holders) for holders in (1, 2, TEMPLATE_DOCUMENTS))
    shares = np.array([in_passages - template, template]) / np.maximum(words, 1)
    rows = [
        {"document": multiplex.names[own], "words": round(words[own]), "borrowed": shares[0, own]}
        | {"template": shares[1, own], "duplicate_of": multiplex.cautions.duplicate_of[own]}
        for own in chosen or np.argsort(-shares.sum(axis=0), kind="stable").tolist()
    ]
    return frame(rows[:limit], "document words borrowed template duplicate_of")


def _notes(multiplex: Multiplex, chosen: list[int], dates: Dates, part: ReusePart) -> list[str]:
    shared, names, shares = multiplex.passages.shared_text, multiplex.labels, _shares(multiplex, chosen)
    lengths, notes = shared.lengths(), []
    if short := [names[own] for own in chosen or range(len(names)) if lengths[own] < PASSAGE_WORDS]:
        notes.append(f"Too short to hold a passage, which has {PASSAGE_WORDS} words or more: {listing(short)}.")
    if not len(shares.words):
        subject = " and ".join(names[own] for own in chosen)
        nothing = ("No two documents share a passage.", f"{subject} shares no passage.", f"{subject} share no passage.")
        return [*notes, nothing[len(chosen)]]
    if len(chosen) == 2 and part != "pairs":
        notes.append(
            f"The passages hold {shares.share1[0]:.1%} of the words of {names[chosen[0]]}, and {shares.share2[0]:.1%}"
            f" of those of {names[chosen[1]]}."
        )
    notes.append(_KINDS)
    if (
        not chosen
        and part in ("pairs", "passages")
        and not shared.has_all_pairs
        and shared.lengths(TEMPLATE_DOCUMENTS).any()
    ):
        notes.append(
            "Pairs that share only a widespread template may be left out. Name a document to get all of its own."
        )
    if dates.column is not None and part != "documents":
        notes.append(f"Earlier is by the column {dates.column}. It does not show who copied whom.")
    elif dates.rivals:
        notes.append(f"To see which came first, choose among {listing(dates.rivals)} with `date=`.")
    return notes
