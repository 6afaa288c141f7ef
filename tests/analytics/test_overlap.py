import numpy as np
import pytest
from scipy import sparse
from scipy.spatial.distance import cdist

from muncoda.analytics.overlap import near_matches


@pytest.mark.parametrize("least", [0.5, 0.6, 0.8])
def test_it_finds_what_comparing_all_rows_finds(least):
    rng = np.random.default_rng(0)
    first = rng.random((700, 40)) < 0.25
    second = (first ^ (rng.random(first.shape) < 0.08))[::2]
    rows, columns, index = near_matches(sparse.csr_array(first * 1), sparse.csr_array(second * 1), least)
    jaccard = 1 - cdist(first, second, "jaccard")
    assert set(zip(rows, columns, strict=True)) == set(zip(*np.nonzero(jaccard >= least - 1e-12), strict=True))
    assert index == pytest.approx(jaccard[rows, columns])
