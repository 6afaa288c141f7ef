import pytest

import muncoda
from muncoda.answers.shared.absence import lacks
from muncoda.errors import NotFoundError, SettingsError
from muncoda.network import multiplex_of
from tests.answers.networks import network_of, notes, sample

TEXTS = {
    "a": "# Forest carbon\n\nForests store carbon under Article 6. Article 60 concerns the forest. See Article 6.4 on"
    " carbon. The forest holds carbon, and carbon feeds the forest.\n\nRivers cross the forest."
    " Rivers cross the forest. Carbon sinks in rivers.",
    "b": "Articles 6 and 7 name forest owners. We will be willing to cut carbon by 2030. Sea-level rise harms the"
    " forest and its carbon. Sea levels rose by 16.6 cm. The level of the sea is known.",
}


@pytest.fixture(scope="module")
def network():
    return network_of(TEXTS)


@pytest.mark.parametrize("keep_repeats", [False, True])
@pytest.mark.parametrize("context", ["sentence", "paragraph", "section", "title", "window"])
def test_a_pair_has_as_many_rows_as_its_count(tmp_path, context, keep_repeats):
    for name, text in TEXTS.items():
        (tmp_path / f"{name}.md").write_text("# Rivers and forests\n\n" + text)
    network = muncoda.build_network(muncoda.read(tmp_path), context=context, keep_repeats=keep_repeats)
    words, counts = multiplex_of(network).text.vocabulary.words, multiplex_of(network).counts
    for document, name in enumerate(network.names):
        for pair, count in list(zip(*counts.of(document), strict=True))[::3]:
            found = network.evidence(words[counts.first[pair]], words[counts.second[pair]], document=name)
            assert len(found) == count
            assert (found.marked.str.count("«") >= 2).all()


def test_every_inflection_is_found_and_marked_and_the_text_is_untouched(network):
    found = network.evidence("forested", "carbon", document="a")
    assert "«Forests» store «carbon» under Article 6." in list(found.marked)
    assert list(found.marked.str.replace("[«»]", "", regex=True)) == list(found.text)


def test_a_number_matches_whole(network):
    assert list(network.evidence("Article 6").marked) == [
        "Forests store carbon under «Article 6».",
        "«Articles 6» and 7 name forest owners.",
    ]
    assert list(network.evidence("article 6.4").marked) == ["See «Article 6.4» on carbon."]
    assert network.evidence("6 cm").empty


def test_a_phrase_keeps_its_order_and_stop_words_and_ignores_hyphens(network):
    assert [text[:12] for text in network.evidence('"sea level"').marked] == ["«Sea-level» ", "«Sea levels»"]
    assert len(network.evidence("level of the sea")) == 1
    assert list(network.evidence("by 2030", "carbon").marked) == ["We will be willing to cut «carbon» «by 2030»."]


def test_a_stop_word_is_not_marked_for_a_word_with_its_stem():
    network = network_of(TEXTS, stemmer="porter")
    assert list(network.evidence("willing").marked) == ["We will be «willing» to cut carbon by 2030."]
    assert list(network.evidence("will").marked) == ["We «will» be willing to cut carbon by 2030."]


@pytest.mark.parametrize(
    ("typed", "found", "not_found"),
    [
        ("just transition", ["Just Transitions", "just-transition"], ["transition is just", "transition"]),
        ("labor market", ["labour markets", "Labour-market"], ["labor, market", "labor - market"]),
        ("loss and damage", ["losses & damages"], ["loss or damage", "loss damage"]),
        ("waste water", ["waste-water", "wastewater", "waste water"], ["water waste"]),
        ("wastewater", ["waste-water", "wastewater", "waste water"], ["water"]),
        ("co-benefits", ["cobenefit", "co-benefits", "co benefits"], ["benefits"]),
        ("water-energy nexus", ["water–energy nexus"], ["energy nexus"]),
        ("SDG 7", ["SDG7", "SDG-7", "SDGs 7"], ["SDG 17", "SDG 7.2"]),
        ("sdg7", ["SDG7", "SDG 7"], ["SDG17"]),
        ("5,677", ["5,677", "5677"], ["15,677", "5,677.5"]),
        ("40%", ["40 per cent", "40 percent", "40%"], ["140%", "40"]),
        ("US", ["US", "U.S."], ["us", "U.K.", "CONTACT US", "US$"]),
        ("WHO reports", ["WHO reported"], ["who reports"]),
        ("led lamps", ["LED lamps"], ["lamps"]),
        ("AIDS", ["AIDS"], ["aid", "aids"]),
        ("REDD+", ["REDD+"], ["REDD"]),
        ("coal mines", ["coal mine"], ["coal"]),
        ("women's rights", ["women’s rights", "women rights"], ["women and rights"]),
        ("mangrove", ["mangroves"], ["www.mangrove.org"]),
    ],
)
def test_what_counts_in_a_match(typed, found, not_found):
    texts = {f"d{n}": f"Plans name {wording} here." for n, wording in enumerate(found + not_found)}
    assert list(network_of(texts).evidence(typed).marked) == [f"Plans name «{wording}» here." for wording in found]


def test_a_phrase_ends_with_its_sentence():
    assert network_of({"a": "Plans for the sea\n\nLevel ground helps.", "b": "Reefs die."}).evidence("sea level").empty


@pytest.mark.parametrize("context", ["sentence", "paragraph", "window"])
def test_text_that_the_layers_leave_out_is_found(context):
    shared = "All parties shall protect the wetlands that lie within their own borders."
    texts = {"BRA": f"Brazil guards forests. Rivers flood towns. {shared}", "PER": f"Peru mines copper. {shared}"}
    network = network_of(texts, {"country": ["Brazil", "Peru"]}, drop_own="country", drop_shared=True, context=context)
    assert {"brazil", "wetland"}.isdisjoint(network.words().stem)
    assert list(network.evidence("Brazil", "forest").marked) == ["«Brazil» guards «forests»."]
    for typed in (["wetland"], ["own borders"], ["party", "wetland"]):
        assert list(network.evidence(*typed).text) == [shared, shared]


def test_a_word_that_evidence_finds_is_no_gap():
    peers = {name: f"Heatwaves and droughts harm {name} crops. Droughts come with heatwaves." for name in "bcd"}
    multiplex = multiplex_of(network_of({"a": "Heat waves harm crops. Crops feed towns.", **peers}))
    assert [lacks(multiplex, 0, multiplex.lookup.word(word)) for word in ("droughts", "heatwaves")] == [True, False]


def test_a_japanese_word_is_marked_as_it_is_written():
    pytest.importorskip("janome")
    network = network_of({"a": "政府は森林を守ります。", "b": "農家は米を作った。"}, language="ja")
    assert list(network.evidence("守る").marked) == ["政府は森林を«守り»ます。"]


def test_a_phrase_counts_repeats_as_the_settings_do(network):
    assert len(network.evidence("rivers cross")) == 1
    assert len(network_of(TEXTS, keep_repeats=True).evidence("rivers cross")) == 2


def test_the_thesaurus_is_followed():
    network = network_of(TEXTS, thesaurus={"sea level": "ocean"})
    assert next(iter(network.evidence("ocean", "forest").marked)).startswith("«Sea-level» rise harms the «forest»")


def test_among_and_limit_narrow_the_rows():
    found = sample().evidence("Article 6", among="subject=land", limit=3)
    assert list(found.document) == ["land1", "land2", "land3"]
    assert "first 3 of 4" in notes(found)


def test_nothing_found_is_said(network):
    assert "No sentence has 'Article 9'" in notes(network.evidence("Article 9"))
    with pytest.raises(NotFoundError, match="forest"):
        network.evidence("forrest")
    for words in ([], [" "]):
        with pytest.raises(SettingsError):
            network.evidence(*words)
