import numpy as np
import pytest

import muncoda
from muncoda.answers.topics import topic_arrays
from muncoda.errors import NoAnswerError, NotFoundError, SettingsError
from muncoda.network import multiplex_of
from muncoda.scores.words import subject_areas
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


def test_depth_is_ls_over_the_rows_of_the_topics_words(network):
    size, words = (
        len(multiplex_of(network).text.vocabulary),
        [multiplex_of(network).lookup.word(word) for word in ("reef", "budget")],
    )
    rows = np.isin(np.arange(size), words)
    whole = floyd(multiplex_of(network).projection.maximum, size)
    expected = [
        ratios(floyd(layer, size), whole, rows[:, None] | rows).mean() for layer in multiplex_of(network).layers.each
    ]
    documents = network.topic("reefs", "budget", part="documents")
    assert documents.set_index("document").depth[network.names].tolist() == pytest.approx(expected, rel=1e-5)
    assert documents.depth.is_monotonic_decreasing


def test_the_closest_words_have_the_largest_similarity_to_any_of_the_topics(small):
    closest = small.topic("oak", "reef", layer="a", limit=None, part="closest")
    found = {row.word: (row.similarity, row.via) for row in closest.itertuples()}
    assert found == {
        "elm": (1, "oak"),
        "ash": (1, "oak"),
        "pine": (0.75, "oak"),
        "fir": (0.75, "oak"),
        "tide": (0.75, "reef"),
    }


def test_companions_are_correlated_over_the_sentences(small):
    first = small.topic("sea", part="companions").iloc[0]
    expected = np.corrcoef([0] * 7 + [1, 0, 1, 0], [0] * 7 + [1, 1, 1, 0])[0, 1]
    assert (first.word, first.correlation) == ("level", pytest.approx(expected))


def test_a_sentence_needs_any_word_but_the_whole_of_a_phrase(small):
    assert small.topic("sea level").sentences.tolist() == [1, 0]
    assert small.topic("sea + level").sentences.tolist() == [2, 0]
    assert small.topic("sea", "level").share.tolist() == [3 / 4, 0]


def test_every_answer_means_the_same_by_a_phrase():
    texts = {
        "debt": "The level of debt rose by the sea. Debt levels hurt sea trade. Sea ports level fees under Article 9.",
        "reef": "Sea levels rise on reefs. Article 6 pays for reefs.",
        "town": "Sea-level rise floods towns. Towns fear the sea level. Articles 6 and 7 pay.",
    }
    network = muncoda.build_network(muncoda.read(texts))
    for typed, counts in [("sea level", {"town": 2, "reef": 1}), ("Article 6", {"town": 1, "reef": 1})]:
        table = network.topic(typed).set_index("document")
        assert table.sentences.to_dict() == counts | {"debt": 0}
        assert table.index[-1] == "debt" and table.depth["debt"] == 0 < table.depth["town"]
        assert network.evidence(typed).document.value_counts().to_dict() == counts
        partners = network.neighbors("reef", topic=typed)
        assert dict(zip(partners.neighbor, partners.sentences, strict=True)) == {"town": counts["town"]}


def test_a_phrase_that_no_document_has_is_said(small):
    table = small.topic("level sea")
    assert table.sentences.tolist() == table.depth.tolist() == [0, 0]
    assert table.attrs["notes"][0] == "No sentence has 'level sea'."


def test_sentences_are_counted_before_the_filter():
    table = muncoda.build_network(muncoda.read(SMALL), top_pairs=1).topic("reef")
    assert table.depth.isna().all()
    assert table.sentences.tolist() == [1, 0]
    assert "kept no pair" in table.attrs["notes"][0]


def test_words_of_named_topics_that_the_corpus_lacks_are_reported(network):
    table = network.topic(topics={"Sea": "reef, kraken", "Space": ["comet"]}, among="subject=coast")
    documents = table
    assert set(documents.document) == {"coast1", "coast2", "coast3", "coast4"}
    assert documents.groupby("topic").depth.count().to_dict() == {"Sea": 4, "Space": 0}
    assert [note.split(":")[0] for note in table.attrs["notes"][:2]] == ["Sea", "Space"]
    assert "kraken" in table.attrs["notes"][0]


def test_the_subject_areas_are_the_topics_by_default(network):
    arrays = topic_arrays(multiplex_of(network))
    assert arrays.names == subject_areas(multiplex_of(network)).names
    coast = subject_areas(multiplex_of(network)).labels[multiplex_of(network).lookup.word("reef")] - 1
    assert set(np.argsort(-arrays.depth[:, coast])[:4]) == set(np.argsort(-arrays.share[:, coast])[:4]) == {0, 1, 2, 3}


def test_bad_topics_are_explained(network):
    with pytest.raises(NotFoundError, match="Nearest: mangrove"):
        network.topic("mangrve")
    with pytest.raises(NoAnswerError, match="no word of any topic"):
        network.topic(topics={"Space": ["comet"]})
    with pytest.raises(SettingsError, match="not both"):
        network.topic("reef", topics={"Sea": ["tide"]})
    with pytest.raises(SettingsError, match="empty"):
        network.topic(" ")


def test_the_strongest_path_need_not_be_the_shortest(small):
    assert small.path("oaks", "ash", "a").to_numpy().tolist() == [[1, "oak", "elm", 1, 1], [2, "elm", "ash", 1, 1]]


@pytest.mark.parametrize("layer", [None, "mean"])
def test_a_path_ends_in_the_word_similarity(network, layer):
    steps = network.path("reef", "turbine", layer)
    logs = floyd(multiplex_of(network).layer(layer), len(multiplex_of(network).text.vocabulary))
    assert steps.similarity.iloc[-1] == pytest.approx(
        np.exp(logs[multiplex_of(network).lookup.word("reef"), multiplex_of(network).lookup.word("turbine")])
    )
    assert steps.similarity.tolist() == pytest.approx(steps.weight.cumprod().tolist())
    assert steps.word1.tolist() == ["reef", *steps.word2[:-1]]


def test_words_without_a_path_are_explained(small):
    apart = small.path("oak", "reef")
    assert apart.empty
    assert "similarity is 0" in apart.attrs["notes"][0]
    with pytest.raises(NoAnswerError, match="'debt' has no pair in the layer a"):
        small.path("oak", "debt", "a")
    with pytest.raises(NoAnswerError, match="one word"):
        small.path("oak", "oaks")
