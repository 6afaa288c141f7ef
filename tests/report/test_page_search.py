"""The report's search finds what `evidence` finds, and a pair opens the sentences that the layers count."""

import pytest

import muncoda
from muncoda.errors import NotFoundError
from muncoda.network import multiplex_of
from muncoda.report.page.parts import Parts
from tests.shared import SHARED, needs_shared

pytest_plugins = ["tests.report.reading"]

# Model-written.
TEXTS = {
    "Fiji": """Fiji asks for finance for loss and damage. Sea-level rise floods the mangroves6 of Fiji. We aim at
net-zero emissions under Article 6. REDD+ protects a mangrove, and the labour of 30 per cent of us.

The US and the U.N. co-operate on waste water. Fiji asks for finance for loss and damage.""",
    "Peru": """Damage and loss follow the rise of the sea level. Article 60 and Article 6.4 say net zero. Losses &
damages grow as the sea level rises.

Labor organizations cooperate on wastewater, as well as on wells, for 5,677 homes. Mangroves cover 30% of
Peru's coast, and LED lighting led to SDG7. See www.example.org/plan for R&D.""",
    "Chad": """WHO ARE THE PEOPLE WHO WILL HELP US

The WHO studies PM2.5 and SDG 7. Our policies need finance.

The mangrove is far from the sea. Wastewater reaches the wells, and the level of the lake falls by 30 percent.""",
}
TYPED = [
    *("loss and damage", "Loss & Damage", "sea-level rise", "sea level rise", "net-zero", "net zero", "Article 6"),
    *("REDD+", "redd+", "mangrove,", '"sea level"', "“loss and damage”", "MANGROVES", "labour", "labors", "Fiji"),
    *(
        "co-operate",
        "cooperating",
        "waste water",
        "wastewater",
        "per cent",
        "%",
        "30%",
        "US",
        "us",
        "U.N.",
        "UN",
        "WHO",
    ),
    *(
        "well",
        "wells",
        "LED",
        "led lighting",
        "SDG7",
        "SDG 7",
        "PM2.5",
        "R&D",
        "5,677",
        "5677",
        "policy",
        "Peru's coast",
    ),
    *("organisation", "the", "study", "damage and loss", "level sea", "zebra"),
]
SEVERAL = [("sea", "level"), ("sea level", "rise"), ("mangrove", "labour"), ("finance", "Fiji"), ("wells", "mangrove")]
_FOUND = """async (searches) => {
  const [{ find, searchTerms, together }, { sentenceAt }] =
    await Promise.all([import("page/search/finding.js"), import("page/quotes.js")]);
  const text = async (item) => (await Promise.all([item].flat().map(sentenceAt))).map((own) => own.text).join(" … ");
  const found = [];
  for (const typed of searches) {
    const each = await Promise.all(searchTerms(typed).map(find));
    found.push(await Promise.all((await together(each.map((own) => own.sentences))).items.map(text)));
  }
  return found;
}"""


def differences(reader, network, cases):
    def evidence(words):
        try:
            return network.evidence(*words).text.tolist()
        except NotFoundError:
            return []

    found = reader.page.evaluate(_FOUND, [" + ".join(words) for words in cases])
    expected = list(map(evidence, cases))
    assert sum(map(bool, expected)) > len(cases) / 2
    return {
        words: (len(own), len(right)) for words, own, right in zip(cases, found, expected, strict=True) if own != right
    }


def check_counted(reader, network, step=1):
    text = multiplex_of(network).text
    words = range(0, len(text.vocabulary), step)
    found = reader.calls("search/finding.js", "countedSentences", [[word] for word in words])
    assert found == [text.sentences_with(word).tolist() for word in words]


@pytest.mark.parametrize(
    "settings",
    [
        {},
        pytest.param({"context": "paragraph", "keep_repeats": True}, marks=pytest.mark.slow),
        pytest.param({"phrases": ["sea level"], "thesaurus": {"wells": "wastewater"}}, marks=pytest.mark.slow),
    ],
    ids=["defaults", "paragraphs", "thesaurus"],
)
def test_search_finds_what_evidence_finds(read_report, settings):
    network = muncoda.build_network(muncoda.read(TEXTS), **settings)
    reader = read_report(network)
    assert not differences(reader, network, [(typed,) for typed in TYPED] + SEVERAL)
    check_counted(reader, network)

    reader.open("search")
    reader.search("sea-level rise")
    rows = reader.rows("In 2 of 3 documents")
    assert {row["document"]: row["sentences"] for row in rows} == {"Fiji": "1", "Peru": "1"}
    assert reader.page.locator("main mark").all_inner_texts() == ["Sea-level rise", "sea level rises"]
    reader.search("mangorve")
    assert reader.page.locator("main .chips a").all_inner_texts() == ["mangrove"]


def test_a_server_hands_out_the_same_sentences():
    network = muncoda.build_network(muncoda.read(TEXTS))
    multiplex, parts = multiplex_of(network), Parts(multiplex_of(network))
    found = parts.get("search", typed="waste water")
    assert [multiplex.text.sentences[own] for own in found["sentences"]] == network.evidence(
        "waste water"
    ).text.tolist()
    assert sorted(found["written"]) == [["Wastewater"], ["waste", "water"], ["wastewater"]]
    with pytest.raises(NotFoundError, match="no part"):
        parts.get("document/3")


@pytest.mark.slow
def test_search_in_a_language_without_spaces(read_report):
    texts = {
        "a": "气候变化影响沿海城市的经济发展。我们保护森林和湿地。海平面上升威胁渔业。",
        "b": "政府支持可再生能源和经济发展。森林吸收二氧化碳。气候变化需要国际合作。",
    }
    network = muncoda.build_network(muncoda.read(texts, language="chinese"))
    reader = read_report(network)
    assert not differences(reader, network, [("森林",), ("气候变化",), ("经济发展",), ("森林", "湿地")])
    check_counted(reader, network)


@pytest.mark.slow
@needs_shared
def test_search_in_real_plans(read_report):
    network = muncoda.build_network(muncoda.read(sorted((SHARED / "corpora" / "climate75").iterdir())[:8]))
    reader = read_report(network)
    terms = [term for listed in network.themes().terms for term in listed.split(", ")[:2]]
    assert not differences(reader, network, [(typed,) for typed in TYPED + terms] + SEVERAL)
    check_counted(reader, network, step=23)
