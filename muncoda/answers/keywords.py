"""The paper's cross-checks: keywords, n-grams and topics that are found without the network."""

from __future__ import annotations

import numpy as np
import pandas as pd
from scipy import sparse

from muncoda.analytics.subjects import STRETCH_WORDS, stretches
from muncoda.answers.shared.frames import frame
from muncoda.data.arguments import check_counts
from muncoda.data.layers import Integers
from muncoda.data.text import Text, union
from muncoda.errors import NoAnswerError, NotFoundError, SettingsError
from muncoda.scores.matching import spelled
from muncoda.scores.multiplex import Multiplex
from muncoda.scores.words import subject_areas

METHODS = ("keygraph", "ngrams", "lda")
_FEWEST_TEXTS, _MOST_TEXTS = 50, 2_000  # for LDA, whose time follows their number
_MOST_TOPICS = 200


def keywords(
    multiplex: Multiplex,
    method: str = "keygraph",
    document: str | None = None,
    limit: int | None = 12,
    n: int = 2,
    k: int | None = None,
) -> pd.DataFrame:
    """`Network.keywords`."""
    check_counts(limit=limit, n=n, k=k)
    chosen = str(method).lower().replace("-", "")
    if chosen not in METHODS:
        raise NotFoundError.among("method", str(method), METHODS)
    offsets = multiplex.text.document_offsets
    start, stop = offsets[[0, -1]] if document is None else offsets[multiplex.document(document) :][:2]
    sentences = start + np.flatnonzero(np.diff(multiplex.text.offsets[start : stop + 1]))
    if not len(sentences):
        raise NoAnswerError(f"{document} has no kept word, so it has no keywords.")
    if chosen == "ngrams":
        return _ngrams(multiplex, sentences, n, limit)
    return _keygraph(multiplex, sentences, limit) if chosen == "keygraph" else _lda(multiplex, sentences, k, limit)


def _counts(text: Text, sentences: Integers, borders: Integers) -> sparse.csr_array:
    """Runs by words, for the runs of these sentences that start at the borders."""
    offsets = union(text.offsets[np.clip(borders, sentences[0], sentences[-1] + 1)])
    tokens = text.tokens[offsets[0] : offsets[-1]].copy()
    shape = len(offsets) - 1, len(text.vocabulary)
    counts = sparse.csr_array((np.ones(len(tokens), np.int32), tokens, (offsets - offsets[0]).astype(np.int32)), shape)
    counts.sum_duplicates()
    return counts


def _keygraph(multiplex: Multiplex, sentences: Integers, limit: int | None) -> pd.DataFrame:
    from muncoda.analytics.keygraph import keygraph

    counts = _counts(multiplex.text, sentences, np.append(sentences, sentences[-1] + 1))
    uses, foundation, key, score = keygraph(counts)
    shown = spelled(multiplex, np.arange(len(uses)), union(multiplex.text.sentence_document[sentences]))
    rows = [
        {"word": shown[w], "score": score[w], "key": key[w], "foundation": foundation[w] or None, "count": uses[w]}
        for w in np.lexsort((-uses, -key, -score))[: np.count_nonzero(uses)][:limit]
    ]
    return frame(rows, "word score key foundation count").astype({"score": "Int64", "foundation": "Int64"})


def _ngrams(multiplex: Multiplex, sentences: Integers, n: int, limit: int | None) -> pd.DataFrame:
    from muncoda.loader.words.ngrams import ngrams

    found = ngrams(multiplex.text, multiplex.lookup.stemming, sentences, n, limit)
    rows = [{"ngram": gram.text, "count": gram.uses, "documents": gram.documents} for gram in found]
    return frame(rows, "ngram count documents", [] if rows else [f"No {n} kept words stand side by side."])


def _lda(multiplex: Multiplex, sentences: Integers, k: int | None, limit: int | None) -> pd.DataFrame:
    from muncoda.analytics.communities import membership
    from muncoda.analytics.evaluation import normalized_mutual_information
    from muncoda.analytics.lda import lda_topics

    text, (labels, names) = multiplex.text, subject_areas(multiplex)
    if k is not None and k > _MOST_TOPICS:
        raise SettingsError(f"`k=` must be at most {_MOST_TOPICS}, not {k}.")
    # Whole long documents would give a topic for each author, not for each subject.
    length = text.offsets[sentences[-1] + 1] - text.offsets[sentences[0]]
    size = np.clip(STRETCH_WORDS, length / _MOST_TEXTS, max(1, length / _FEWEST_TEXTS))
    words, uses = lda_topics(
        _counts(text, sentences, stretches(text, size)), k or max(2, len(names)), multiplex.settings.seed
    )

    writers = union(text.sentence_document[sentences])
    placed = labels[words] > 0
    in_areas = uses @ membership(labels)[words][:, 1:]
    rows = []
    for number, (own, areas) in enumerate(zip(uses, in_areas, strict=True), 1):
        likeliest = ", ".join(spelled(multiplex, words[np.argsort(-own, kind="stable")[:limit]], writers))
        rows.append({"topic": number, "share": own.sum() / uses.sum(), "words": likeliest})
        if placed.any():
            rows[-1] |= {
                "area_number": areas.argmax() + 1,
                "area": names[areas.argmax()],
                "agreement": areas.max() / areas.sum(),
            }
    if len(set(labels[words][placed])) > 1:
        nmi = normalized_mutual_information(labels[words][placed], uses.argmax(axis=0)[placed])
        note = f"Over {placed.sum():,} words, each word's main topic and its subject area have an NMI of {nmi:.2f}."
    else:
        nmi, note = None, "These words lie in fewer than two subject areas, so the topics cannot be compared with them."
    return frame([row | {"nmi": nmi} for row in rows], "topic share words area_number area agreement nmi", [note])
