import numpy as np
import pytest
from scipy.cluster.hierarchy import fcluster
from sklearn.metrics import adjusted_rand_score

from muncoda.analytics.document_tree import cut, document_tree, natural_count
from muncoda.analytics.recurrence import recurring_neighbors, recurring_nodes
from muncoda.errors import NoAnswerError, SettingsError


def blocks(*sizes, noise=0.05):
    groups = np.repeat(np.arange(len(sizes)), sizes)
    jitter = np.random.default_rng(0).uniform(0, noise, (len(groups), len(groups)))
    similarity = 0.2 + 0.5 * (groups[:, None] == groups) + jitter + jitter.T
    np.fill_diagonal(similarity, 1)
    return similarity


def test_complete_linkage_heights_are_input_distances():
    similarity = np.array([[1, 0.9, 0.3], [0.9, 1, 0.5], [0.3, 0.5, 1]])
    np.testing.assert_allclose(document_tree(similarity, "complete").linkage[:, 2], [0.1, 0.7])


def test_a_cut_equals_scipys_and_numbers_the_largest_first():
    tree = document_tree(blocks(3, 8, 5), "average")
    assert cut(tree, 3, 16).tolist() == [3] * 3 + [1] * 8 + [2] * 5
    for k in range(1, 16):
        assert adjusted_rand_score(cut(tree, k, 16), fcluster(tree.linkage, k, "maxclust")) == 1


def test_there_are_exactly_k_clusters_although_heights_tie():
    tree = document_tree(blocks(4, 4, noise=0), "complete")
    for k in range(1, 9):
        assert set(cut(tree, k, 8)) == set(range(1, k + 1))
    with pytest.raises(NoAnswerError, match="9 clusters are more than the 8 documents"):
        cut(tree, 9, 8)
    with pytest.raises(SettingsError, match="1 or more"):
        cut(tree, 0, 8)


def test_documents_without_a_score_are_left_out():
    similarity = blocks(3, 3)
    similarity[1] = similarity[:, 1] = np.nan
    assert cut(document_tree(similarity, "average"), 2, 6).tolist() == [2, 0, 2, 1, 1, 1]


@pytest.mark.parametrize("sizes", [(1, 1), (2, 1), (2, 2), (3, 8, 5), (30, 4), (2,) * 6, (6,) * 12])
@pytest.mark.parametrize("shift", [0, 0.6])
def test_the_number_of_clusters_is_that_of_the_groups(sizes, shift):
    similarity = blocks(*sizes) * (1 + shift) - shift
    assert natural_count(document_tree(similarity, "average"), similarity) == len(sizes)


@pytest.mark.parametrize(("similarity", "count"), [(np.ones((2, 2)), 1), (np.ones((7, 7)), 1), (np.eye(3), 3)])
def test_duplicates_stay_together_and_strangers_apart(similarity, count):
    assert natural_count(document_tree(similarity, "average"), similarity) == count


def test_a_large_group_recurs_without_one_member_and_a_small_one_does_not():
    tree, other = (document_tree(blocks(*sizes), "average") for sizes in ((10, 10, 2), (9, 12, 1)))
    assert recurring_nodes(tree, tree, 3)[22:].all()
    recurring = recurring_nodes(tree, other, 3)
    assert recurring[22:][tree.linkage[:, 3] == 10].all()
    assert not recurring[22:][(tree.linkage[:, :2] == [20, 21]).all(axis=1)].item()
    assert np.flatnonzero(recurring[:22]).tolist() == [21]


def test_a_neighbour_recurs_when_it_is_the_nearest_again():
    similarity = np.array([[1, 0.9, 0.3], [0.9, 1, 0.5], [0.3, 0.5, 1]])
    other = np.array([[1, 0.6, 0.1], [0.6, 1, 0.7], [0.1, 0.7, 1]])
    assert recurring_neighbors(similarity, other).tolist() == [True, False, True]
    assert not recurring_neighbors(similarity, np.full((3, 3), np.nan)).any()
