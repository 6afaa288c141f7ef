import numpy as np
import pytest
from scipy import stats
from scipy.spatial.distance import cdist

from muncoda.analytics.permanova import gradient_test, grouping_test
from muncoda.runtime import parallel

LABELS = np.repeat([0, 1, 2], [5, 8, 11])
ONE_STRATUM = np.zeros(24, int)


def distances(values):
    return cdist(values[:, None], values[:, None])


def test_on_one_variable_it_is_the_analysis_of_variance():
    values = np.random.default_rng(1).normal(0.4 * LABELS)
    result = grouping_test(distances(values), LABELS, ONE_STRATUM, 9999, 0)
    anova = stats.f_oneway(*(values[group == LABELS] for group in range(3)))
    assert result.r2 / 2 / ((1 - result.r2) / 21) == pytest.approx(anova.statistic)
    assert result.p == pytest.approx(anova.pvalue, abs=0.03)
    assert result.chance_r2 == pytest.approx(2 / 23, abs=0.005)


def test_on_one_variable_the_gradient_is_linear_regression():
    times = np.arange(24.0)
    values = np.random.default_rng(2).normal(0.04 * times)
    result, line = gradient_test(distances(values), times, ONE_STRATUM, 9999, 0), stats.linregress(times, values)
    assert result.r2 == pytest.approx(line.rvalue**2)
    assert result.p == pytest.approx(line.pvalue, abs=0.03)


def test_p_is_uniform_under_the_null():
    rng = np.random.default_rng(3)
    p = [grouping_test(distances(rng.normal(size=24)), LABELS, ONE_STRATUM, 99, seed).p for seed in range(150)]
    assert stats.kstest(p, "uniform").pvalue > 0.01


def test_an_effect_of_the_strata_is_not_credited_to_the_groups():
    strata = np.repeat([0, 1], 20)
    labels = np.repeat([0, 1, 0, 1], [17, 3, 3, 17])
    apart = distances(np.random.default_rng(4).normal(10 * strata))
    assert grouping_test(apart, labels, np.zeros(40, int), 999, 0).p < 0.01
    assert grouping_test(apart, labels, strata, 999, 0).p > 0.05


def test_the_result_does_not_depend_on_the_threads():
    apart, results = distances(np.random.default_rng(5).normal(size=24)), set()
    for jobs in (1, 3):
        with parallel.using(jobs):
            results.add(grouping_test(apart, LABELS, ONE_STRATUM, 230, 7))
    assert len(results) == 1


def test_the_kernel_for_many_documents_gives_the_same(monkeypatch):
    arguments = distances(np.random.default_rng(0).normal(size=24)), LABELS, ONE_STRATUM, 99, 0
    for_few = grouping_test(*arguments)
    monkeypatch.setattr("muncoda.analytics.permanova._FEW_DOCUMENTS", 0)
    assert grouping_test(*arguments) == pytest.approx(for_few)
