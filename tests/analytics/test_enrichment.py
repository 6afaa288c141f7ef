import numpy as np
import pytest
from scipy import stats

from muncoda.analytics.enrichment import balanced_weights, chances_by_length, enrichment, false_discovery_rates, trend


def drawn(lengths, pairs=4000, seed=0):
    """Documents by pairs, where nothing but length matters."""
    rng = np.random.default_rng(seed)
    has = rng.random((len(lengths), pairs)) > np.exp(-np.outer(lengths / lengths.mean(), rng.uniform(0.1, 1.5, pairs)))
    return has[:, (has.sum(axis=0) > 0) & (has.sum(axis=0) < len(lengths))].astype(np.int32)


def p_values(has, lengths, members):
    chances = chances_by_length(has.sum(axis=0), lengths)
    return enrichment(chances, members, np.arange(has.shape[1]), has[members].sum(axis=0))[1]


def test_chances_add_up_to_the_documents_that_have_the_pair():
    chances = chances_by_length(np.array([1, 29, 7, 7]), np.geomspace(1, 1e5, 30))
    assert chances.table[chances.level].sum(axis=1) == pytest.approx([1, 29, 7, 7])


def test_with_equal_lengths_it_is_fishers_exact_test():
    lengths, members = np.ones(30), np.arange(30) < 9
    has = drawn(lengths, 60)
    tables = [[[a, 9 - a], [b, 21 - b]] for a, b in zip(has[:9].sum(axis=0), has[9:].sum(axis=0), strict=True)]
    expected = [stats.fisher_exact(table, alternative="greater").pvalue for table in tables]
    assert p_values(has, lengths, members) == pytest.approx(expected)


def test_a_longer_group_is_held_to_the_noncentral_distribution():
    members = np.arange(20) < 8
    chances = chances_by_length(np.array([9]), np.where(members, 3.0, 1.0))
    long, short = chances.table[0, [0, -1]]
    odds = long / (1 - long) / (short / (1 - short))
    ratio, p = enrichment(chances, members, np.array([0]), np.array([7]))
    assert p[0] == pytest.approx(stats.nchypergeom_fisher.sf(6, 20, 8, 9, odds))
    assert ratio[0] == pytest.approx(7.5 * 10.5 / (1.5 * 2.5) / odds)


def test_length_alone_makes_no_pair_distinctive():
    lengths, members = np.geomspace(20, 1, 60), np.arange(60) < 20
    has = drawn(lengths)
    assert (p_values(has, np.ones(60), members) < 0.05).mean() > 0.8
    assert (p_values(has, lengths, members) < 0.05).mean() < 0.05


def test_with_equal_lengths_the_trend_is_cochran_armitage():
    times, has = np.linspace(-1, 1, 40), drawn(np.ones(40), 50)
    z, _ = trend(chances_by_length(has.sum(axis=0), np.ones(40)), has.T @ times, times)
    assert z == pytest.approx([stats.pearsonr(times, column).statistic * 40**0.5 for column in has.T])


def test_documents_that_grow_longer_make_no_trend():
    lengths = np.geomspace(1, 10, 60)
    has = drawn(lengths)
    times = np.linspace(-1, 1, 60)
    _, p = trend(chances_by_length(has.sum(axis=0), lengths), has.T @ times, times)
    assert (p < 0.05).mean() < 0.05


def test_false_discovery_rates_are_scipys():
    p = np.round(np.random.default_rng(0).random(200) ** 4, 3)
    expected = stats.false_discovery_control(np.append(p, np.ones(50)))[:200]
    assert false_discovery_rates(p, np.ones(200), 250) == pytest.approx(expected)


@pytest.mark.parametrize("favoured", [0, 3, 60, 100])
def test_weights_have_the_mean_one(favoured):
    assert balanced_weights(np.arange(100) < favoured).mean() == pytest.approx(1)
