import numpy as np
import pytest

import muncoda
from muncoda.answers.paths import path
from muncoda.answers.topics import topic, topic_arrays
from muncoda.errors import NoAnswerError, NotFoundError, SettingsError
from tests.analytics.graphs import floyd, ratios
from tests.samples import METADATA, TEXTS

SMALL = {
    "a": "Oak elm. Elm and oak. Elm ash. Ash with elms. Ash pine. Oak pine fir. Reef tide.",
    "b": "Sea level rises. The level of debt. Levels of the seas. Oak fir.",
}


@pytest.fixture(scope="module")
def network():
    return muncoda.build_network(muncoda.read(TEXTS, metadata=METADATA))


@pytest.fixture(scope="module")
def small():
    return muncoda.build_network(muncoda.read(SMALL))


def part(table, name):
    return table[table.part == name]


def test_depth_is_ls_over_the_rows_of_the_topics_words(network):
    size, words = len(network.text.vocabulary), [network.lookup.word(word) for word in ("reef", "budget")]
    rows = np.isin(np.arange(size), words)
    whole = floyd(network.projection.maximum, size)
    expected = [ratios(floyd(layer, size), whole, rows[:, None] | rows).mean() for layer in network.layers.each]
    documents = part(topic(network, "reefs", "budget"), "documents")
    assert documents.set_index("document").depth[network.names].tolist() == pytest.approx(expected, rel=1e-5)
    assert documents.depth.is_monotonic_decreasing


def test_the_closest_words_have_the_largest_similarity_to_any_of_the_topics(small):
    closest = part(topic(small, "oak", "reef", layer="a", limit=None), "closest")
    found = {row.word: (row.similarity, row.via) for row in closest.itertuples()}
    assert found == {
        "elm": (1, "oak"),
        "ash": (1, "oak"),
        "pine": (0.75, "oak"),
        "fir": (0.75, "oak"),
        "tide": (0.75, "reef"),
    }


def test_companions_are_correlated_over_the_sentences(small):
    first = part(topic(small, "sea"), "companions").iloc[0]
    expected = np.corrcoef([0] * 7 + [1, 0, 1, 0], [0] * 7 + [1, 1, 1, 0])[0, 1]
    assert (first.word, first.correlation) == ("level", pytest.approx(expected))


def test_a_sentence_needs_any_word_but_the_whole_of_a_phrase(small):
    assert topic_arrays(small, "sea level").sentences.ravel().tolist() == [0, 2]
    assert topic_arrays(small, "sea", "level").share.ravel().tolist() == [0, 3 / 4]


def test_sentences_are_counted_before_the_filter():
    table = topic(muncoda.build_network(muncoda.read(SMALL), top_pairs=1), "reef")
    assert table.depth.isna().all()
    assert part(table, "documents").sentences.tolist() == [1, 0]
    assert "kept no pair" in table.attrs["notes"][0]


def test_words_of_named_topics_that_the_corpus_lacks_are_reported(network):
    table = topic(network, topics={"Sea": "reef, kraken", "Space": ["comet"]}, among="subject=coast")
    documents = part(table, "documents")
    assert set(documents.document) == {"coast1", "coast2", "coast3", "coast4"}
    assert documents.groupby("topic").depth.count().to_dict() == {"Sea": 4, "Space": 0}
    assert [note.split(":")[0] for note in table.attrs["notes"][:2]] == ["Sea", "Space"]
    assert "kraken" in table.attrs["notes"][0]


def test_the_subject_areas_are_the_topics_by_default(network):
    arrays = topic_arrays(network)
    assert arrays.names == network.word_clusters.names
    coast = network.word_clusters.labels[network.lookup.word("reef")] - 1
    assert set(np.argsort(-arrays.depth[:, coast])[:4]) == set(np.argsort(-arrays.share[:, coast])[:4]) == {0, 1, 2, 3}


def test_bad_topics_are_explained(network):
    with pytest.raises(NotFoundError, match="Nearest: mangrove"):
        topic(network, "mangrve")
    with pytest.raises(NoAnswerError, match="no word of any topic"):
        topic(network, topics={"Space": ["comet"]})
    with pytest.raises(SettingsError, match="not both"):
        topic(network, "reef", topics={"Sea": ["tide"]})
    with pytest.raises(SettingsError, match="empty"):
        topic(network, " ")


def test_the_strongest_path_need_not_be_the_shortest(small):
    assert path(small, "oaks", "ash", "a").to_numpy().tolist() == [[1, "oak", "elm", 1, 1], [2, "elm", "ash", 1, 1]]


@pytest.mark.parametrize("layer", [None, "mean"])
def test_a_path_ends_in_the_word_similarity(network, layer):
    steps = path(network, "reef", "turbine", layer)
    logs = floyd(network.layer(layer), len(network.text.vocabulary))
    assert steps.similarity.iloc[-1] == pytest.approx(
        np.exp(logs[network.lookup.word("reef"), network.lookup.word("turbine")])
    )
    assert steps.similarity.tolist() == pytest.approx(steps.weight.cumprod().tolist())
    assert steps.word1.tolist() == ["reef", *steps.word2[:-1]]


def test_words_without_a_path_are_explained(small):
    apart = path(small, "oak", "reef")
    assert apart.empty
    assert "similarity is 0" in apart.attrs["notes"][0]
    with pytest.raises(NoAnswerError, match="'debt' has no pair in the layer a"):
        path(small, "oak", "debt", "a")
    with pytest.raises(NoAnswerError, match="one word"):
        path(small, "oak", "oaks")
