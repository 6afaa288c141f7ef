"""What words and sentences mean, as far as the corpus's own word pairs tell."""

from __future__ import annotations

import numpy as np

from muncoda.analytics.themes.meaning import summed, unit
from muncoda.data.layers import Floats, Integers
from muncoda.runtime import parallel
from muncoda.scores.multiplex import Multiplex
from muncoda.scores.once import once


@once
def word_vectors(multiplex: Multiplex) -> Floats:
    """Words by dimensions, learnt from the word pairs. Rarer words are longer, and the rarest are 0."""
    from muncoda.analytics.themes.meaning import learn_vectors

    with parallel.one_blas_thread():
        return learn_vectors(multiplex.text, multiplex.counts)


def sentence_vectors(multiplex: Multiplex, sentences: Integers | slice) -> Floats:
    """These sentences by dimensions, at length 1; 0 for a sentence with no word that has a vector."""
    return unit(summed(multiplex.text.incidence[sentences], word_vectors(multiplex)))


@once
def formula_sentences(multiplex: Multiplex) -> np.ndarray:
    """By sentence: whether it is a form's or a set phrase's wording, or a line of contents. It is on no theme."""
    from muncoda.analytics.themes.formulas import formulaic

    return formulaic(multiplex.text) | (multiplex.text.column("kind") == "contents")
