"""The themes and topics that a document leaves out."""

import pytest

import muncoda
from benchmarks import gaps as benchmark
from muncoda.answers.shared import missing
from muncoda.errors import SettingsError
from tests.answers.networks import notes
from tests.answers.towns import METADATA, TEXTS, plan, subject_of, towns
from tests.models import need_model
from tests.shared import CORPORA, needs_shared

WITHOUT_SOLAR = plan({"coral reefs": 12, "malaria control": 12, "drinking water": 4, "solid waste": 4}, 3)
ROOFTOPS = "Panels on the rooftops turn sunlight into megawatts for the batteries."


def with_town(text):
    return muncoda.build_network(muncoda.read(TEXTS | {"town03": text}, metadata=METADATA))


def subjects(table):
    return [subject_of(theme) for theme in table.theme]


@pytest.fixture
def no_model(monkeypatch):
    monkeypatch.setenv("MUNCODA_MODEL", "none")


@pytest.mark.parametrize("peers", [{}, {"group": "place"}, {"neighbors": 3}, {"among": "place=coast"}])
def test_a_subject_that_was_taken_out_is_the_gap(peers):
    table = with_town(WITHOUT_SOLAR).gaps("town03", **peers)
    assert set(subjects(table)) == {"solar power"}
    gap = table.iloc[0]
    assert gap.documents == min(7, peers.get("neighbors", 7))
    assert gap.quote in TEXTS[gap.document]
    assert gap.document != "town03"
    assert gap.quote2 in WITHOUT_SOLAR


def test_share_is_of_the_peers_and_limit_cuts_the_list():
    network = with_town(plan({"coral reefs": 30, "drinking water": 4, "solid waste": 4}, 3))
    table = network.gaps("town03", "place")
    assert set(subjects(table)) == {"solar power", "malaria control"}
    assert (table.share == 1).all()
    assert network.gaps("town03", "place", limit=1).theme.tolist() == table.theme.tolist()[:1]


def test_a_document_with_all_its_peers_subjects_has_no_gap():
    table = towns().gaps("town03")
    assert table.empty
    assert "No gap was found" in notes(table)


@pytest.mark.parametrize(
    "added",
    [
        "Solar power is planned.",
        "The power that we plan is solar.",
        " ".join([ROOFTOPS, "An inverter feeds photovoltaic batteries.", "Rooftops carry panels and an inverter."]),
    ],
)
def test_a_subject_in_any_wording_is_no_gap(added):
    assert "solar power" not in subjects(with_town(f"{WITHOUT_SOLAR}\n\n{added}").gaps("town03"))


def test_a_derived_word_closes_a_gap():
    texts = {name: text.replace("solar power", "vulnerability") for name, text in TEXTS.items()}

    def gaps(added):
        return muncoda.build_network(muncoda.read(texts | {"town03": WITHOUT_SOLAR + added})).gaps("town03").theme

    assert gaps("").str.contains("vulnerability").any()
    assert not gaps(" We are vulnerable.").str.contains("vulnerability").any()


def test_a_sentence_that_the_layers_leave_out_closes_a_gap():
    works = [
        f"Lee, A. and Roy, B. ({year}). Solar power. Journal of Towns, 12(3), 45-67." for year in range(2001, 2007)
    ]
    network = with_town("\n\n".join([WITHOUT_SOLAR, "References", *works]))
    assert "solar" not in set(network.words("town03", limit=None).word.str.lower())
    assert "solar power" not in subjects(network.gaps("town03"))


def test_a_subject_of_a_few_peers_only_is_no_gap():
    """Four inland towns have a reef. They are most of its seven peers, but not those that lie nearest."""
    reefs = {f"town{n}": f"{TEXTS[f'town{n}']}\n\n{plan({'coral reefs': 12}, n)}" for n in (12, 13, 14, 15)}
    others = {name: text for name, text in TEXTS.items() if name >= "town08"}
    more = {f"city{n}": plan({"solar power": 12, "malaria control": 12, "drinking water": 3}, n) for n in range(6)}
    network = muncoda.build_network(muncoda.read(others | reefs | more))
    assert "coral reefs" in subjects(network.themes())
    assert "coral reefs" not in subjects(network.gaps("town09", neighbors=7))


def test_a_row_says_how_usual_the_theme_is_in_the_whole_corpus():
    network = with_town(WITHOUT_SOLAR)
    gap, listed = network.gaps("town03").iloc[0], network.themes(limit=None).set_index("theme")
    assert gap.corpus_share == listed.documents[gap.theme] / len(TEXTS)


def test_the_words_of_a_set_phrase_apart_do_not_close_its_gap():
    texts = {name: text.replace("solar power", "loss and damage") for name, text in TEXTS.items()}

    def gaps(added):
        text = plan({"coral reefs": 30, "drinking water": 4, "solid waste": 4}, 3) + added
        return muncoda.build_network(muncoda.read(texts | {"town03": text})).gaps("town03").theme.tolist()

    assert gaps(" The storm did damage to the pier, and a boat was a loss.") == ["malaria control", "loss and damage"]
    assert gaps(" Loss & damage is on the agenda.") == ["malaria control"]


def test_topics_take_the_place_of_themes(no_model):
    codebook = {"Sun": ["solar power", "photovoltaic"], "Sea": ["lagoon"], "Fire": ["embers"], "Art": ["opera"]}
    table = with_town(WITHOUT_SOLAR).gaps("town03", "place", topics=codebook)
    assert table[["theme", "documents", "share"]].to_numpy().tolist() == [["Sun", 7, 1]]
    assert table.quote[0] in TEXTS[table.document[0]]
    assert "words alone" in table.warning[0]


def test_a_topic_that_a_sentence_comes_near_is_named_and_not_listed(no_model):
    table = with_town(f"{WITHOUT_SOLAR} Solar lamps are cheap.").gaps("town03", "place", topics=["solar power"])
    assert table.empty
    assert "comes near: 'solar power'" in notes(table)


@pytest.mark.slow
def test_the_model_finds_a_topic_in_other_words():
    need_model()
    assert with_town(WITHOUT_SOLAR).gaps("town03", "place", topics=["solar power"]).theme.tolist() == ["solar power"]
    network = with_town(f"{WITHOUT_SOLAR}\n\nPhotovoltaic panels will make electricity from the sun.")
    assert network.gaps("town03", "place", topics=["solar power"]).empty


def test_words_are_a_part_and_take_no_codebook():
    network = with_town(WITHOUT_SOLAR)
    assert network.gaps("town03", words=True).equals(network.gaps("town03", part="words"))
    assert "photovoltaic" in set(network.gaps("town03", limit=None, words=True).word1)
    with pytest.raises(SettingsError, match="no codebook"):
        network.gaps("town03", words=True, topics=["reefs"])


def test_two_documents_get_a_plain_statement():
    table = muncoda.build_network(muncoda.read({name: TEXTS[name] for name in ("town00", "town09")})).gaps("town00")
    assert table.empty
    assert "Two documents cannot tell" in notes(table)


@pytest.mark.parametrize("topics", [None, ["solar power"]])
def test_a_very_short_text_gets_a_plain_statement(topics):
    table = with_town("The lagoon has coral reefs and divers.").gaps("town03", topics=topics)
    assert table.empty
    assert "too short to tell" in notes(table)


def test_a_row_warns_of_unread_pages():
    corpus = muncoda.read(TEXTS | {"town03": WITHOUT_SOLAR})
    corpus.files[3].unread_pages = 2
    assert "2 unread pages" in muncoda.build_network(corpus).gaps("town03").warning[0]


def test_the_benchmark_finds_what_it_takes_out(monkeypatch):
    monkeypatch.setattr(benchmark, "TRIALS", 2)
    found = list(benchmark.trials(muncoda.read(TEXTS), {"sun": "solar|power|panels|photovoltaic|inverter|rooftops"}))
    assert [trial.rank for trial in found] == [1, 2]  # the second town lacks solid waste as well


@pytest.mark.slow
@needs_shared
def test_real_plans_lack_neither_what_they_have_nor_what_cannot_apply():
    network = muncoda.build_network(muncoda.read(CORPORA / "indc", metadata=CORPORA / "indc.csv"))
    assert not network.gaps("JAM").theme.str.contains("renewable").any()
    for landlocked in ("NPL", "RWA", "MNG", "BOL", "TCD"):
        assert not network.gaps(landlocked).theme.str.contains(r"\bsea\b|coast|coral|mangrove").any()
    first = network.gaps("NRU").theme[0]
    assert first in ("transport", "solid waste") and network.evidence(first, document="NRU").empty


def test_a_warning_names_the_term_that_a_document_has_in_passing(monkeypatch):
    monkeypatch.setattr(missing, "_NOTABLE_HINTS", 0)
    table = with_town(f"{WITHOUT_SOLAR}\n\nThe divers have an inverter.").gaps("town03")
    assert table.warning[0] == "town03 touches on 'inverter' in passing."
