from itertools import combinations

import numpy as np
import pytest
from sklearn.cluster import AgglomerativeClustering, KMeans
from sklearn.metrics import average_precision_score
from sklearn.metrics.pairwise import cosine_similarity

import muncoda
from muncoda.analytics.evaluation import mean_average_precision, normalized_mutual_information, separation
from muncoda.errors import NoAnswerError, NotFoundError, SettingsError
from muncoda.network import multiplex_of
from muncoda.scores.evaluation import average_tree, score_curve
from muncoda.scores.measures import MEASURES
from muncoda.scores.metadata import column_values
from muncoda.scores.vectors import KINDS
from tests.samples import METADATA, TEXTS


@pytest.fixture(scope="module")
def network():
    return muncoda.build_network(muncoda.read(TEXTS, metadata=METADATA.assign(same="x", own=range(12))))


def lees_a_and_b(points, labels):
    groups = [points[labels == label] for label in set(labels)]

    def mean_cosine(rows):
        return np.mean([cosine_similarity([a], [b])[0, 0] for a, b in combinations(rows, 2)])

    return np.mean([mean_cosine(g) for g in groups if len(g) > 1]), mean_cosine([g.mean(axis=0) for g in groups])


def test_a_and_b_are_lees():
    points, labels = np.random.default_rng(0).random((10, 6)) ** 3, np.array([0, 0, 0, 0, 1, 1, 2, 3, 3, 3])
    a, b = lees_a_and_b(points, labels)
    assert separation(points @ points.T, labels) == pytest.approx((a, b, a / b))


def test_similarities_that_no_vectors_could_have_get_no_b():
    similarity = np.where(np.eye(6), 1, -0.6)
    assert separation(similarity, [0, 0, 0, 1, 1, 1]) == pytest.approx((-0.6, np.nan, np.nan), nan_ok=True)


def test_a_b_that_is_only_rounding_gives_no_ratio():
    similarity = np.kron(np.eye(2), np.ones((2, 2))) + 1e-11
    assert separation(similarity, "aabb") == pytest.approx((1, 0, np.nan), abs=1e-9, nan_ok=True)


def test_mean_average_precision_is_scikit_learns_with_ties_and_without_the_unlabelled():
    random = np.random.default_rng(0)
    similarity, labels = random.integers(6, size=(30, 30)) / 5, [*"abc" * 9, "alone", None, None]
    expected = []
    for document in range(27):
        others = [other for other in range(28) if other != document]
        relevant = [labels[other] == labels[document] for other in others]
        expected.append(average_precision_score(relevant, similarity[document, others]))
    assert mean_average_precision(similarity, labels) == pytest.approx(np.mean(expected))


def test_every_measure_has_a_row_and_vectors_have_k_means(network):
    table = network.evaluate("subject").set_index("measure")
    assert table.index.tolist() == list(MEASURES)
    assert set(table.kmeans_nmi.dropna().index) == set(KINDS)
    assert table.loc[["tf", "tfidf", "degree"], ["kmeans_nmi", "linkage_nmi", "map"]].to_numpy(float) == pytest.approx(
        1
    )


@pytest.mark.parametrize("kind", ["tf", "closeness"])
def test_a_row_is_what_lees_steps_give_on_the_vectors(network, kind):
    points, years = network.vectors(kind).matrix.toarray(), np.array(column_values(multiplex_of(network), "year"))
    linked = AgglomerativeClustering(4, metric="cosine", linkage="average").fit_predict(points)
    row = network.evaluate("year", measures=kind).iloc[0]
    assert (row.a, row.b) == pytest.approx(lees_a_and_b(points, years))
    assert row.linkage_nmi == pytest.approx(normalized_mutual_information(years, linked))
    assert row.linkage_a_over_b == pytest.approx(np.divide(*lees_a_and_b(points, linked)))
    curve = score_curve(multiplex_of(network), kind, most=3)
    expected = [KMeans(k, n_init=10, random_state=0).fit(points).score(points) for k in (1, 2, 3)]
    assert (curve.clusters.tolist(), curve.scores) == ([1, 2, 3], pytest.approx(expected))
    assert average_tree(multiplex_of(network), kind).linkage.shape == (11, 4)


def test_without_labels_it_says_how_distinct_the_clusters_are(network):
    table = network.evaluate(measures="tf, ls")
    assert table["map"].isna().all()
    assert (table.silhouette > 0.2).all()
    assert table.kmeans_score.isna().tolist() == [False, True]
    assert any("3 clusters" in note for note in table.attrs["notes"])


def test_duplicates_unlabelled_and_wordless_documents_are_left_out():
    texts = {**TEXTS, "twin": TEXTS["coast1"], "unknown": TEXTS["land1"] + " More soil.", "void": "It is so."}
    labels = {name: name[:-1] for name in TEXTS} | {"twin": "land", "void": "land", "unknown": None}
    table = muncoda.build_network(muncoda.read(texts)).evaluate(labels, measures=["tf"])
    assert (table.documents[0], table["map"][0]) == (12, 1)
    notes = " ".join(table.attrs["notes"])
    assert "duplicates are left out: twin" in notes
    assert "label are left out: unknown" in notes
    assert "no score under tf" in notes


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("second", ["Oak elm.", "Oak ash.", "Sea tide."])
@pytest.mark.parametrize("k", [None, 1])
def test_what_cannot_be_said_of_two_documents_is_null(second, k):
    table = muncoda.build_network(muncoda.read({"a": "Oak elm.", "b": second})).evaluate(k=k)
    assert len(table) == len(MEASURES)
    assert table.silhouette.isna().all()
    assert all(np.isfinite(table[column].dropna().to_numpy(float)).all() for column in table.columns[1:])


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"labels": "subjekt"}, NotFoundError, "Nearest: subject"),
        ({"labels": "same"}, NoAnswerError, "fewer than two"),
        ({"labels": "own"}, NoAnswerError, "No two documents share"),
        ({"labels": 3}, SettingsError, "`labels="),
        ({"k": 13}, NoAnswerError, "12 different documents cannot make 13"),
        ({"k": 0}, SettingsError, "`k="),
        ({"measures": ["tfdif"]}, NotFoundError, "Nearest: tfidf"),
    ],
)
def test_bad_arguments_are_explained(network, arguments, error, message):
    with pytest.raises(error, match=message):
        network.evaluate(**arguments)
