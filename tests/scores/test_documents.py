import numpy as np
import pytest
from scipy.cluster.hierarchy import linkage
from scipy.spatial.distance import squareform

import muncoda
from muncoda.errors import NoAnswerError, NotFoundError
from muncoda.network import multiplex_of
from muncoda.scores.documents import cluster_labels, map_positions, similarity_matrix, similarity_tree
from muncoda.scores.layers import layer_scores
from muncoda.scores.measures import MEASURES
from muncoda.scores.metadata import column_values, documents_among
from muncoda.scores.multiplex import Multiplex
from muncoda.scores.vectors import KINDS
from tests.samples import SUBJECTS, TEXTS


def build(texts=TEXTS, **settings):
    return muncoda.build_network(muncoda.read(texts), **settings)


@pytest.fixture(scope="module")
def network():
    return build({**TEXTS, "land5": TEXTS["land1"], "word": "Forest."})


@pytest.mark.parametrize("measure", MEASURES)
def test_every_measure_gives_a_tree_clusters_and_a_map(network, measure):
    similarity, points = (
        similarity_matrix(multiplex_of(network), measure),
        map_positions(multiplex_of(network), measure)[0],
    )
    np.testing.assert_array_equal(similarity, similarity.T)
    np.testing.assert_allclose([*similarity.diagonal()[:13], similarity[8, 12]], 1, atol=1e-6)
    assert np.isfinite(points[:13]).all() and (points[8] == points[12]).all()
    assert set(cluster_labels(multiplex_of(network), 3, measure)[:13]) == {1, 2, 3}


def test_each_of_lees_vectors_is_a_measure():
    assert set(KINDS) <= set(MEASURES)


def test_an_unknown_measure_gets_the_nearest(network):
    with pytest.raises(NotFoundError, match="Nearest: kendall"):
        similarity_tree(multiplex_of(network), "kendal")


@pytest.mark.parametrize("measure", ["network", "ls"])
def test_clusters_are_the_subjects_and_a_document_with_no_pair_is_left_out(network, measure):
    assert cluster_labels(multiplex_of(network), measure=measure).tolist() == [2] * 4 + [3] * 4 + [1] * 5 + [0]
    assert (
        np.isnan(similarity_matrix(multiplex_of(network), measure)[13]).all()
        and np.isnan(map_positions(multiplex_of(network), measure)[0][13]).all()
    )
    with pytest.raises(NoAnswerError, match="14 clusters"):
        cluster_labels(multiplex_of(network), 14, measure)


def test_the_papers_tree_is_complete_linkage(network):
    distances = squareform(1 - layer_scores(multiplex_of(network))[0][:13, :13], checks=False)
    np.testing.assert_allclose(
        similarity_tree(multiplex_of(network), "ls").linkage, linkage(distances, "complete"), atol=1e-6
    )


def test_clusters_serve_as_a_column(network):
    assert column_values(multiplex_of(network), "Cluster") == [2] * 4 + [3] * 4 + [1] * 5 + [None]
    assert np.flatnonzero(documents_among(multiplex_of(network), "cluster=3")).tolist() == [4, 5, 6, 7]
    assert set(build(clusters=2).documents().cluster) == {1, 2}


@pytest.mark.parametrize("others", range(9))
def test_more_overlap_scores_higher_in_small_corpora(others):
    sentences = [f"The {word} meets the {word}x and the {word}y." for word in SUBJECTS["coast"].split()]
    texts = {f"a{kept}": " ".join(sentences[:kept]) + f" Alone{kept} stands apart{kept}." for kept in (3, 7, 11)}
    texts |= {"a": " ".join(sentences), **{name: TEXTS[name] for name in list(TEXTS)[4 : 4 + others]}}
    network = build(texts)
    scores = similarity_matrix(multiplex_of(network))[
        0, [multiplex_of(network).document(name) for name in ("a3", "a7", "a11", "a")]
    ]
    assert scores[0] > 0 and (np.diff(scores) > 0).all()


def test_what_both_of_two_documents_say_counts():
    shared = build({"a": "Rivers flood towns. Cats purr.", "b": "Rivers flood towns. Dogs bark."})
    assert 0 < shared.similarity().iloc[0, 1] < 1
    assert shared.documents().cluster.tolist() == [1, 2]


def test_word_pairs_tell_apart_documents_with_the_same_words():
    crossed = build({"a": "Cats purr. Dogs bark.", "b": "Cats bark. Dogs purr."})
    assert crossed.similarity().iloc[0, 1] == 0.5


@pytest.mark.parametrize("copies", [2, 3, 8])
def test_a_corpus_of_duplicates_is_one_cluster_on_one_point(copies):
    network = build({f"copy{n}": TEXTS["land1"] for n in range(copies)})
    assert (similarity_matrix(multiplex_of(network)) == 1).all() and (cluster_labels(multiplex_of(network)) == 1).all()
    assert not map_positions(multiplex_of(network))[0].any() and map_positions(multiplex_of(network))[1] == 0


def test_with_titles_as_the_context_the_body_does_not_count(tmp_path):
    for name, body in (("a", TEXTS["land1"]), ("b", TEXTS["coast1"])):
        (tmp_path / f"{name}.md").write_text(f"# Annual climate report\n\n{body}")
    assert build(tmp_path, context="title").similarity().iloc[0, 1] == 1


def test_stored_results_are_not_computed_again(network):
    whole = multiplex_of(network)
    stored = Multiplex(whole.settings, whole.text, None, whole.cautions, whole.usable)
    layer_scores.remember(layer_scores(whole), stored)
    assert similarity_matrix(stored, "ls") is layer_scores(whole).ls
