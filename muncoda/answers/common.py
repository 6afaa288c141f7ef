"""What most documents say."""

from __future__ import annotations

import math

import numpy as np
import pandas as pd

from muncoda.answers.shared.areas import theme_name, themes_of
from muncoda.answers.shared.frames import check_counts, frame
from muncoda.answers.shared.quotes import CITATION, best_sentence, cited
from muncoda.answers.shared.terms import terms_of
from muncoda.data.names import Conditions
from muncoda.errors import NoAnswerError, SettingsError
from muncoda.scores import Scores


def common(self: Scores, limit: int | None = 30, min_share: float = 0.5, among: Conditions = None) -> pd.DataFrame:
    """The pairs that more than `min_share` of the documents have, by theme, counted before any filter.

    theme: the subject area, named by its main words.
    word1, word2: the pair; a word alone when no pair is that common.
    documents, share: how many of the documents have it.
    count: the sentences (or other contexts) that have it, in all of them.
    file, page, page_label, quote: a sentence with it.
    """
    check_counts(limit=limit)
    if not 0 <= min_share <= 1:
        raise SettingsError(f"`min_share=` must be from 0 to 1, not {min_share!r}.")
    documents = np.flatnonzero(self.among(among) & (np.diff(self.counts.matrix.indptr) > 0))
    if len(documents) < 2:
        raise NoAnswerError("Common ground needs two documents that have a pair of words. Widen `among=`.")
    least = min(max(2, math.floor(min_share * len(documents) + 1e-9) + 1), len(documents))
    terms, notes = terms_of(self), [f"Each stands in at least {least:,} of the {len(documents):,} documents."]
    for matrix, first in ((self.counts.matrix, terms.first_pair), (self.text.word_counts, 0)):
        own = matrix[documents] if len(documents) < len(self.names) else matrix
        holders = np.bincount(own.indices)
        if len(columns := np.flatnonzero(holders >= least)):
            found, holders, uses = columns + first, holders[columns], own[:, columns].sum(axis=0)
            break
        notes.append("No pair is that common, so these are words.")
    else:
        raise NoAnswerError(f"No word stands in {least:,} of these {len(documents):,} documents. Lower `min_share=`.")

    chosen = np.array(terms.varied(found, holders * np.log1p(uses / holders) * terms.appeal[found], limit))
    themes = themes_of(self, found[chosen])
    weight = np.bincount(themes, holders[chosen])
    weight[0] = 0
    rows = []
    used: set[int] = set()
    for place in np.lexsort((-uses[chosen], -holders[chosen], themes, -weight[themes])):
        at = chosen[place]
        used.add(sentence := best_sentence(self, terms.words(found[at]), documents, used))
        counted = {"documents": holders[at], "share": holders[at] / len(documents), "count": uses[at]}
        rows.append(
            {"theme": theme_name(self, themes[place]), **terms.columns(found[at]), **counted, **cited(self, sentence)}
        )
    return frame(rows, f"theme word1 word2 documents share count {CITATION}", notes)
