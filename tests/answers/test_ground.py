"""Common ground, gaps, distinctive pairs and summaries."""

import pytest

import muncoda
from muncoda.errors import NoAnswerError
from muncoda.network import multiplex_of
from muncoda.scores.metadata import column_values
from tests.answers.networks import network_of, notes, sample, words_of
from tests.samples import SUBJECTS, TEXTS


def test_common_ground_has_the_pair_in_every_document_that_the_filter_drops():
    table = sample(max_documents=4).common(part="pairs")
    row = table.iloc[words_of(table).index(["climate", "change"])]
    assert (row.documents, row.share, row["count"]) == (12, 1, 12)
    assert (table.share > 0.5).all()


def test_common_ground_among_some_documents():
    table = sample().common(None, among="subject=coast", part="pairs")
    assert "reef" in {*table.word1, *table.word2}
    for words, documents in list(zip(words_of(table), table.documents, strict=True))[::10]:
        assert sample().evidence(*words, among="subject=coast").document.nunique() == documents
    with pytest.raises(NoAnswerError):
        sample().common(among=["subject=coast", "year=2020"], part="pairs")


def test_common_ground_falls_back_on_words():
    assert words_of(network_of({"a": "Reefs shelter fish.", "b": "Storms break reefs."}).common(part="pairs")) == [
        ["reefs"]
    ]


def test_a_short_list_repeats_no_word():
    words = [word for own in words_of(sample().common(6, part="pairs")) for word in own]
    assert len(words) == len(set(words)) >= 6


def with_gap(own="", **settings):
    added = dict.fromkeys(["coast2", "coast3", "coast4"], " Desalination plants need a programme.") | {"coast1": own}
    texts = {name: text + added.get(name, "") for name, text in TEXTS.items()}
    return network_of(texts, {"subject": [name[:-1] for name in texts]}, **settings)


@pytest.mark.parametrize("peers", [{"group": "subject"}, {"group": "cluster"}, {"neighbors": 3}])
def test_a_gap_is_what_the_peers_have_and_no_sentence_of_the_document(peers):
    network = with_gap(top_pairs=5, clusters=3)
    table = network.gaps("coast1", limit=None, words=True, **peers)
    assert {("desalination",), ("desalination", "plants")} <= set(map(tuple, words_of(table)))
    assert all(network.evidence(*words, document="coast1").empty for words in words_of(table))
    assert all(
        quote in TEXTS[name] or "Desal" in quote for name, quote in zip(table.document, table.quote, strict=True)
    )


def test_one_sentence_in_another_spelling_closes_a_gap():
    assert ["programme"] in words_of(with_gap().gaps("coast1", "subject", limit=None, words=True))
    assert ["programme"] not in words_of(
        with_gap(" A program begins.").gaps("coast1", "subject", limit=None, words=True)
    )


def test_a_pair_in_one_sentence_is_no_gap_although_no_window_holds_it():
    network = with_gap(" Desalination takes salt water into large plants.", window=2)
    assert ["desalination", "plants"] not in words_of(network.gaps("coast1", "subject", limit=None, words=True))


def test_other_documents_names_are_no_gap():
    texts = {
        "a": "Chad grows millet. The farms need rain.",
        "b": "Kenya grows tea. The tea of Kenya needs rain. Kenyan farms sell tea.",
    }
    words = {
        word
        for own in words_of(network_of(texts, {"country": ["Chad", "Kenya"]}).gaps("a", limit=None, words=True))
        for word in own
    }
    assert "tea" in words
    assert not words & {"kenya", "kenyan"}


def test_gaps_warn_of_unread_pages_and_of_shortness():
    corpus = muncoda.read(TEXTS | {"coast1": "The reef shelters the island from the storm."})
    corpus.files[0].unread_pages = 3
    network = muncoda.build_network(corpus)
    assert "3 unread pages" in notes(network.gaps("coast1"))
    assert "much shorter" in notes(network.gaps("coast1"))
    assert "Warning" not in notes(network.gaps("land1"))


def test_a_group_of_one_has_no_gaps():
    with pytest.raises(NoAnswerError, match="no group"):
        sample().gaps("coast1", "subject", among="year=2020")


def test_distinctive_pairs_are_counted_from_the_sentences():
    network = sample(top_pairs=5)
    table = network.distinctive("coast1", None, part="pairs")
    assert table.only_here.any() and not table.only_here.all()
    assert ["climate", "change"] not in words_of(table)
    for words, (_, row) in list(zip(words_of(table), table.iterrows(), strict=True))[::8]:
        found = network.evidence(*words).document
        assert (row["count"], row.documents) == ((found == "coast1").sum(), found.nunique())
        assert row.only_here == (found.nunique() == 1)


def test_distinctive_among_other_subjects():
    table = sample().distinctive("coast1", 5, among="subject=land", part="pairs")
    assert len(table) == 5 and table.only_here.all()


def test_a_summary_is_extractive_and_does_not_repeat_itself():
    table = sample().summary("coast1", sentences=3)
    assert len(set(table.text)) == 3
    assert all(text in TEXTS["coast1"] for text in table.text)
    assert 0 < table.covers.sum() <= 1


def test_a_summary_of_the_corpus_covers_each_subject():
    said = " ".join(sample().summary(sentences=6).text)
    assert all(any(word in said for word in words.split()) for words in SUBJECTS.values())


def test_a_summary_keeps_to_its_cluster():
    network = sample(clusters=3)
    assert {
        column_values(multiplex_of(network), "cluster")[multiplex_of(network).document(name)]
        for name in network.summary(cluster=2).document
    } == {2}
    with pytest.raises(NoAnswerError):
        network.summary("coast1", among="subject=land")


def test_a_sentence_is_quoted_before_a_heading_or_a_table_row():
    prose = "Rising seas threaten the coral reefs that shelter our small fishing villages."
    text = f"Coral Reefs\n\nCORAL REEFS | 2020 | 15.3 | 2030 | 17.9 | SEAS | VILLAGES\n\n{prose}"
    network = network_of({"a": text, "b": "Farms need rain."})
    assert network.summary("a", sentences=1).text[0] == prose
    assert network.distinctive("a", 1, part="pairs").quote[0] == prose
