"""Awkward names and texts, and corpora with little to show, in a real browser."""

from xml.etree import ElementTree

import pandas as pd
import pymupdf
import pytest

import muncoda
from muncoda.cypher.catalog import pasteable
from muncoda.network import multiplex_of
from muncoda.report.page import comparisons, measures
from tests.samples import METADATA, TEXTS, write_folder

pytest_plugins = ["tests.report.reading"]

NAMES = [
    "</script><img src=x onerror=alert(1)>",
    "<b>bold</b> &amp; <br>",
    "%{x} $\\alpha$ $limit",
    '=SUM(A1)+"1"',
    "-it's",
    "001",
    "2019",
    "NA",
    "__proto__",
    "خطة المناخ",
    "a&b=c#d?e",
    "@home",
]
SENTENCE = "The <i>zebra</i> and the okapi </script><script>alert(1)</script> graze by שלום river."


@pytest.fixture(scope="module")
def awkward():
    texts = {name: f"{text}\n\nA zebra grazes." for name, text in zip(NAMES, TEXTS.values(), strict=True)}
    table = pd.DataFrame({"name": NAMES, "<u>kind</u>": ["<a href='x'>one</a>", "=2+2"] * 6})
    corpus = muncoda.read(texts, metadata=table)
    corpus.files[0].sentences.text[-1] = SENTENCE  # plain text loses its tags when it is read, but a PDF does not
    return muncoda.build_network(corpus)


@pytest.fixture(scope="module")
def reader(read_report, awkward):
    return read_report(awkward)


def visit_all(reader):
    texts = {}
    for tab in reader.tabs():
        reader.open(tab)
        texts[tab] = reader.text()
        assert not {"NaN", "undefined", "null", "false", "[object"} & set(texts[tab].replace(".", " ").split()), tab
    return texts


def test_names_stay_text_in_pictures_and_their_files(reader, awkward):
    assert sorted(NAMES) == awkward.names
    visit_all(reader)
    reader.open("Which are alike")
    reader.choose("Colour by", "<u>kind</u>")
    ticks = [tick.strip("\u2068\u2069") for tick in reader.card("Heat map").locator(".ytick text").all_text_contents()]
    assert set(ticks) >= set(NAMES[1:])
    assert any(tick.startswith("</script>") for tick in ticks)
    assert not reader.page.locator("main :is(img, b, u, script, svg a)").count()
    saved = set(ElementTree.fromstring(reader.saved(reader.card("Heat map"), "SVG")).itertext())
    assert saved >= {"<a href='x'>one</a>", "<u>kind</u>", "001", "%{x} $\\alpha$ $limit"}

    tree = reader.card("Tree")
    row = tree.locator(".ytick text").all_text_contents().index(NAMES[2])
    reader.click_on(tree.locator(".subplot.x2y .point").nth(row))
    assert NAMES[2] in tree.locator(".hovertext").text_content()


def test_a_spreadsheet_takes_no_cell_for_a_formula(reader):
    reader.open("Which are alike")
    rows = reader.rows("Heat map")
    guarded = {f"'{name}" if name[0] in "=+-@" else name for name in NAMES}
    assert {row["document"] for row in rows} == guarded == set(rows[0]) - {"document"}


@pytest.mark.parametrize("name", [NAMES[0], NAMES[2], NAMES[3], NAMES[8], NAMES[9], NAMES[10]])
def test_a_name_survives_the_address_and_cypher(reader, name):
    reader.open("Each document")
    reader.choose("Document", name)
    assert reader.page.locator("h1").inner_text() == name
    limit = len(reader.rows("word network"))
    assert reader.cypher("word network") == pasteable("strongest-pairs", document=name, limit=limit)


def test_a_name_is_quoted_for_the_shell(reader):
    reader.open("Each document")
    reader.choose("Document", "-it's")
    assert reader.card("leaves out").locator("code").inner_text() == "muncoda gaps -- '-it'\\''s'"


def test_a_sentence_shows_as_it_was_written(reader):
    reader.open("Find a word")
    reader.search("zebra okapi")
    assert set(reader.page.locator("main blockquote p").all_inner_texts()) == {SENTENCE}
    reader.search("<img src=x onerror=alert(1)>")
    assert "“<img” is not among the words" in reader.text()


def test_two_documents_without_metadata_or_quotes(read_report):
    network = muncoda.build_network(muncoda.read({name: TEXTS[name] for name in ("coast1", "land1")}))
    reader = read_report(network, quotes=False)
    texts = visit_all(reader)
    assert "With two documents" in texts["Which are alike"]
    assert "no metadata" in texts["Groups"]
    for tab in ("What they share", "Why", "Each document", "Find a word"):
        assert "--no-quotes" in texts[tab]


def test_empty_layers_and_a_document_without_pairs(read_report):
    texts = {name: TEXTS[name] for name in ("coast1", "coast2", "land1")} | {"word": "Harbour.", "copy": TEXTS["land1"]}
    texts["aloof"] = "Violins and cellos tune."
    network = muncoda.build_network(muncoda.read(texts), min_documents=2, min_tfidf=0.01)
    assert not len(multiplex_of(network).layers.each[multiplex_of(network).document("aloof")])
    reader = read_report(network)
    shown = visit_all(reader)
    assert "Exact duplicates" in shown["What was read"]
    assert "Its layer is empty" in shown["Each document"]
    reader.open("Which are alike")
    reader.choose("Measure", "ls")
    assert "Left out, with no score by this measure: aloof, word" in reader.text()
    reader.open("Why")
    reader.choose("With", "word")
    assert "word has no pair of words" in reader.text()
    reader.open("Each document")
    reader.choose("Document", "word")
    assert "cannot be compared" in reader.text()


def test_a_large_corpus_says_what_it_has_for_distant_documents(read_report, monkeypatch):
    monkeypatch.setattr(comparisons, "ALL_PAIRS", 5)
    monkeypatch.setattr(comparisons, "ALL_THEMES", 5)
    monkeypatch.setattr(measures, "MATRIX_DOCUMENTS", 6)
    network = muncoda.build_network(muncoda.read(TEXTS, metadata=METADATA), clusters=12)
    reader = read_report(network)
    reader.open("Which are alike")
    assert len(reader.rows("Heat map")) == 6
    symbols = reader.page.evaluate("document.querySelector('.plot').data[0].marker")
    assert len(set(zip(symbols["color"], symbols["symbol"], strict=True))) == 12
    reader.open("Why")
    assert reader.card("What they share").count()
    first, second = network.closest().iloc[-1, :2]
    reader.choose("Compare", first)
    reader.choose("With", second)
    assert f"muncoda compare {first} {second}" in reader.text()
    assert reader.card(f"What sets {second} apart").locator(".term").count()


def test_a_quotation_cites_its_page_and_an_unread_file_is_named(read_report, tmp_path):
    folder = write_folder(tmp_path / "plans", {"land1": TEXTS["land1"]})
    (folder / "broken.pdf").write_bytes(b"%PDF-1.7 and no more")
    with pymupdf.open() as pdf:
        for line in ("The harbour wall protects the town.", "The zebra and the okapi graze by the river."):
            pdf.new_page().insert_text((72, 300), line)
        pdf.save(folder / "zoo.pdf")
    reader = read_report(muncoda.build_network(muncoda.read(folder)))
    assert "broken.pdf" in reader.card("Warnings").inner_text()
    assert str(tmp_path) not in reader.text()
    reader.open("Find a word")
    reader.search("zebra + okapi")
    assert reader.page.locator("main cite").all_inner_texts() == ["zoo.pdf, page 2"]
