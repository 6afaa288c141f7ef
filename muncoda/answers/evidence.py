"""The sentences behind a word, a pair or a phrase."""

from __future__ import annotations

from functools import reduce

import numpy as np
import pandas as pd

from muncoda.answers.shared.frames import check_counts, frame
from muncoda.answers.shared.matches import marked, parse, sentences_matching, spans_of
from muncoda.data.layers import Integers
from muncoda.data.names import Conditions
from muncoda.errors import SettingsError
from muncoda.loader.layers.contexts import contexts
from muncoda.scores import Scores


def evidence(
    self: Scores, *words: str, document: str | None = None, among: Conditions = None, limit: int | None = None
) -> pd.DataFrame:
    """The sentences that hold all these words, in any inflection. Quote a phrase, such as "Article 6".

    Two or more words get a row for each context that holds them, so a pair has as many rows as its count.
    A number matches whole: "Article 6" finds neither "Article 60" nor "Article 6.4".

    document, file, page, page_label: where it stands; the label is the page number as printed, if that differs.
    text: the sentence. Of a paragraph or section, the sentences that hold one of the words.
    marked: the same, with the matches in « ».
    """
    check_counts(limit=limit)
    if not words:
        raise SettingsError('Give at least one word or phrase, such as forest or "Article 6".')
    queries = [parse(self, typed) for typed in words]
    matching = [sentences_matching(self, query) for query in queries]
    numbers = {query.word for query in queries if query.word is not None}
    by_context = len(numbers) > 1 and all(query.word is not None for query in queries)
    if by_context:
        starts, stops = _contexts_with(self, sorted(numbers))
    else:
        starts = reduce(np.intersect1d, matching)
        stops = starts + 1

    wanted = self.among(among)
    if document is not None:
        wanted &= np.arange(len(wanted)) == self.document(document)
    inside = wanted[self.text.sentence_document[starts]]
    starts, stops = starts[inside], stops[inside]
    holding = np.unique(np.concatenate(matching))
    rows = []
    for start, stop in np.searchsorted(holding, np.column_stack([starts, stops])[:limit]):
        own = holding[start:stop]
        text = " … ".join(self.text.sentences[sentence] for sentence in own)
        place = self.text.quote(own[0])._asdict()
        rows.append({**place, "text": text, "marked": marked(text, spans_of(self, text, queries))})

    unit = self.settings.context if by_context else "sentence"
    notes = []
    if not rows:
        where = "" if document is None else f" of {self.names[self.document(document)]}"
        notes.append(f"No {unit}{where} has {' with '.join(repr(query.typed) for query in queries)}.")
    elif unit != "sentence":
        notes.append(f"Each row is one {unit} that has the words, as pairs are counted.")
    if len(rows) < len(starts):
        notes.append(f"These are the first {len(rows):,} of {len(starts):,}. Raise `limit=` for more.")
    return frame(rows, "document file page page_label text marked", notes)


def _contexts_with(self: Scores, words: list[int]) -> tuple[Integers, Integers]:
    """The sentences start:stop of each context that holds all the words."""
    holds, starts = self.remembered("contexts", lambda: contexts(self.text, self.settings))
    found = np.flatnonzero(holds[:, words].sum(axis=1) == len(words))
    wide = self.settings.context in ("paragraph", "section")
    stops = np.append(starts[1:], len(self.text.sentences)) if wide else starts + 1
    return starts[found], stops[found]
