import pytest

from muncoda.answers.compare import REST
from muncoda.data.tables import ALIKE
from muncoda.errors import NoAnswerError, SettingsError
from muncoda.network import multiplex_of
from muncoda.scores.bootstrap import bootstrap_support
from muncoda.scores.documents import similarity_matrix
from muncoda.scores.likeness import direct_likeness
from tests.answers.networks import network_of, notes, sample
from tests.samples import SUBJECTS, TEXTS


@pytest.mark.parametrize("limit", [1, 3, None])
@pytest.mark.parametrize("other", ["coast2", "land1"])
def test_shares_sum_to_the_direct_likeness(other, limit, part="areas"):
    network = sample()
    table = network.compare("coast1", other, limit, part="areas")
    direct = sum(
        (half @ half.T)[0, multiplex_of(network).document(other)] for half in direct_likeness(multiplex_of(network))
    )
    scores = network.compare("coast1", other, part="scores").set_index("measure").value
    assert scores["direct likeness"] == pytest.approx(direct, rel=1e-5)
    assert table.share.sum() == pytest.approx(scores["direct likeness"], rel=1e-12)
    assert scores["ls"] == similarity_matrix(multiplex_of(network), "ls")[0, multiplex_of(network).document(other)]
    assert table.area.iloc[-1] == REST


def test_each_area_has_a_quote_from_each_side():
    themes = sample().compare("coast1", "coast2", part="areas").iloc[:-1]
    assert len(themes)
    for theme in themes.itertuples():
        assert theme.quote1 in TEXTS["coast1"]
        assert theme.quote2 in TEXTS["coast2"]


def test_what_is_peculiar_is_absent_from_the_other_whatever_the_filter():
    table = sample(top_pairs=5).compare("coast1", "energy1", None, part="peculiar")
    own = set(table[table.document == "coast1"].terms)
    assert {"reef", "mangrove"} <= own
    assert not own & {"climate", "finance", "climate + change"}


def test_text_shared_word_for_word_is_counted():
    copied = "The harbour authority will raise every sea wall before the next storm season."
    network = network_of({"a": f"{copied} Reefs shelter fish.", "b": f"Farms need rain. {copied}"})
    assert network.compare("a", "b", part="scores").set_index("measure").value["sentences shared word for word"] == 1
    assert list(network.compare("a", "b", part="word for word").quote2) == [copied]


def test_a_document_is_not_compared_with_itself():
    with pytest.raises(SettingsError, match="different"):
        sample().compare("coast1", "COAST1")


@pytest.mark.parametrize("measure", [None, "ls"])
def test_neighbours_follow_the_measure_and_have_reasons(measure):
    table = sample().neighbors("coast1", None, measure)
    assert list(table.similarity) == sorted(similarity_matrix(multiplex_of(sample()), measure)[0, 1:], reverse=True)
    assert set(table.neighbor[:3]) == {"coast2", "coast3", "coast4"}
    assert table.reasons[0].replace(";", " ").split()[0] in SUBJECTS["coast"].split()
    assert ALIKE in table.attrs["notes"]


def test_among_narrows_the_neighbours_but_not_the_document():
    assert set(sample().neighbors("coast1", among="subject=land").neighbor) == {f"land{n}" for n in range(1, 5)}
    with pytest.raises(NoAnswerError):
        sample().neighbors("coast1", among=["subject=coast", "year=2020"])


def test_the_support_is_that_of_the_nearest_alone():
    network = sample(bootstrap=5)
    support = network.neighbors("coast1").support
    assert support[0] == bootstrap_support(multiplex_of(network)).neighbor[0]
    assert support[1:].isna().all()
    assert network.neighbors("coast1", among="subject=land").support.isna().all()


def test_a_topic_ranks_by_the_sentences_on_it():
    extra = {
        "coast1": " Schools teach swimming to children.",
        "coast2": " Schools buy buses.",
        "land1": " Our schools teach children swimming early.",
    }
    network = network_of({name: text + extra.get(name, "") for name, text in TEXTS.items()})
    table = network.neighbors("coast1", topic="school")
    assert list(table.neighbor) == ["land1", "coast2"]
    assert "swimming" in table.reasons[0]
    assert "no such sentence: coast3" in notes(table)
    with pytest.raises(NoAnswerError, match="no sentence"):
        network.neighbors("coast3", topic=["school"])
