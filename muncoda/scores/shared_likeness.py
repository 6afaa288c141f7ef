"""How much of two documents' likeness is owed to shared text."""

from __future__ import annotations

import numpy as np
from scipy import sparse

from muncoda.analytics.network_similarity import FEW
from muncoda.data.layers import Floats
from muncoda.data.text import tally
from muncoda.runtime import parallel
from muncoda.scores.documents import similarity_matrix
from muncoda.scores.multiplex import Multiplex
from muncoda.scores.once import once, once_in_memory


def wording_from_shared_text(multiplex: Multiplex, document: int, other: int) -> float:
    """From 0 to 1: how much of two documents' likeness beyond the usual goes when their shared passages are left out.

    Likeness is here the cosine of sublinear TF-IDF. The usual is the median between
    either of the two and the other documents.
    """
    text, shared = multiplex.text, multiplex.passages.shared_text
    both = shared.original[[document, other]]
    if both[0] == both[1]:
        return 1.0
    rarity, weights, lengths = _weighted_words(multiplex)

    def direction(uses: np.ndarray) -> Floats:
        weights = np.log1p(uses) * rarity
        return weights / max(np.sqrt(np.square(weights).sum()), 1e-12)

    cosines = weights @ np.column_stack([direction(uses) for uses in text.word_counts[both].toarray()])
    cosines /= lengths[:, None]
    rest = cosines[~np.isin(shared.original, both)]
    likeness, usual = cosines[both[0], 1], np.median(rest) if len(rest) else 0.0

    matches, apart = shared.matches_of(document, np.array([other])), []
    for one in both:
        first, last = text.document_offsets[one : one + 2]
        outside = np.repeat(~shared.inside(matches.facing(one), first, last), np.diff(text.offsets[first : last + 1]))
        tokens = text.tokens[text.offsets[first] : text.offsets[last]]
        apart.append(direction(tally(tokens[outside], len(rarity))))
    left = (apart[0] * apart[1]).sum()
    return float(np.clip((likeness - left) / (likeness - usual), 0, 1)) if likeness > usual else 0.0


@once_in_memory
def _weighted_words(multiplex: Multiplex) -> tuple[Floats, sparse.csr_array, Floats]:
    """Each word's rarity, the documents' sublinear TF-IDF, and the length of each one's vector."""
    counts = multiplex.text.word_counts
    rarity = np.log1p(counts.shape[0] / np.maximum(tally(counts.indices, counts.shape[1]), 1))
    weights = counts.log1p().multiply(rarity).tocsr()
    return rarity, weights, np.maximum(np.sqrt(weights.power(2).sum(axis=1)), 1e-12)


def themes_from_shared_text(multiplex: Multiplex, document: int, other: int) -> float | None:
    """The same under the measure `themes`, when all shared text is left out.

    None if that measure does not apply, or finds the two no more alike than usual.
    """
    from muncoda.scores.theme_likeness import why_not_by_themes

    if why_not_by_themes(multiplex):
        return None
    both = [document, other]

    def beyond_usual(similarity: Floats) -> float:
        rest = np.delete(similarity[both], both, axis=1)
        return float(similarity[document, other] - np.median(np.nan_to_num(rest)))

    if not (likeness := beyond_usual(similarity_matrix(multiplex, "themes"))) > 0:
        return None
    # A document that has nothing but shared text has no likeness left.
    return float(np.clip(1 - np.nan_to_num(beyond_usual(_themes_without_shared_text(multiplex))) / likeness, 0, 1))


@once
def _themes_without_shared_text(multiplex: Multiplex) -> Floats:
    from muncoda.scores.theme_likeness import sample_by_themes
    from muncoda.scores.themes import nearness_by_document

    text, kept = multiplex.text, ~multiplex.passages.shared()
    with_pairs = text.sentence_document[kept & (np.diff(text.incidence.indptr) > 1)]
    if len(np.unique(multiplex.passages.original[with_pairs])) <= FEW:
        return np.full((len(multiplex.names),) * 2, np.nan)
    with parallel.one_blas_thread():
        return sample_by_themes(multiplex, nearness_by_document(multiplex, as_found=True), kept.astype(np.int32))
