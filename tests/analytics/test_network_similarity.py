import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse
from sklearn.metrics.pairwise import cosine_similarity
from threadpoolctl import threadpool_limits

from muncoda.analytics.cosine import cosines
from muncoda.analytics.network_similarity import diffused, likeness, network_similarity


def counts(documents, seed, columns=60):
    return np.random.default_rng(seed).poisson(0.4, (2, documents, columns))


def similarity(both):
    return network_similarity(*map(sparse.csr_array, both))


def direct_by_definition(both):
    weights = [np.sqrt(f) * np.log((len(f) + 1) / np.maximum((f > 0).sum(axis=0), 1)) for f in both]
    return (cosine_similarity(weights[0]) + cosine_similarity(weights[1])) / 2


def test_cosines_equal_scikit_learns_and_are_null_for_an_empty_row():
    vectors = counts(9, 0)[0]
    vectors[4] = 0
    expected = cosine_similarity(vectors)
    expected[4] = expected[:, 4] = np.nan
    np.testing.assert_allclose(cosines(sparse.csr_array(vectors)), expected, atol=1e-12)


@pytest.mark.parametrize("size", [6, 14, 40])
def test_it_equals_the_published_formula(size):
    both = counts(size, size)
    direct = direct_by_definition(both)
    others = [[b for b in range(size) if b != a] for a in range(size)]
    totals = np.array([direct[a, others[a]].sum() for a in range(size)])
    mean, k = totals.sum() / (size * (size - 1)), round(size**0.5)
    links = np.zeros((size, size))
    for a in range(size):
        near = {b: direct[a, b] - max(0, (totals[a] + totals[b] - mean * size) / (size - 2)) for b in others[a]}
        ranked = sorted(near, key=near.get, reverse=True)
        links[a, ranked[:k]] = [near[b] - near[ranked[k]] for b in ranked[:k]]
        links[a] /= links[a].sum()
    links = links + links.T
    rows = np.linalg.inv(np.eye(size) - 0.95 * links / np.sqrt(np.outer(links.sum(axis=0), links.sum(axis=0))))
    spread = (1 + cosine_similarity(rows - rows.mean(axis=0))) / 2 * np.minimum(1, direct / (mean / 10))
    share = max(0.2, 5 / size)
    np.testing.assert_allclose(similarity(both), share * direct + (1 - share) * np.maximum(spread, direct), atol=1e-8)


@pytest.mark.parametrize("size", [2, 3, 5])
def test_few_documents_get_their_direct_likeness(size):
    np.testing.assert_allclose(similarity(counts(size, 1)), direct_by_definition(counts(size, 1)), atol=1e-8)


def test_likeness_splits_the_direct_part_exactly():
    word_counts, pair_counts = map(sparse.csr_array, counts(12, 2))
    words, pairs = likeness(word_counts, pair_counts, (pair_counts > 0).sum(axis=0), range(12))
    np.testing.assert_allclose((words @ words.T + pairs @ pairs.T).toarray(), direct_by_definition(counts(12, 2)))


@settings(derandomize=True, deadline=None, max_examples=150)
@given(size=st.integers(2, 30), columns=st.integers(1, 12), seed=st.integers(0, 10**6))
def test_it_is_a_similarity_in_any_order_however_many_ties_there_are(size, columns, seed):
    both = counts(size, seed, columns).clip(max=1)
    both[0] |= both[1]
    both[:, -1] = both[:, 0]
    found, usable = similarity(both), both[1].any(axis=1)
    np.testing.assert_array_equal(np.isnan(found), ~np.outer(usable, usable))
    np.testing.assert_array_equal(found, found.T)
    assert (found.diagonal()[usable] == 1).all() and not (found < 0).any() and not (found > 1).any()
    assert found[0, -1] == 1 or not usable[0]
    order = np.random.default_rng(seed).permutation(size)
    np.testing.assert_allclose(similarity(both[:, order]), found[np.ix_(order, order)], atol=1e-7)


def test_a_document_with_no_pair_changes_nothing():
    both = counts(12, 3)
    both[1, 0] = 0
    np.testing.assert_array_equal(similarity(both)[1:, 1:], similarity(both[:, 1:]))


def test_documents_that_share_nothing_score_nothing():
    direct = np.eye(22)
    direct[:20, :20] = direct_by_definition(counts(20, 4))
    direct[20, 21] = direct[21, 20] = 1e-4
    found = diffused(direct)
    assert (found[:20, 20:] == 0).all() and found[20, 21] < 0.01
    np.testing.assert_array_equal(diffused(np.eye(9)), np.eye(9))


def test_drafts_of_one_text_all_score_high():
    assert similarity(20 * counts(1, 7) + counts(30, 8) * (counts(1, 7) > 0)).min() > 0.99


def test_small_tight_groups_stay_apart_inside_large_ones():
    groups, regions = np.arange(240) // 3, np.arange(240) // 60
    noise = np.random.default_rng(5).uniform(0, 0.01, (240, 240))
    direct = 0.1 + 0.03 * (regions[:, None] == regions) + 0.1 * (groups[:, None] == groups) + noise + noise.T
    np.fill_diagonal(direct, 1)
    assert (groups[np.argsort(-diffused(direct), axis=1)[:, :3]] == groups[:, None]).all()


def test_threads_change_nothing():
    with threadpool_limits(1):
        alone = similarity(counts(300, 6))
    np.testing.assert_array_equal(similarity(counts(300, 6)), alone)
