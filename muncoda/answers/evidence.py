"""The sentences behind a word, a pair or a phrase."""

from __future__ import annotations

from functools import partial, reduce
from itertools import pairwise
from operator import attrgetter

import numpy as np
import pandas as pd
from scipy import sparse

from muncoda.data.arguments import check_counts
from muncoda.data.layers import Integers
from muncoda.data.names import Conditions
from muncoda.data.tables import typed
from muncoda.data.text import Quote, offsets_of, spans, union
from muncoda.errors import SettingsError
from muncoda.loader.layers.contexts import contexts
from muncoda.loader.words.matching import marked
from muncoda.loader.words.tokens import Span
from muncoda.scores.matching import matcher
from muncoda.scores.metadata import documents_among
from muncoda.scores.multiplex import Multiplex
from muncoda.scores.once import once


def evidence(
    multiplex: Multiplex, *words: str, document: str | None = None, among: Conditions = None, limit: int | None = None
) -> pd.DataFrame:
    """`Network.evidence`."""
    check_counts(limit=limit)
    if not words:
        raise SettingsError('Give at least one word or phrase, such as forest or "Article 6".')
    finder = matcher(multiplex)
    terms = [finder.term(typed) for typed in words]
    matching = [finder.sentences(term) for term in terms]
    for term, found in zip(terms, matching, strict=True):
        if not len(found):
            finder.check_known(term.typed)
    unit = multiplex.settings.context if len({term.steps for term in terms}) > 1 else "sentence"
    numbers = sorted({term.word for term in terms if term.word is not None})
    if unit == "window" and len(numbers) < len(terms):
        unit = "sentence"  # a window holds kept words alone
    starts, stops = _contexts_with(multiplex, unit, matching, numbers)

    wanted = documents_among(multiplex, among)
    if document is not None:
        wanted &= np.arange(len(wanted)) == multiplex.document(document)
    inside = wanted[multiplex.text.sentence_document[starts]]
    starts, stops = starts[inside], stops[inside]
    holding = union(*matching)
    firsts, lasts = np.searchsorted(holding, [starts[:limit], stops[:limit]])
    shown = holding[spans(firsts, lasts - firsts)]
    table = _rows(multiplex.text.quotes(shown), finder.spans(shown, terms), offsets_of(lasts - firsts))

    notes = table.attrs["notes"] = []
    if table.empty:
        where = "" if document is None else f" of {multiplex.names[multiplex.document(document)]}"
        notes.append(f"No {unit}{where} has {' with '.join(repr(term.typed) for term in terms)}.")
    elif unit != "sentence":
        notes.append(f"Each row is one {unit} that has the words, as pairs are counted.")
    if unit == "sentence" and len(numbers) == len(terms):
        uncounted = np.setdiff1d(starts, multiplex.text.sentences_with(*numbers), assume_unique=True)
        if len(uncounted):
            notes.append(f"The layers do not count {len(uncounted):,} of these: set aside, or written another way.")
    if len(table) < len(starts):
        notes.append(f"These are the first {len(table):,} of {len(starts):,}. Raise `limit=` for more.")
    return table


def _rows(quotes: list[Quote], matches: list[list[Span]], offsets: Integers) -> pd.DataFrame:
    """Row r joins the sentences offsets[r]:offsets[r + 1]. A common word has very many, so it is made by column."""
    texts = [quote.text for quote in quotes]
    firsts = [quotes[first] for first in offsets[:-1].tolist()]
    columns = {name: list(map(attrgetter(name), firsts)) for name in ("document", "file", "page", "page_label")}
    for name, each in (("text", texts), ("marked", list(map(marked, texts, matches)))):
        columns[name] = [" … ".join(each[first:last]) for first, last in pairwise(offsets.tolist())]
    return typed(columns)


@once
def _contexts(multiplex: Multiplex) -> tuple[sparse.csr_array, Integers]:
    return contexts(multiplex.text, multiplex.settings)


def _contexts_with(
    multiplex: Multiplex, unit: str, matching: list[Integers], words: list[int]
) -> tuple[Integers, Integers]:
    """The sentences start:stop of each context that has one of each list of matching sentences."""
    if unit in ("paragraph", "section"):
        borders = np.append(_contexts(multiplex)[1], len(multiplex.text.offsets) - 1)
        passages = reduce(np.intersect1d, [np.searchsorted(borders, own, side="right") - 1 for own in matching])
        return borders[passages], borders[passages + 1]
    found = reduce(partial(np.intersect1d, assume_unique=True), matching)
    if unit == "title":
        found = np.intersect1d(found, _contexts(multiplex)[1])
    elif unit == "window":
        holds, sentences = _contexts(multiplex)
        set_aside = np.setdiff1d(found, multiplex.text.sentences_with(*words))
        found = np.sort(np.append(sentences[holds[:, words].sum(axis=1) == len(words)], set_aside))
    return found, found + 1
