"""The sentences behind a word, a pair or a phrase."""

from __future__ import annotations

from functools import reduce

import numpy as np
import pandas as pd
from scipy import sparse

from muncoda.answers.shared.frames import frame
from muncoda.answers.shared.matches import marked, parse, sentences_matching, spans_of
from muncoda.data.arguments import check_counts
from muncoda.data.layers import Integers
from muncoda.data.names import Conditions
from muncoda.errors import SettingsError
from muncoda.loader.layers.contexts import contexts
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
    queries = [parse(multiplex, typed) for typed in words]
    matching = [sentences_matching(multiplex, query) for query in queries]
    numbers = {query.word for query in queries if query.word is not None}
    by_context = len(numbers) > 1 and all(query.word is not None for query in queries)
    if by_context:
        starts, stops = _contexts_with(multiplex, sorted(numbers))
    else:
        starts = reduce(np.intersect1d, matching)
        stops = starts + 1

    wanted = documents_among(multiplex, among)
    if document is not None:
        wanted &= np.arange(len(wanted)) == multiplex.document(document)
    inside = wanted[multiplex.text.sentence_document[starts]]
    starts, stops = starts[inside], stops[inside]
    holding = np.unique(np.concatenate(matching))
    rows = []
    for start, stop in np.searchsorted(holding, np.column_stack([starts, stops])[:limit]):
        own = holding[start:stop]
        text = " … ".join(multiplex.text.sentences[sentence] for sentence in own)
        place = multiplex.text.quote(own[0])._asdict()
        rows.append({**place, "text": text, "marked": marked(text, spans_of(multiplex, text, queries))})

    unit = multiplex.settings.context if by_context else "sentence"
    notes = []
    if not rows:
        where = "" if document is None else f" of {multiplex.names[multiplex.document(document)]}"
        notes.append(f"No {unit}{where} has {' with '.join(repr(query.typed) for query in queries)}.")
    elif unit != "sentence":
        notes.append(f"Each row is one {unit} that has the words, as pairs are counted.")
    if len(rows) < len(starts):
        notes.append(f"These are the first {len(rows):,} of {len(starts):,}. Raise `limit=` for more.")
    return frame(rows, "document file page page_label text marked", notes)


@once
def _contexts(multiplex: Multiplex) -> tuple[sparse.csr_array, Integers]:
    return contexts(multiplex.text, multiplex.settings)


def _contexts_with(multiplex: Multiplex, words: list[int]) -> tuple[Integers, Integers]:
    """The sentences start:stop of each context that holds all the words."""
    holds, starts = _contexts(multiplex)
    found = np.flatnonzero(holds[:, words].sum(axis=1) == len(words))
    wide = multiplex.settings.context in ("paragraph", "section")
    stops = np.append(starts[1:], len(multiplex.text.sentences)) if wide else starts + 1
    return starts[found], stops[found]
