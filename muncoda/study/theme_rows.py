"""The themes as rows for the graph."""

from __future__ import annotations

import numpy as np
import pandas as pd

from muncoda.scores.multiplex import Multiplex
from muncoda.scores.theme_rates import theme_rates
from muncoda.scores.themes import theme_areas, themes
from muncoda.scores.words import subject_areas


def theme_nodes(multiplex: Multiplex) -> pd.DataFrame:
    found, areas = themes(multiplex), [None, *subject_areas(multiplex).names]
    columns = {
        "key": found.names,
        "terms": found.terms,
        "area": [areas[area] for area in theme_areas(multiplex)],
        "documents": np.count_nonzero(found.counts, axis=0).tolist(),
        "sentences": found.counts.sum(axis=0).tolist(),
    }
    return pd.DataFrame({name: pd.Series(values, dtype=object) for name, values in columns.items()})


def theme_links(multiplex: Multiplex) -> pd.DataFrame:
    """`numbers` are those of the sentences within their document, as in USES.sentences."""
    text, found, rates = multiplex.text, themes(multiplex), theme_rates(multiplex)
    rows = []
    for theme, name in enumerate(found.names):
        sentences = found.sentences_on(theme)
        owners = text.sentence_document[sentences]
        numbers = (sentences - text.document_offsets[owners]).tolist()
        documents, starts, sizes = (own.tolist() for own in np.unique(owners, return_index=True, return_counts=True))
        rows += [
            (multiplex.names[document], name, size, float(rates[document, theme]), numbers[start : start + size])
            for document, start, size in zip(documents, starts, sizes, strict=True)
        ]
    return pd.DataFrame(rows, columns=["start", "end", "sentences", "rate", "numbers"], dtype=object)
