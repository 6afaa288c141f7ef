import numpy as np
import pytest
from scipy.spatial.distance import pdist, squareform
from sklearn.isotonic import IsotonicRegression
from sklearn.manifold import smacof
from threadpoolctl import threadpool_limits

from muncoda.analytics.document_map import classical_positions, document_map


def similarity_of(points):
    return np.exp(-squareform(pdist(points)) / 3)


def cloud(size, dimensions):
    return np.random.default_rng(size).normal(size=(size, dimensions))


def kruskal(points, similarity):
    shown = pdist(points)
    fitted = IsotonicRegression().fit_transform(squareform(1 - similarity, checks=False), shown)
    return np.sqrt(((shown - fitted) ** 2).sum() / (shown**2).sum())


def test_classical_scaling_restores_a_plane():
    distances = pdist(cloud(20, 2))
    np.testing.assert_allclose(pdist(classical_positions(squareform(distances))), distances)


def test_a_plane_is_found_from_the_order_of_its_distances():
    points, stress = document_map(similarity_of(cloud(40, 2)))
    assert stress < 0.01
    assert np.corrcoef(pdist(points), pdist(cloud(40, 2)))[0, 1] > 0.999


@pytest.mark.parametrize("size", [12, 60, 230])
def test_the_stress_is_kruskals_and_as_low_as_scikit_learns(size):
    similarity = similarity_of(cloud(size, 6))
    points, stress = document_map(similarity)
    start = classical_positions(1 - similarity)
    peer = smacof(1 - similarity, metric=False, init=start, n_init=1, eps=1e-6)[0]
    assert stress == pytest.approx(kruskal(points, similarity))
    assert stress <= kruskal(peer, similarity) * 1.01 < kruskal(start, similarity)


def test_duplicates_share_a_point_and_a_document_without_a_score_has_none():
    similarity = similarity_of(cloud(9, 4)[[0, *range(9)]])
    similarity[5] = similarity[:, 5] = np.nan
    points, _ = document_map(similarity)
    assert (points[0] == points[1]).all()
    assert np.flatnonzero(np.isnan(points).any(axis=1)).tolist() == [5]


def test_groups_that_are_well_parted_do_not_shrink_to_points():
    points, _ = document_map(similarity_of(cloud(24, 6) / 4 + 4 * (np.arange(24) % 2)[:, None]))
    assert pdist(points[::2]).mean() > 0.1 * pdist(points).max()


@pytest.mark.parametrize("similarity", [np.eye(2), np.eye(3), np.eye(8), np.eye(40), np.ones((4, 4)), np.ones((1, 1))])
def test_the_plainest_inputs_give_finite_points(similarity):
    points, stress = document_map(similarity)
    assert np.isfinite(points).all() and 0 <= stress < 0.5
    assert len(np.unique(points.round(6), axis=0)) == len(np.unique(similarity, axis=0))


def test_neither_order_nor_threads_change_the_map():
    similarity, order = similarity_of(cloud(150, 5)), np.random.default_rng(0).permutation(150)
    points = document_map(similarity)[0]
    np.testing.assert_allclose(document_map(similarity[np.ix_(order, order)])[0], points[order], atol=1e-6)
    with threadpool_limits(1):
        np.testing.assert_array_equal(document_map(similarity)[0], points)
