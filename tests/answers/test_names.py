"""Documents as users name them, and as people call them."""

import logging

import pytest

import muncoda
from muncoda.errors import NotFoundError
from tests.answers.networks import network_of, notes
from tests.samples import TEXTS, write_folder

NAMES = ["RWA_First_Plan", "KEN_2015", "KEN_2020", "Guinea-Bissau", "draft", "TZA"]
COUNTRIES = ["Rwanda", "Kenya", "Kenya", "Guinea-Bissau", "Chad", "Tanzania"]
PLANS = dict(zip(NAMES, TEXTS.values(), strict=False))


@pytest.mark.parametrize("typed", ["draft.2", "draft.v3", "draft.pdf"])
def test_a_dotted_ending_is_no_extension(typed):
    with pytest.raises(NotFoundError, match="Nearest: draft"):
        network_of(PLANS).neighbors(typed)


def test_a_document_answers_to_its_files_name(tmp_path):
    network = muncoda.build_network(muncoda.read(write_folder(tmp_path, PLANS)))
    assert network.neighbors("tza.TXT").equals(network.neighbors("TZA"))


def test_a_question_that_completes_a_name_says_so(caplog):
    network = network_of(PLANS)
    caplog.clear()
    with caplog.at_level(logging.WARNING, "muncoda"):
        network.neighbors("tza")
        assert not caplog.messages
        assert network.neighbors("Guinea").equals(network.neighbors("Guinea-Bissau"))
    assert caplog.messages == ["No document is called 'Guinea'. This answer is for Guinea-Bissau."]
    with pytest.raises(NotFoundError, match="KEN_2015"):
        network.neighbors("KEN")


def test_labels_that_are_asked_for_name_the_documents_everywhere():
    network = network_of(PLANS, {"who": COUNTRIES}, label="Who")
    others = {"Kenya (KEN_2015)", "Kenya (KEN_2020)", "Guinea-Bissau", "Chad", "Tanzania"}
    assert set(network.neighbors("rwanda").neighbor) == others
    assert set(network.similarity().index) == {"Rwanda", *others}
    assert set(network.evidence("climate", document="Kenya (KEN_2015)").document) == {"Kenya (KEN_2015)"}
    assert "RWA_" not in notes(network.gaps("RWA_First_Plan")) + network.closest().to_csv()
    drawn = {text.get_text() for text in network.figure("map").findobj(lambda artist: hasattr(artist, "get_text"))}
    assert "Rwanda" in drawn and "RWA_First_Plan" not in drawn


def test_a_column_that_plainly_holds_names_is_used_and_programs_keep_their_keys(caplog):
    with caplog.at_level(logging.INFO, "muncoda"):
        network = network_of(PLANS, {"Country": COUNTRIES, "region": ["Africa"] * 6})
    assert "called by the column 'Country'" in caplog.text
    table = network.neighbors("Rwanda").set_index("neighbor")
    assert table.neighbor_label["TZA"] == "Tanzania"
    assert "neighbor_label" not in network_of(PLANS, {"Country": COUNTRIES}, label="none").neighbors("TZA")


@pytest.mark.parametrize(
    "metadata",
    [
        {"country": ["RWA", "KEN", "UGA", "GNB", "TCD", "TZA"]},
        {"country": ["Kenya"] * 3 + ["Chad"] * 3},
        {"party": ["Labour", "Green", "Liberal", "Unity", "Reform", "Farmers"]},
        {"name": [f"scans/{n}.pdf" for n in range(6)]},
        {"label": [f"this plan speaks mostly of subject {n}" for n in "abcdef"]},
    ],
)
def test_codes_groups_paths_and_remarks_are_no_labels(metadata):
    assert "neighbor_label" not in network_of(PLANS, metadata).neighbors("TZA")


def test_an_unknown_label_column_is_refused():
    with pytest.raises(NotFoundError, match="Nearest: country"):
        network_of(PLANS, {"country": COUNTRIES}, label="contry")
