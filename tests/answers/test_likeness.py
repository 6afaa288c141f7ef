import numpy as np
import pytest

from muncoda.answers.compare import REST, compare
from muncoda.answers.neighbors import neighbors
from muncoda.data.tables import ALIKE
from muncoda.errors import NoAnswerError, SettingsError
from tests.answers.networks import network_of, notes, part, sample
from tests.samples import SUBJECTS, TEXTS


@pytest.mark.parametrize("limit", [1, 3, None])
@pytest.mark.parametrize("other", ["coast2", "land1"])
def test_shares_sum_to_the_direct_likeness(other, limit):
    network = sample()
    table = compare(network, "coast1", other, limit)
    direct = sum((half @ half.T)[0, network.document(other)] for half in network.likeness)
    scores = part(table, "scores").set_index("measure").value
    assert scores["direct likeness"] == pytest.approx(direct, rel=1e-5)
    assert table.share.sum() == pytest.approx(scores["direct likeness"], rel=1e-12)
    assert scores["ls"] == network.similarity_matrix("ls")[0, network.document(other)]
    assert part(table, "themes").theme.iloc[-1] == REST


def test_each_theme_has_a_quote_from_each_side():
    themes = part(compare(sample(), "coast1", "coast2"), "themes").iloc[:-1]
    assert len(themes)
    for theme in themes.itertuples():
        assert theme.first_quote in TEXTS["coast1"]
        assert theme.second_quote in TEXTS["coast2"]


def test_what_is_peculiar_is_absent_from_the_other_whatever_the_filter():
    table = part(compare(sample(top_pairs=5), "coast1", "energy1", None), "peculiar")
    own = set(table[table.document == "coast1"].terms)
    assert {"reef", "mangrove"} <= own
    assert not own & {"climate", "finance", "climate + change"}


def test_text_shared_word_for_word_is_counted():
    copied = "The harbour authority will raise every sea wall before the next storm season."
    table = compare(network_of({"a": f"{copied} Reefs shelter fish.", "b": f"Farms need rain. {copied}"}), "a", "b")
    assert part(table, "scores").set_index("measure").value["sentences shared word for word"] == 1
    assert list(part(table, "word for word").second_quote) == [copied]


def test_a_document_is_not_compared_with_itself():
    with pytest.raises(SettingsError, match="different"):
        compare(sample(), "coast1", "COAST1")


@pytest.mark.parametrize("measure", [None, "ls"])
def test_neighbours_follow_the_measure_and_have_reasons(measure):
    table = neighbors(sample(), "coast1", None, measure)
    assert list(table.similarity) == sorted(sample().similarity_matrix(measure)[0, 1:], reverse=True)
    assert set(table.neighbor[:3]) == {"coast2", "coast3", "coast4"}
    assert table.reasons[0].replace(",", " ").split()[0] in SUBJECTS["coast"]
    assert ALIKE in table.attrs["notes"]


def test_among_narrows_the_neighbours_but_not_the_document():
    assert set(neighbors(sample(), "coast1", among="subject=land").neighbor) == {f"land{n}" for n in range(1, 5)}
    with pytest.raises(NoAnswerError):
        neighbors(sample(), "coast1", among=["subject=coast", "year=2020"])


def test_the_support_is_that_of_the_nearest_alone():
    network = sample(bootstrap=5)
    support = neighbors(network, "coast1").support
    assert support[0] == network.support.neighbor[0]
    assert np.isnan(support[1:]).all()
    assert "support" not in neighbors(network, "coast1", among="subject=land")


def test_a_topic_ranks_by_the_sentences_on_it():
    extra = {
        "coast1": " Schools teach swimming to children.",
        "coast2": " Schools buy buses.",
        "land1": " Our schools teach children swimming early.",
    }
    network = network_of({name: text + extra.get(name, "") for name, text in TEXTS.items()})
    table = neighbors(network, "coast1", topic="school")
    assert list(table.neighbor) == ["land1", "coast2"]
    assert "swimming" in table.reasons[0]
    assert "no such sentence: coast3" in notes(table)
    with pytest.raises(NoAnswerError, match="no sentence"):
        neighbors(network, "coast3", topic=["school"])
