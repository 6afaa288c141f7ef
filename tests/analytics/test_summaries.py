import numpy as np
from scipy import sparse

from muncoda.analytics.summaries import covering_sentences


def test_it_takes_the_heaviest_sentence_and_then_what_is_new():
    holds = sparse.csr_array([[1, 1, 1, 0, 0, 0], [1, 1, 0, 0, 0, 0], [0, 0, 0, 1, 1, 0], [0, 0, 0, 0, 0, 1]])
    pairs, weights = np.array([[0, 1, 3], [1, 2, 4]]), np.array([5.0, 3.0, 2.0])
    assert covering_sentences(holds, pairs, weights, np.ones(4), np.zeros(4, int), 4) == [(0, 0.8), (2, 0.2)]
