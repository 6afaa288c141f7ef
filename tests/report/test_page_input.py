"""Awkward names and texts, and corpora with little to show, in a real browser."""

import csv
import io
from xml.etree import ElementTree

import pandas as pd
import pymupdf
import pytest

import muncoda
from muncoda.answers.shared.absence import absence_notes
from muncoda.cypher.catalog import pasteable
from muncoda.network import multiplex_of
from muncoda.report.page import measures, sentences, shared_text
from muncoda.report.spreadsheets import write_csv
from tests.report.plans import plans
from tests.samples import TEXTS, write_folder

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


def visit_all(reader, **choices):
    texts = {}
    for view in reader.views():
        reader.open(view, **choices)
        texts[view] = reader.text()
        assert not {"NaN", "undefined", "null", "false", "[object"} & set(texts[view].replace(".", " ").split()), view
        assert "cannot be shown" not in texts[view]
        assert "`" not in texts[view]
    return texts


def test_names_stay_text_in_pictures_and_their_files(reader, awkward):
    assert sorted(NAMES) == awkward.names
    reader.open("alike", colour="<u>kind</u>")
    assert set(reader.card("Heat map").locator(".name").all_text_contents()) >= set(NAMES)
    assert not reader.page.locator("main :is(img, b, u, script)").count()
    saved = set(ElementTree.fromstring(reader.saved(reader.card("Heat map"), "SVG")).itertext())
    assert saved >= {"<a href='x'>one</a>", "<u>kind</u>", *NAMES}


@pytest.mark.slow
def test_every_view_takes_awkward_names(reader):
    for name in NAMES:
        reader.open("document", document=name)
        assert reader.page.locator("h1").inner_text() == name
    visit_all(reader, document=NAMES[0])


def test_the_page_guards_a_csv_and_fills_in_cypher_as_python_does(reader):
    cells = [*NAMES, " =1", "\t1", "\r1", "a\r\n1", "\n1", "\u00a0+1", "a=b", "'=1", 'say "no"', "a,b"]
    stream = io.StringIO(newline="")
    write_csv(pd.DataFrame({"=text": cells, "number": -1.5}), stream)
    [written] = reader.calls("saving.js", "csv", [[[["=text", "number"], *([cell, -1.5] for cell in cells)]]])
    assert [row[0] for row in csv.reader(io.StringIO(written, newline=""))] == [
        row[0] for row in csv.reader(io.StringIO(stream.getvalue(), newline=""))
    ]

    cases = [["strongest-pairs", {"document": name, "limit": 3}] for name in NAMES]
    cases += [["word-sentences", {"word": word}] for word in [*cells, "$word $(layer) $& \\u0041", "\u2028😀"]]
    assert reader.calls("cypher.js", "cypher", cases) == [pasteable(name, **given) for name, given in cases]


def test_a_sentence_shows_as_it_was_written(reader):
    reader.open("search")
    reader.search("zebra + okapi")
    assert set(reader.page.locator("main blockquote p").all_inner_texts()) == {SENTENCE}
    reader.search("<img src=x onerror=alert(1)>")
    assert "Nothing was found for “<img src=x onerror=alert(1)>”" in reader.text()


@pytest.mark.slow
def test_two_documents_without_metadata_or_quotes(read_report):
    network = muncoda.build_network(muncoda.read({name: TEXTS[name] for name in ("coast1", "land1")}))
    reader = read_report(network, quotes=False)
    texts = visit_all(reader, **{"for": "reefs"})
    assert "With two documents" in texts["alike"]
    assert "no metadata" in texts["groups"]
    assert "Words and phrases that make them alike" in texts["compare"]
    for view in ("common", "compare", "document", "search"):
        assert "without the documents' sentences" in texts[view]


@pytest.mark.slow
def test_themes_without_quotes(read_report):
    texts = visit_all(read_report(plans(), quotes=False), document="town01", other="town12", **{"for": "lagoon"})
    assert "In 8 of 16 documents" in texts["search"]
    assert not any("ferry between" in text or " will go with " in text for text in texts.values())


@pytest.mark.slow
def test_empty_layers_a_copy_and_a_document_without_pairs(read_report):
    texts = {name: TEXTS[name] for name in ("coast1", "coast2", "land1")} | {"word": "Harbour.", "copy": TEXTS["land1"]}
    texts["aloof"] = "Violins and cellos tune."
    network = muncoda.build_network(muncoda.read(texts), min_documents=2, min_tfidf=0.01)
    reader = read_report(network)
    shown = visit_all(reader, document="aloof")
    assert "Exact duplicates" in shown["overview"]
    assert "Its layer is empty" in shown["document"]
    assert reader.calls("answers/words.js", "absenceNotes", [[0, 1], [1, 0]]) == [
        absence_notes(multiplex_of(network), 0, [1]),
        [],
    ]
    reader.open("alike", measure="ls")
    assert "Left out, with no score by this measure: aloof, word" in reader.text()
    assert "word has no pair of words" in visit_all(reader, document="word")["compare"]
    shown = visit_all(reader, document="land1", other="copy")
    assert "the same text" in shown["compare"]
    assert "the same text" in shown["shared-text"]


@pytest.mark.slow
def test_a_large_report_says_what_it_leaves_out(read_report, monkeypatch):
    monkeypatch.setattr(measures, "MATRIX_DOCUMENTS", 6)
    monkeypatch.setattr(shared_text, "MARKED_PASSAGES", 0)
    reader = read_report(plans())
    reader.open("alike")
    assert len(reader.rows("Heat map")) == 6
    reader.open("shared-text", document="town12", other="town01")
    sides = reader.page.locator(".sides").filter(has_text="ferry").locator("blockquote").all_inner_texts()
    assert ["before winter" in sides[0], "before Easter" in sides[1]] == [True, True]

    monkeypatch.setattr(sentences, "MOST_CHARACTERS", 20_000)
    reader = read_report(plans())
    texts = visit_all(reader, **{"for": "lagoon"})
    assert "A search finds only those" in texts["overview"]
    assert "A search finds only those" in texts["search"]
    reader.open("search", **{"for": "lagoon"})
    assert set() < {row["text"] for row in reader.rows("The sentences")} < set(plans().evidence("lagoon").text)


@pytest.mark.slow
def test_a_quotation_cites_its_page_and_an_unread_file_is_named(read_report, tmp_path):
    folder = write_folder(tmp_path / "plans", {"land1": TEXTS["land1"]})
    (folder / "broken.pdf").write_bytes(b"%PDF-1.7 and no more")
    with pymupdf.open() as pdf:
        for line in ("The harbour wall protects the town.", "The zebra and the okapi graze by the river."):
            pdf.new_page().insert_text((72, 300), line)
        pdf.save(folder / "zoo.pdf")
    reader = read_report(muncoda.build_network(muncoda.read(folder)))
    assert "broken.pdf" in reader.card("Good to know").inner_text()
    assert str(tmp_path) not in reader.text()
    reader.open("search", **{"for": "zebra + okapi"})
    assert reader.page.locator("main cite").inner_text().startswith("zoo · zoo.pdf · page 2")
