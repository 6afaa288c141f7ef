"""The subject areas, and the map of words that shows them."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from muncoda.answers.shared.frames import check_counts, frame
from muncoda.errors import NoAnswerError
from muncoda.scores.words import SHOWN_WORDS

if TYPE_CHECKING:
    from muncoda.scores import Scores


def subjects(self: Scores, layer: str | None = None, limit: int | None = 12) -> pd.DataFrame:
    """The subject areas that the words fall into; for one document, those of its layer.

    area: its number, which is stored as Word.cluster
    name: its three most central words
    word_count: the words of the layer that belong to it
    share: its part of the text, counted over the words that have an area
    central_words: `limit` of its words: the most central, or for a document those that it uses most
    top_documents: the three documents in which its share is largest
    """
    from muncoda.analytics.communities import membership

    check_counts(limit=limit)
    graph, (labels, names) = self.layer(layer), self.word_clusters
    if not names:
        raise NoAnswerError(
            "The filter kept no pair of any document, so there are no subject areas. Loosen the filter."
        )
    document = None if any(graph is own for own in self.projection) else self.document(str(layer))
    uses = (self.text.word_counts @ membership(labels)).toarray()[:, 1:]
    shares = uses / np.maximum(uses.sum(axis=1, keepdims=True), 1)
    share = uses.sum(axis=0) / uses.sum() if document is None else shares[document]
    rows = []
    for area in np.argsort(-share, kind="stable").tolist():
        words = self.area_words[area][np.isin(self.area_words[area], graph.words)]
        if document is not None:
            words = words[np.argsort(-self.text.word_counts[[document]].toarray()[0, words], kind="stable")]
        leading = [self.names[d] for d in np.argsort(-shares[:, area], kind="stable")[:3] if shares[d, area]]
        rows.append(
            {
                "area": area + 1,
                "name": names[area],
                "word_count": len(words),
                "share": share[area],
                "central_words": ", ".join(self.text.vocabulary.words[word] for word in words[:limit]) or None,
                "top_documents": ", ".join(leading) if document is None else None,
            }
        )
    return frame(rows, "area name word_count share central_words" + " top_documents" * (document is None))


def word_map(self: Scores, layer: str | None = None, limit: int | None = SHOWN_WORDS) -> pd.DataFrame:
    """A map of the strongest words of a document's layer, or of the projection max (the default) or mean.

    word: a word; the strongest first
    x, y: its place, by classical MDS on the distances 1 - S
    area, name: its subject area
    """
    check_counts(limit=limit)
    words, places = self.word_positions(layer, limit)
    labels, names = self.word_clusters
    rows = [
        {
            "word": self.text.vocabulary.words[word],
            "x": x,
            "y": y,
            "area": labels[word],
            "name": names[labels[word] - 1],
        }
        for word, (x, y) in zip(words, places, strict=True)
    ]
    return frame(rows, "word x y area name")
