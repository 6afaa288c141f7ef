"""The measure `themes`: how alike two documents are in the themes that they treat and leave out.

1. A document's profile says how much it treats each theme, less the documents' mean.
2. Its terms are all that may be subjects, on a theme or not. They are weighted by rarity, and centred.
3. The documents form a graph by those terms. Where a long walk on it does not forget its start, the corpus holds
   several fields, such as five sports. Where the walk leads from a document is its field.
4. The likeness is the cosine of the three side by side, in which the terms weigh half as much as the profile.
5. That is moved to [0, 1] and diffused over the nearest documents, as the measure `network` is.
6. The similarity is at least the cosine of the two documents' words, and fades to 0 when they share next to none.
   A fiftieth of it is that cosine itself.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from scipy import sparse

from muncoda.analytics.cosine import cosines
from muncoda.analytics.duplicates import distinct
from muncoda.analytics.network_similarity import FAINT, FEW, centred_cosines, diffused, neighbor_graph
from muncoda.analytics.themes.meaning import lengths, unit
from muncoda.data.layers import Floats

NEAR = 0.2, 0.6  # the nearness from which a sentence counts a little towards a theme, and from which it counts whole
NEAREST_WEIGHT = 3
TERMS_WEIGHT = 0.5
WALK = 36  # steps
FIELD_WEIGHT = 3
WORDING_SHARE = 0.02  # so that only the same words give 1, and they order documents whose themes are the same
_FORGOTTEN = 0.7  # nothing is left of a smaller eigenvalue after the walk


class Evidence(NamedTuple):
    """A row for each document. One that has no word is not scored."""

    treatment: Floats  # of each theme
    terms: sparse.csr_array  # the sentences with each term
    words: sparse.csr_array  # the uses of each word


class Profiles(NamedTuple):
    """The likeness of the documents a and b, from -1 to 1, is themes[a] . themes[b] + rest[a, b]."""

    themes: Floats  # documents by themes; above 0 where the document treats it more than the mean
    rest: Floats  # what their terms and their field add
    wording: Floats  # the cosine of each two documents' words; NaN for one that is not scored


def treatment(nearness: Floats, uses_terms: np.ndarray) -> Floats:
    """How much a document treats each theme, from its sentences' nearness to it and whether it uses its terms.

    It is the log of the number of near sentences, plus 3 times the squared nearness of the nearest, plus 1 for a term.
    """
    near = np.square(np.clip((nearness - NEAR[0]) / (NEAR[1] - NEAR[0]), 0, 1)).sum(axis=0, dtype=np.float64)
    return np.log1p(near) + NEAREST_WEIGHT * np.square(nearness.max(axis=0, initial=0)) + uses_terms


def theme_profiles(evidence: Evidence) -> Profiles:
    """Steps 1 to 4. Duplicates count once."""
    wording = _weighted_cosines(evidence.words)
    scored = np.flatnonzero(~np.isnan(wording.diagonal()))
    firsts, places = distinct(1 - wording[np.ix_(scored, scored)])
    treated = evidence.treatment[scored[firsts]]
    themes = unit(treated - treated.mean(axis=0))
    by_terms = np.nan_to_num(_weighted_cosines(evidence.terms[scored[firsts]]))
    rest = TERMS_WEIGHT * np.nan_to_num(centred_cosines(by_terms)) + _fields(by_terms)
    length = np.maximum(np.sqrt(lengths(themes) ** 2 + rest.diagonal()), 1e-9)
    profiles = Profiles(np.zeros(evidence.treatment.shape), np.zeros(wording.shape), wording)
    profiles.themes[scored] = (themes / length[:, None])[places]
    profiles.rest[np.ix_(scored, scored)] = (rest / np.outer(length, length))[np.ix_(places, places)]
    return profiles


def theme_similarity(profiles: Profiles) -> Floats:
    """Steps 5 and 6. It lies in [0, 1]."""
    likeness, wording = profiles.themes @ profiles.themes.T + profiles.rest, profiles.wording
    similarity = diffused(np.maximum((1 + np.clip(likeness, -1, 1)) / 2, wording))
    faint = FAINT * np.nanmean(wording[~np.eye(len(wording), dtype=bool)])
    similarity = np.maximum(similarity * np.minimum(1, wording / max(faint, 1e-9)), wording)
    return (similarity + WORDING_SHARE * (wording - similarity)).round(9)


def _weighted_cosines(counts: sparse.csr_array) -> Floats:
    """What a document has f times, and n of the M documents have, weighs sqrt(f) log((M + 1) / n)."""
    having = np.maximum(np.bincount(counts.indices, minlength=counts.shape[1]), 1)
    rarity = np.log((np.count_nonzero(np.diff(counts.indptr)) + 1) / having)
    weights = np.sqrt(counts.data, dtype=np.float64) * rarity[counts.indices]
    return cosines(sparse.csr_array((weights, counts.indices, counts.indptr), counts.shape))


def _fields(by_terms: Floats) -> Floats:
    """Step 3: the products of the documents' fields, which are a multiple of the graph to the power WALK."""
    size, others = len(by_terms), by_terms - np.diag(by_terms.diagonal())
    if size <= FEW:
        return np.zeros((size, size))
    graph = neighbor_graph(others, others.sum() / (size * (size - 1)))
    values, vectors = np.linalg.eigh(graph)
    lasting = values > _FORGOTTEN
    fields = vectors[:, lasting] * values[lasting] ** (WALK / 2) * np.sqrt(FIELD_WEIGHT * size)
    # Where all walks end up says nothing of any document.
    common = unit(fields.mean(axis=0, keepdims=True))
    fields -= (fields @ common.T) @ common
    return fields @ fields.T
