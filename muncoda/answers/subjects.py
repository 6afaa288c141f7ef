"""The subject areas, and the map of words that shows them."""

from __future__ import annotations

import numpy as np
import pandas as pd

from muncoda.answers.shared.frames import frame
from muncoda.data.arguments import check_counts
from muncoda.errors import NoAnswerError, listing
from muncoda.scores.matching import spelled
from muncoda.scores.multiplex import Multiplex
from muncoda.scores.words import SHOWN_WORDS, area_words, subject_areas, word_positions


def subjects(multiplex: Multiplex, layer: str | None = None, limit: int | None = 12) -> pd.DataFrame:
    """`Network.subjects`."""
    from muncoda.analytics.communities import membership

    check_counts(limit=limit)
    graph, (labels, names) = multiplex.layer(layer), subject_areas(multiplex)
    if not names:
        raise NoAnswerError(
            "The filter kept no pair of any document, so there are no subject areas. Loosen the filter."
        )
    document = None if any(graph is own for own in multiplex.projection) else multiplex.document(str(layer))
    writers = None if document is None else [document]
    uses = (multiplex.text.word_counts @ membership(labels)).toarray()[:, 1:]
    shares = uses / np.maximum(uses.sum(axis=1, keepdims=True), 1)
    share = uses.sum(axis=0) / uses.sum() if document is None else shares[document]
    rows = []
    for area in np.argsort(-share, kind="stable").tolist():
        words = area_words(multiplex)[area][np.isin(area_words(multiplex)[area], graph.words)]
        if document is not None:
            words = words[np.argsort(-multiplex.text.word_counts[[document]].toarray()[0, words], kind="stable")]
        leading = [multiplex.labels[d] for d in np.argsort(-shares[:, area], kind="stable")[:3] if shares[d, area]]
        rows.append(
            {
                "area_number": area + 1,
                "area": names[area],
                "word_count": len(words),
                "share": share[area],
                "central_words": ", ".join(spelled(multiplex, words[:limit], writers)) or None,
                "top_documents": listing(leading, len(leading)),
            }
        )
    return frame(rows, "area_number area word_count share central_words top_documents")


def word_map(multiplex: Multiplex, layer: str | None = None, limit: int | None = SHOWN_WORDS) -> pd.DataFrame:
    """`Network.word_map`."""
    check_counts(limit=limit)
    words, places = word_positions(multiplex, layer, limit)
    labels, names = subject_areas(multiplex)
    rows = [
        {
            "word": multiplex.text.vocabulary.words[word],
            "x": x,
            "y": y,
            "area_number": labels[word],
            "area": names[labels[word] - 1],
        }
        for word, (x, y) in zip(words, places, strict=True)
    ]
    return frame(rows, "word x y area_number area")
