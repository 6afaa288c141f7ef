"""What most documents say."""

from __future__ import annotations

import math

import numpy as np
import pandas as pd

from muncoda.answers.shared.areas import area_name, areas_of
from muncoda.answers.shared.frames import frame
from muncoda.answers.shared.quotes import CITATION, best_sentence, cited
from muncoda.answers.shared.terms import terms_of
from muncoda.data.arguments import check_counts
from muncoda.data.names import Conditions
from muncoda.errors import NoAnswerError, SettingsError
from muncoda.scores.metadata import documents_among
from muncoda.scores.multiplex import Multiplex


def common(
    multiplex: Multiplex, limit: int | None = 30, min_share: float = 0.5, among: Conditions = None
) -> pd.DataFrame:
    """`Network.common`."""
    check_counts(limit=limit)
    if not 0 <= min_share <= 1:
        raise SettingsError(f"`min_share=` must be from 0 to 1, not {min_share!r}.")
    documents = np.flatnonzero(documents_among(multiplex, among) & (np.diff(multiplex.counts.matrix.indptr) > 0))
    if len(documents) < 2:
        raise NoAnswerError("Common ground needs two documents that have a pair of words. Widen `among=`.")
    least = min(max(2, math.floor(min_share * len(documents) + 1e-9) + 1), len(documents))
    terms, notes = terms_of(multiplex), [f"Each stands in at least {least:,} of the {len(documents):,} documents."]
    for matrix, first in ((multiplex.counts.matrix, terms.first_pair), (multiplex.text.word_counts, 0)):
        own = matrix[documents] if len(documents) < len(multiplex.names) else matrix
        holders = np.bincount(own.indices)
        if len(columns := np.flatnonzero(holders >= least)):
            found, holders, uses = columns + first, holders[columns], own[:, columns].sum(axis=0)
            break
        notes.append("No pair is that common, so these are words.")
    else:
        raise NoAnswerError(f"No word stands in {least:,} of these {len(documents):,} documents. Lower `min_share=`.")

    chosen = np.array(terms.varied(found, holders * np.log1p(uses / holders) * terms.appeal[found], limit))
    areas = areas_of(multiplex, found[chosen])
    weight = np.bincount(areas, holders[chosen])
    weight[0] = 0
    rows = []
    used: set[int] = set()
    for place in np.lexsort((-uses[chosen], -holders[chosen], areas, -weight[areas])):
        at = chosen[place]
        used.add(sentence := best_sentence(multiplex, terms.words(found[at]), documents, used))
        counted = {"documents": holders[at], "share": holders[at] / len(documents), "count": uses[at]}
        rows.append(
            {
                "area": area_name(multiplex, areas[place]),
                **terms.columns(found[at], documents),
                **counted,
                **cited(multiplex, sentence),
            }
        )
    return frame(rows, f"area word1 word2 documents share count {CITATION}", notes)
