"""What most documents say."""

from __future__ import annotations

import math
from typing import get_args

import numpy as np
import pandas as pd

from muncoda.answers.shared.areas import area_name, areas_of
from muncoda.answers.shared.frames import frame
from muncoda.answers.shared.quotes import CITATION, best_sentence, cited
from muncoda.answers.shared.terms import terms_of
from muncoda.answers.shared.theme_evidence import NO_THEMES, evidence_for, named_theme
from muncoda.data.arguments import check_choice, check_counts
from muncoda.data.layers import Integers
from muncoda.data.names import Conditions
from muncoda.data.parts import CommonPart
from muncoda.data.text import tally
from muncoda.errors import NoAnswerError, SettingsError
from muncoda.scores.metadata import documents_among
from muncoda.scores.multiplex import Multiplex
from muncoda.scores.themes import themes


def common(
    multiplex: Multiplex,
    limit: int | None = 30,
    min_share: float = 0.5,
    among: Conditions = None,
    *,
    part: CommonPart = "themes",
) -> pd.DataFrame:
    """`Network.common`."""
    check_choice("part", part, get_args(CommonPart))
    check_counts(limit=limit)
    if not 0 <= min_share <= 1:
        raise SettingsError(f"`min_share=` must be from 0 to 1, not {min_share!r}.")
    documents = np.flatnonzero(documents_among(multiplex, among) & (np.diff(multiplex.counts.matrix.indptr) > 0))
    if len(documents) < 2:
        raise NoAnswerError("Common ground needs two documents that have a pair of words. Widen `among=`.")
    least = min(max(2, math.floor(min_share * len(documents) + 1e-9) + 1), len(documents))
    notes = [f"Each stands in at least {least:,} of the {len(documents):,} documents."]
    return (_themes if part == "themes" else _pairs)(multiplex, documents, least, limit, notes)


def _themes(multiplex: Multiplex, documents: Integers, least: int, limit: int | None, notes: list[str]) -> pd.DataFrame:
    counts = themes(multiplex).counts[documents]
    holders, sentences = np.count_nonzero(counts, axis=0), counts.sum(axis=0)
    used: set[int] = set()
    rows = [
        named_theme(multiplex, theme)
        | {"documents": holders[theme], "share": holders[theme] / len(documents), "sentences": sentences[theme]}
        | evidence_for(multiplex, theme, documents, used)
        for theme in np.lexsort((-sentences, -holders))[: np.count_nonzero(holders >= least)][:limit]
    ]
    if not len(holders):
        notes = [NO_THEMES.format("pairs")]
    elif not rows:
        notes = [f"No theme stands in {least:,} of these {len(documents):,} documents. Lower `min_share=`."]
    return frame(rows, f"theme area documents share sentences pairs document {CITATION}", notes)


def _pairs(multiplex: Multiplex, documents: Integers, least: int, limit: int | None, notes: list[str]) -> pd.DataFrame:
    terms = terms_of(multiplex)
    for matrix, first in ((multiplex.counts.matrix, terms.first_pair), (multiplex.text.word_counts, 0)):
        own = matrix[documents] if len(documents) < len(multiplex.names) else matrix
        holders = multiplex.counts.documents if own is multiplex.counts.matrix else tally(own.indices, own.shape[1])
        if len(columns := np.flatnonzero(holders >= least)):
            found, holders = columns + first, holders[columns].astype(int)
            uses = (np.ones(len(documents), np.int32) @ own)[columns].astype(int)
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
