import subprocess
import sys

import numpy as np
import pytest
from scipy.cluster.hierarchy import cophenet, linkage
from scipy.spatial.distance import pdist, squareform

import muncoda
from muncoda.errors import SettingsError
from muncoda.network import multiplex_of
from muncoda.runtime import parallel
from muncoda.scores.words import (
    multiplex_pagerank,
    participation,
    subject_areas,
    word_communities,
    word_positions,
    word_tree,
)
from tests.analytics.graphs import floyd
from tests.samples import SUBJECTS, TEXTS
from tests.shared import CORPORA, needs_shared


def network_of(texts, **settings):
    return muncoda.build_network(muncoda.read(texts), **settings)


@pytest.fixture(scope="module")
def network():
    return network_of(TEXTS)


def areas_of(network, words):
    return {
        int(subject_areas(multiplex_of(network)).labels[multiplex_of(network).lookup.word(word)])
        for word in words.split()
    }


def distances_of(network, layer, words):
    return (
        1
        - np.exp(floyd(multiplex_of(network).layer(layer), len(multiplex_of(network).text.vocabulary)))[
            np.ix_(words, words)
        ]
    )


@pytest.mark.parametrize(("layer", "limit"), [(None, 20), ("mean", None), ("land1", 10)])
def test_the_word_tree_is_average_linkage_on_paths_through_the_whole_layer(network, layer, limit):
    words, merges = word_tree(multiplex_of(network), layer, limit)
    assert len(words) == (limit or len(multiplex_of(network).layer(layer).words))
    expected = linkage(squareform(distances_of(network, layer, words).astype(np.float32), checks=False), "average")
    assert cophenet(merges).mean() == pytest.approx(cophenet(expected).mean(), rel=1e-5)
    assert merges[0, 2] == pytest.approx(expected[0, 2], abs=1e-6)


def test_the_word_map_is_classical_mds_of_the_strongest_words(network):
    words, places = word_positions(multiplex_of(network), "mean", 30)
    strength = network.centralities("mean", ["strength"]).strength
    assert {multiplex_of(network).text.vocabulary.stems[word] for word in words} == set(strength.nlargest(30).index)
    centring = np.eye(30) - 1 / 30
    values, axes = np.linalg.eigh(-centring @ distances_of(network, "mean", words) ** 2 @ centring / 2)
    assert pdist(places) == pytest.approx(pdist(axes[:, -2:] * values[-2:] ** 0.5), abs=1e-4)
    assert network.word_map("mean", 30)[["x", "y"]].to_numpy() == pytest.approx(places)
    with pytest.raises(SettingsError, match="2 or more"):
        network.word_map(limit=1)


def test_each_subject_is_one_area_named_by_its_words(network):
    found = [areas_of(network, words) for words in SUBJECTS.values()]
    assert [len(own) for own in found] == [1, 1, 1]
    assert len(set.union(*found)) == 3
    for (area,), words in zip(found, SUBJECTS.values(), strict=True):
        assert len(set(subject_areas(multiplex_of(network)).names[area - 1].split(", ")) & set(words.split())) >= 2


def test_the_table_of_subjects(network):
    whole, own = network.subjects(), network.subjects("energy1", limit=3)
    assert whole.word_count.sum() == len(multiplex_of(network).projection.maximum.words)
    assert whole.share.sum() == pytest.approx(1)
    assert {own.area_number[0]} == areas_of(network, "solar")
    assert whole.set_index("area").top_documents[own.area[0]].count("energy") == 3


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "texts",
    [("Oak elm.", "Oak elm."), ("Oak elm.", "Sea tide. Fir."), ("Oak elm ash. Oak pine.", "Ash oak reef.", "It is.")],
)
def test_every_word_of_a_tiny_projection_has_its_scores_and_no_other_word_has(texts):
    network = network_of(dict(zip("abc", texts, strict=False)))
    inside = np.isin(
        np.arange(len(multiplex_of(network).text.vocabulary)), multiplex_of(network).projection.maximum.words
    )
    labels, names = subject_areas(multiplex_of(network))
    for scored in (
        labels > 0,
        word_communities(multiplex_of(network)) > 0,
        participation(multiplex_of(network)) >= 0,
        multiplex_pagerank(multiplex_of(network)) > 0,
    ):
        assert (scored == inside).all()
    assert len(names) == labels.max() == len(network.subjects())
    assert np.nansum(multiplex_pagerank(multiplex_of(network))) == pytest.approx(1)
    assert np.isfinite(word_positions(multiplex_of(network), "a")[1]).all()


@pytest.mark.slow
def test_stored_word_scores_do_not_import_scikit_learn():
    script = (
        "import sys, muncoda; n = muncoda.build_network(muncoda.read({'a': 'Oak elm.', 'b': 'Oak ash.'}));"
        "n.words(); sys.exit('sklearn' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


@pytest.mark.slow
@needs_shared
@pytest.mark.parametrize(
    ("corpus", "groups"),
    [
        (
            "sotu40",
            ["budget deficit", "schools teachers", "health insurance", "energy oil", "crime police", "iraq qaida"],
        ),
        ("bbcsport", ["wicket innings", "olympic marathon", "chelsea arsenal", "rugby flanker", "wimbledon seed"]),
    ],
)
def test_real_subjects_come_apart_and_repeat(corpus, groups):
    network = network_of(CORPORA / corpus)
    found = [areas_of(network, words) for words in groups]
    assert [len(own) for own in found] == [1] * len(groups)
    assert len(set.union(*found)) == len(groups)
    sizes = np.bincount(subject_areas(multiplex_of(network)).labels)[1:]
    assert 5 <= len(sizes) <= 20
    assert sizes.max() < sizes.sum() / 3
    with parallel.using(jobs=1):
        again = subject_areas(multiplex_of(network_of(CORPORA / corpus)))
    assert (again.labels == subject_areas(multiplex_of(network)).labels).all()
