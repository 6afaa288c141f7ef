"""The words and phrases: their spellings, their neighbours, and each document's uses of them."""

from __future__ import annotations

import numpy as np

from muncoda.answers.shared.terms import row_of, terms_of
from muncoda.data.text import offsets_of
from muncoda.report.page.values import Part, rounded, split, steps
from muncoda.scores.multiplex import Multiplex

NEIGHBORS = 10


def vocabulary_part(multiplex: Multiplex) -> Part:
    """By word, its further spellings, and its stem unless that is the word as it is shown."""
    vocabulary = multiplex.text.vocabulary
    words = list(zip(vocabulary.words, vocabulary.stems, vocabulary.spellings, strict=True))
    return {
        "stems": [None if stem == shown else stem for shown, stem, _ in words],
        "spellings": [[own for own in spellings if own != shown] for shown, _, spellings in words],
    }


def terms_part(multiplex: Multiplex) -> Part:
    """`Terms.plain`: the words, and after them the phrases, each as its two words in reading order."""
    terms = terms_of(multiplex)
    pairs = terms.plain[terms.first_pair :] - terms.first_pair
    words = np.array([terms.pairs.first[pairs], terms.pairs.second[pairs]])
    return {
        "phrases": np.where(terms.backwards[pairs], words[::-1], words).tolist(),
        "appeal": rounded(terms.appeal[terms.plain], 4),
        "bound": terms.bound,
    }


def uses_part(multiplex: Multiplex, document: int) -> Part:
    """The plain terms of a document, and its counts of them."""
    terms, counts = row_of(terms_of(multiplex).counts, document)
    order = np.argsort(terms)
    return {"terms": steps(terms[order]), "counts": counts[order].astype(int).tolist()}


def neighbors_part(multiplex: Multiplex) -> Part:
    """By word: the words that most layers pair it with, of equals the heavier; and the number of those layers."""
    maximum, holders = multiplex.projection.maximum, multiplex.projection.documents
    words, others = np.concatenate([maximum.first, maximum.second]), np.concatenate([maximum.second, maximum.first])
    layers = np.tile(holders, 2)
    order = np.lexsort((others, -np.tile(maximum.weight, 2), -layers, words))
    degrees = np.bincount(words, minlength=len(multiplex.text.vocabulary))
    kept = order[np.arange(len(order)) - offsets_of(degrees)[words[order]] < NEIGHBORS]
    offsets = offsets_of(np.minimum(degrees, NEIGHBORS))
    return {"words": split(others[kept], offsets), "layers": split(layers[kept], offsets)}
