"""What is not the author's subject stays out of the layers, and in the sentences."""

import pandas as pd
import pytest

import muncoda
from muncoda.network import multiplex_of
from tests.shared import CORPORA, needs_shared

OTHER = "Rivers flood towns. Farmers lose crops."
PLANS = {
    "KEN": "Kenya plants forests. Kenyan farmers trade with Peru. We protect Kenya's rivers.",
    "MHL": "The Marshall Islands builds walls. Storms reach the Marshall Islands. The RMI needs water.",
    "CHE": "Switzerland guards glaciers. Swiss trains reach every island. Small islands need water.",
}
NAMES = {"kenya", "kenyan", "marshall", "rmi", "switzerland", "swiss"}
REFERENCES = """Barbier, E. B. (2015). Nature and Wealth. Palgrave.

World Bank. 2020. Atlas of Sustainable Development. Washington, DC.

Smith J, Jones K. Reefs are dying. Lancet. 2019;12(3):45-67."""


def network_of(texts, metadata=None, **settings):
    return muncoda.build_network(muncoda.read(texts, metadata=metadata), **settings)


def words(network, document=None):
    return {spelling.lower() for spelling in network.words(document)["word"]}


def kept(text, **settings):
    return words(network_of({"a": text, "b": OTHER}, stemmer="none", **settings), "a")


@pytest.mark.parametrize(
    "names",
    [
        ["KEN", "MHL", "CHE"],
        ["ken", "mhl", "che"],
        ["KE_2020", "MH_2020", "CH_2020"],
        ["NDC Kenya final", "NDC Marshall Islands", "NDC Switzerland v2"],
        ["KEN/plan", "MHL/plan", "CHE/plan"],
    ],
)
def test_countries_are_found_by_their_files_names(names):
    network = network_of(dict(zip(names, PLANS.values(), strict=True)), stemmer="none")
    assert not words(network) & NAMES
    assert "peru" in words(network, names[0])
    assert "Switzerland" in multiplex_of(network).cautions.overall[0]


def test_countries_are_found_in_any_column():
    texts = dict(zip("abc", PLANS.values(), strict=True))
    metadata = pd.DataFrame({"file": list("abc"), "x": ["Kenya", "Marshall Islands (the)", "Switzerland"]})
    assert not words(network_of(texts, metadata, stemmer="none")) & NAMES


def test_countries_are_found_in_the_texts_alone():
    text = "The Government of {0} plants forests. {0} builds walls. {0} taxes fuel. Rain floods {0}."
    network = network_of({str(n): text.format(name) for n, name in enumerate(["Kenya", "Chile", "Nepal"])})
    assert not words(network) & {"kenya", "chile", "nepal"}


def test_a_country_is_found_in_the_language_of_the_text():
    text = "L'{} protège les forêts de la région qui sont menacées par les incendies et par la sécheresse. " * 3
    network = network_of({"DEU": text.replace("{}", "Allemagne"), "ESP": text.replace("{}", "Espagne")})
    assert not words(network) & {"allemagne", "espagne"}


def test_the_common_words_of_a_name_still_count():
    network = network_of(PLANS)
    assert network.words("MHL").set_index("stem").loc["island", "count"] == 1


def test_companies_are_found_by_column_or_by_how_they_speak():
    text = "At {0}, we build pumps. {0} cuts waste. Staff like {0}."
    texts = {f"{name.lower()}_report_2020": text.format(name) for name in ("Acme", "Borealis", "Corvex")}
    assert not words(network_of(texts)) & {"acme", "borealis", "corvex"}
    texts = {"1": "Acme builds pumps. Acme cuts waste.", "2": "Corvex builds ships. Corvex cuts fuel."}
    metadata = pd.DataFrame({"file": ["1", "2"], "company": ["Acme", "Corvex"]})
    assert not words(network_of(texts, metadata)) & {"acme", "corvex"}


@pytest.mark.parametrize(
    "texts",
    [
        {"water": "Water is scarce. Water costs rise. We save water.", "energy": "Energy is dear. Energy use falls."},
        {"Water": "Water is scarce. Water will cost us. We pay.", "Energy": "Energy is dear. Energy will cost us."},
        {"jupiter": "Probes reach Jupiter. Jupiter's moons freeze.", "mars": "Rovers cross Mars. Dust hides Mars."},
        {"Iraq holds elections": "Voters queue in Iraq.", "Chile mines copper": "Strikes spread in Chile."},
        {
            "brexit": "After Brexit, we will trade. We knew Brexit will cost us.",
            "covid": "Since Covid, we test more. We fear Covid will return.",
        },
        {
            "radcliffe": 'Radcliffe won. Radcliffe\'s coach said: "We trained. We hoped."',
            "federer": 'Federer lost. Federer\'s coach said: "We tried. We failed."',
        },
        {"iraq": "Troops leave Iraq. Iraq votes.", "tax": "Taxes fall fast.", "jobs": "Firms hire staff."},
    ],
)
def test_a_subject_stays_although_it_names_its_file(texts):
    network = network_of(texts)
    assert words(network) == words(network_of(texts, set_aside=False))
    assert not any(line.startswith("Set aside") for line in multiplex_of(network).cautions.overall)


@pytest.mark.parametrize("settings", [{"set_aside": False}, {"preset": "paper", "min_documents": 1, "min_tfidf": 0}])
def test_it_can_be_turned_off(settings):
    assert words(network_of(PLANS, stemmer="none", **settings)) >= NAMES


@pytest.mark.parametrize("heading", ["References\n\n", "7. BIBLIOGRAPHY\n\n", "Works cited:\n\n"])
def test_a_reference_list_ends_where_prose_goes_on(heading):
    text = f"Reefs die.\n\n{heading}{REFERENCES}\n\nAnnex 1\n\nIn 2030, we will restore mangroves (Lee, 2019)."
    assert kept(text) == {"reefs", "die", "annex", "restore", "mangroves", "lee"}


def test_a_reference_list_needs_no_heading():
    entries = [f"{name}, A. B. (2015). Nature and wealth. Palgrave." for name in ("Barbier", "Canty", "Dorey")]
    assert kept("\n\n".join(["Coral reefs die in warm seas.", *entries])) == {"coral", "reefs", "die", "warm", "seas"}


def test_a_heading_alone_makes_no_reference_list():
    text = "Sources\n\nCoal is the main source of emissions (Lee, 2019).\n\nCattle are the next, as of 2020."
    assert kept(text) == kept(text, set_aside=False)


@pytest.mark.parametrize(
    "text",
    [
        "Bees pollinate. © 2023, The Author(s), under exclusive licence to Northgate Ltd. All rights reserved.",
        "Bees pollinate. Copyright © 2019 Harbour Society. Published by Northgate Inc. on behalf of its members.",
        "Bees pollinate. (C) 2015 Northgate B.V. All rights reserved.",
        "© 2015 Northgate Ltd. Bees pollinate.",
        "Bees pollinate. © 2021 by the authors. Licensee Northgate, Basel, Switzerland.",
        "Bees pollinate. Copyright 2020 Ann Lee et al. This is an open access article distributed under a licence.",
    ],
)
def test_copyright_notices(text):
    assert kept(text) == {"bees", "pollinate"}


@pytest.mark.parametrize(
    "text",
    [
        "Copyright law protects authors. Copyright lasts decades, with all rights reserved to heirs.",
        "Parties shall (c) 2030 targets aside, report yearly.",
        "Water: Wells run dry.\n\nEnergy: Prices rise.\n\nWater: Pipes leak.\n\nEnergy: Grids fail.",
        "Background: Bees decline.\n\nMethods: We counted hives.\n\nResults: Hives shrank.",
        "Schools teach the arts (music) and [the minister] agrees (laughter therapy helps).",
        "Amazon.com sells books at 10:30 and/or later, for 3.5 t/ha.",
    ],
)
def test_what_only_looks_like_an_aside_stays(text):
    assert kept(text) == kept(text, set_aside=False)


@pytest.mark.parametrize(
    "text",
    [
        "INTERVIEWER: Rivers flood?\nRESPONDENT: Crops fail. [door slams]",
        "Ann Lee: Do rivers flood?\n\nMark: I do.\n\nAnn Lee: You do?\n\nMark: Crops fail. (Laughter.)",
        "[00:00:01] Ann: Rivers flood.\n[00:00:09] Bob: Crops [inaudible 00:12] fail.",
        "Ann Lee  0:03\nRivers flood.\n\nBob Roy  0:15\nCrops fail.",
        "Speaker 1 (00:03): Rivers flood.\n\nSpeaker 2 (00:15): Crops fail.",
        "JOHN: Rivers flood.\nMARY: Crops fail.",
        "NARRATOR: Rivers flood. Crops fail.",
        "The President. Rivers flood. [Applause] Crops fail. (Laughter and applause)",
    ],
)
def test_transcripts(text):
    assert kept(text) == {"rivers", "flood", "crops", "fail"}


def test_addresses():
    text = "Read doi:10.1016/j.enpol.2020.111234 and example.org/reports/final or pic.twitter.com/aB3dE9 or bit.ly/x9z."
    assert kept(f"{text} Visit undp.org today.") == {"read", "visit", "today"}


def test_the_sentences_stay_as_written_and_one_line_tells():
    texts = PLANS | {"KEN": f"{PLANS['KEN']} © 2020 Northgate Ltd.\n\nReferences\n\n{REFERENCES}"}
    network = network_of(texts)
    assert multiplex_of(network).text.sentences == multiplex_of(network_of(texts, set_aside=False)).text.sentences
    assert [len(network.evidence(word)) for word in ("Kenya", "Northgate", "Palgrave")] == [2, 1, 1]
    assert multiplex_of(network).cautions.overall[0] == (
        "Set aside from the layers, but still found by `evidence`: own names (Switzerland, Kenya, Marshall Islands) in"
        " 3 files; reference lists in 1 file; copyright notices in 1 file."
    )


def test_a_placeholder_is_an_empty_row():
    corpus = muncoda.read({"a": OTHER, "b": "[No abstract available]", "c": "No abstract.", "d": "No abstract art."})
    assert [(file.name, file.cause[:11]) for file in corpus.skipped] == [("b", "It is empty"), ("c", "It is empty")]


@pytest.mark.parametrize(
    ("cell", "sentences"),
    [
        ("Buses &amp; trams are &gt; it&#39;s &amp;quot;late&amp;quot;.", ['Buses & trams are > it\'s "late".']),
        ("AT&T; R&D; x <y and z> 3&copy", ["AT&T; R&D; x <y and z> 3&copy"]),
        (
            "<jats:title>Aim</jats:title><jats:p>Reefs help</jats:p><jats:p>Seas rise</jats:p>",
            ["Aim", "Reefs help", "Seas rise"],
        ),
        ("&lt;p&gt;Reefs store CO&lt;inf&gt;2&lt;/inf&gt;.&lt;/p&gt;", ["Reefs store CO2."]),
        ("<P>Reefs help<P>Seas rise", ["Reefs help", "Seas rise"]),
    ],
)
def test_markup_and_entities_in_cells(cell, sentences):
    assert muncoda.read({"a": cell}).files[0].sentences.text == sentences


@needs_shared
@pytest.mark.slow
def test_real_corpora_lose_their_own_names_and_keep_their_subjects():
    plans = muncoda.build_network(muncoda.read(CORPORA / "climate75"))
    assert "in 75 files" in multiplex_of(plans).cautions.overall[0] and "brazil" not in words(plans, "BRA")
    assert sum("dominates" in " ".join(own) for own in multiplex_of(plans).cautions.by_document) <= 5
    for name in ("bbcsport", "sotu40"):
        network = muncoda.build_network(muncoda.read(CORPORA / name, metadata=CORPORA / f"{name}.csv"))
        assert "own names" not in " ".join(multiplex_of(network).cautions.overall)
