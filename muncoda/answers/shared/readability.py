"""How much a word tells a reader. It decides which true findings a short list shows, and never what is true."""

from __future__ import annotations

import numpy as np

from muncoda.analytics.rates import dispersion
from muncoda.answers.shared.quotes import PROSE, fitness
from muncoda.data.layers import Floats
from muncoda.data.text import Text
from muncoda.scores.multiplex import Multiplex


def legibility(multiplex: Multiplex) -> Floats:
    """By word, in (0, 1]: low for abbreviations and codes, and for the words of tables and forms."""
    postings = multiplex.text.postings
    holding = np.diff(postings.indptr)
    in_prose = postings.T @ (fitness(multiplex) >= PROSE).astype(np.float32)
    # Against the corpus's own share of prose, so that a corpus of lists and titles is not marked down as a whole.
    usual = max(in_prose.sum() / holding.sum(), 0.01)
    return np.clip((in_prose + usual) / (holding + 1) / (0.8 * usual), 0.1, 1) * _spelled_out(multiplex.text)


def topicality(multiplex: Multiplex) -> Floats:
    """By word, in (0, 1): high for a subject, which some documents dwell on; low for a word that is evenly spread."""
    return np.clip(1 - 1 / np.maximum(dispersion(multiplex.text.word_counts), 1), 0.15, 1)


def _spelled_out(text: Text) -> Floats:
    starts, holding = text.postings.indptr[:-1], np.diff(text.postings.indptr)
    samples = text.postings.indices[starts[:, None] + holding[:, None] * np.array([1, 3, 5]) // 6].tolist()
    sentences = text.sentences

    def form(spellings: list[str], sample: list[int]) -> float:
        word = spellings[0]
        if not word.replace(" ", "").replace("-", "").isalpha() or (len(word) < 3 and word.isascii()):
            return 0.15
        if any(word in sentences[sentence] for sentence in sample):
            return 1
        written = " ".join(sentences[sentence] for sentence in sample)
        if any(spelling in written for spelling in spellings):
            return 1
        return 0.8 if any(spelling.title() in written for spelling in spellings) else 0.3

    return np.array(list(map(form, text.vocabulary.spellings, samples)))
