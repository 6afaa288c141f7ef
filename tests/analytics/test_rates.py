import numpy as np
import pytest
from scipy import sparse, stats

from muncoda.analytics.rates import dispersion, excess, log_likelihood


def test_log_likelihood_is_the_g_test():
    first, second = np.array([10, 0, 5]), np.array([3, 8, 15])
    both = np.array([first, second])
    expected = stats.power_divergence(both, np.outer([0.25, 0.75], first + second), lambda_=0).statistic
    assert log_likelihood(first, second, 100, 300) == pytest.approx(expected)


def test_dispersion_is_chi_square_per_degree_of_freedom():
    counts = np.array([[9, 1, 0], [0, 5, 2], [1, 4, 7]])
    expected = stats.chisquare(counts, stats.contingency.expected_freq(counts)).statistic / 2
    assert dispersion(sparse.csr_array(counts)) == pytest.approx(expected)


def test_excess_is_the_deviance_above_the_expected_count_only():
    deviance = 2 * (stats.poisson.logpmf(9, 9) - stats.poisson.logpmf(9, 5))
    assert excess(sparse.csr_array([[9], [1]]), np.array([50, 50])) == pytest.approx([deviance**0.5, 0])
