import numpy as np
import pytest
from scipy import stats

from muncoda.analytics.rank_tests import rank_association

VALUES = np.random.default_rng(0).poisson(1.5, (30, 4)).astype(float)


def test_against_a_group_it_is_the_mann_whitney_test():
    members = np.arange(30) < 11
    expected = stats.mannwhitneyu(VALUES[members], VALUES[~members], use_continuity=False, method="asymptotic")
    assert rank_association(VALUES, members.astype(float))[1] == pytest.approx(expected.pvalue)


def test_against_time_it_follows_spearman_and_a_constant_has_no_trend():
    z, p = rank_association(np.column_stack([VALUES[:, 0], np.ones(30)]), np.arange(30.0))
    assert z[0] == pytest.approx(stats.spearmanr(VALUES[:, 0], np.arange(30)).statistic * np.sqrt(29))
    assert (z[1], p[1]) == (0, 1)
