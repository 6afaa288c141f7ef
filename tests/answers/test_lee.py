"""The worked examples of Lee (2019), "Document vectorization method using network information of words", PLOS ONE."""

import numpy as np
import pytest

import muncoda
from muncoda.analytics.evaluation import normalized_mutual_information
from muncoda.errors import NotFoundError, SettingsError
from muncoda.network import multiplex_of

FOUR = {
    "Doc1": "banana apple apple eggplant",
    "Doc2": "orange carrot banana eggplant",
    "Doc3": "apple carrot banana banana",
    "Doc4": "orange banana grape",
}
TABLE_1 = [[2, 1, 0, 1, 0, 0], [0, 1, 1, 1, 0, 1], [1, 2, 1, 0, 0, 0], [0, 1, 0, 0, 1, 1]]

# As in the paper, with a capital at the start of each sentence.
DOC_A = (
    "Banana apple carrot. Banana grape apple watermelon orange. Grape eggplant spinach orange. "
    "Banana eggplant apple. Cherry melon pear eggplant."
)
WORDS_A = "apple banana carrot cherry eggplant grape melon orange pear spinach watermelon"
TABLE_2 = {
    "degree": [0.60, 0.60, 0.20, 0.30, 0.80, 0.60, 0.30, 0.60, 0.30, 0.30, 0.40],
    "betweenness": [0.11, 0.11, 0.00, 0.00, 0.49, 0.06, 0.00, 0.06, 0.00, 0.00, 0.00],
    "closeness": [0.71, 0.71, 0.45, 0.53, 0.83, 0.71, 0.53, 0.71, 0.53, 0.56, 0.53],
    "eigenvector": [0.39, 0.39, 0.15, 0.13, 0.41, 0.40, 0.13, 0.40, 0.13, 0.23, 0.30],
}
TABLE_3 = {
    "apple + banana": 3,
    "apple + eggplant": 1,
    "apple + grape": 1,
    "apple + orange": 1,
    "banana + eggplant": 1,
    "banana + grape": 1,
    "banana + orange": 1,
    "eggplant + grape": 1,
    "eggplant + orange": 1,
    "grape + orange": 2,
}
CORRECT = "00011122223333"
TABLE_4 = [(CORRECT, 1.0), ("00021300001111", 0.70), ("00011322220000", 0.82), ("10011123221111", 0.66)]


def network_of(texts, **settings):
    return muncoda.build_network(muncoda.read(texts), **settings)


@pytest.fixture(scope="module")
def doc_a():
    """DocA has all the corpus's words, so its centralities are not rescaled."""
    return network_of({"DocA": DOC_A, "other": "Apple pear."})


def test_table_1():
    table = network_of(FOUR).vectors("tf").to_frame()
    assert table.index.tolist() == list(FOUR)
    assert table.columns.tolist() == ["apple", "banana", "carrot", "eggplant", "grape", "orange"]
    assert table.to_numpy().tolist() == TABLE_1
    assert table["grape"].sparse.fill_value == 0


def test_tfidf_is_table_1_times_idf():
    expected = np.array(TABLE_1) * np.log10(4 / np.array([2, 4, 2, 2, 1, 2]))
    assert network_of(FOUR).vectors().matrix.toarray() == pytest.approx(expected)


@pytest.mark.parametrize("kind", TABLE_2)
def test_table_2(doc_a, kind):
    assert multiplex_of(doc_a).text.vocabulary.words == WORDS_A.split()
    assert doc_a.vectors(kind).to_frame().loc["DocA"].to_numpy().round(2).tolist() == TABLE_2[kind]


def test_table_3(doc_a):
    table = doc_a.vector_table("tie-weight", "apples, banana, eggplant, grape, orange", document="DocA")
    assert dict(zip(table.feature, table.value * 11, strict=True)) == pytest.approx(TABLE_3)


@pytest.mark.parametrize(("found", "nmi"), TABLE_4)
def test_table_4(found, nmi):
    assert round(normalized_mutual_information(CORRECT, found), 2) == nmi


def test_centralities_are_scaled_by_the_corpus_words_over_the_documents(doc_a):
    assert doc_a.vectors("degree").to_frame().loc["other", "pear"] == pytest.approx(11 / 2)
    assert doc_a.vectors("eigenvector").to_frame().loc["other", "pear"] == pytest.approx(0.5**0.5)


def test_vectors_do_not_depend_on_the_filter(doc_a):
    filtered = network_of({"DocA": DOC_A, "other": "Apple pear."}, top_pairs=1)
    assert (filtered.vectors("closeness").matrix != doc_a.vectors("closeness").matrix).nnz == 0


def test_tie_weights_are_among_the_most_frequent_tenth():
    rare = " ".join(f"Rare{n} filler{n}." for n in "bcfghjklmnpqt")
    network = network_of({"a": "Oak elm ash. Oak elm. Ash oak elm pine. " + rare, "b": "Oak ash."})
    assert len(multiplex_of(network).text.vocabulary) == 30
    assert network.vectors("Tie_weight").features.tolist() == ["ash + elm", "ash + oak", "elm + oak"]


def test_the_long_table_gives_each_documents_largest_entries_in_real_spellings():
    table = network_of(FOUR).vector_table("tf", limit=1)
    assert table.to_numpy().tolist()[::2] == [["Doc1", "apple", 2], ["Doc3", "banana", 2]]
    assert len(table) == 4


def test_a_vector_of_zeros_is_named():
    table = network_of(FOUR).vector_table("tf", ["grapes"])
    assert table.document.tolist() == ["Doc4"]
    assert "Doc1, Doc2, Doc3" in table.attrs["notes"][0]


def test_bad_arguments_are_explained(doc_a):
    with pytest.raises(NotFoundError, match="Nearest: betweenness"):
        doc_a.vectors("betweeness")
    with pytest.raises(NotFoundError, match="Nearest: banana"):
        doc_a.vectors("tf", ["bananna"])
    with pytest.raises(SettingsError, match="at least two"):
        doc_a.vectors("tie-weight", ["apple"])
