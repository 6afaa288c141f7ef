"""Each view of the report, in a real browser, against the Python answers."""

import io
from xml.etree import ElementTree

import numpy as np
import pytest
from matplotlib.image import imread
from playwright.sync_api import expect

import muncoda
from muncoda.cypher.catalog import pasteable
from muncoda.network import multiplex_of
from muncoda.scores.bootstrap import bootstrap_support
from muncoda.scores.documents import map_positions, similarity_tree
from muncoda.scores.words import subject_areas
from tests.report.chromium import DESKTOP, PHONE
from tests.samples import METADATA, TEXTS

pytest_plugins = ["tests.report.reading"]

TOPICS = {"sea": ["sea", "reef", "climate change"], "power": ["solar", "zeppelin"]}


@pytest.fixture(scope="module")
def network():
    return muncoda.build_network(muncoda.read(TEXTS, metadata=METADATA), bootstrap=10)


@pytest.fixture(scope="module")
def reader(read_report, network):
    return read_report(network, topics=TOPICS)


def near(value):
    return pytest.approx(value, abs=6e-5)


def floats(rows, column):
    return [float(row[column]) for row in rows]


def labels(table):
    return [" + ".join(word for word in row if isinstance(word, str)) for row in table[["word1", "word2"]].to_numpy()]


def test_the_overview_says_what_was_read(reader, network):
    reader.open("What was read")
    documents, rows = network.documents(), reader.rows("The documents")
    assert reader.tile("Sentences").inner_text() == f"{documents['sentences'].sum():,}"
    assert [row["document"] for row in rows] == list(TEXTS)
    assert floats(rows, "coverage") == near(documents["coverage"].tolist())
    assert floats(rows, "cluster") == documents["cluster"].tolist()
    first, second = network.closest().iloc[0, :2]
    assert f"The two most alike are {first} and {second}" in reader.text()
    assert "not agreement" in reader.text()
    assert "--bootstrap\t10" in reader.text()


def test_common_ground_leads_to_real_sentences(reader, network):
    reader.open("What they share")
    common, rows = network.common(part="pairs"), reader.rows("Common ground")
    assert [row["pair"] for row in rows] == labels(common)
    assert floats(rows, "documents") == common["documents"].tolist()
    assert reader.page.locator("main blockquote p").all_inner_texts() == network.summary()["text"].tolist()

    reader.click_on(reader.page.locator(".bars .point").first)
    dialog = reader.page.get_by_role("dialog")
    dialog.wait_for()
    evidence = network.evidence(common["word1"][0], common["word2"][0])
    quoted = zip(
        dialog.locator("cite").all_inner_texts(), dialog.locator("blockquote p").all_inner_texts(), strict=True
    )
    assert set() < set(quoted) <= set(zip(evidence["file"], evidence["text"], strict=True))
    assert f"In {common['documents'][0]} of 12 documents" in dialog.inner_text()
    reader.page.keyboard.press("Escape")
    assert dialog.is_hidden()


@pytest.mark.parametrize("measure", ["network", "ls"])
def test_the_map_tree_and_heat_map_follow_the_measure(reader, network, measure):
    reader.open("Which are alike")
    reader.choose("Measure", measure)
    similarity = network.similarity(measure)
    for row in reader.rows("Heat map"):
        name = row.pop("document")
        assert {other: float(value) for other, value in row.items()} == near(similarity[name].to_dict())
    for row in reader.rows("Document map"):
        assert [float(row["x"]), float(row["y"])] == near(
            map_positions(multiplex_of(network), measure)[0][multiplex_of(network).document(row["document"])]
        )
    forks = reader.rows("Tree")
    assert floats(forks, "distance") == near(similarity_tree(multiplex_of(network), measure).linkage[:, 2])
    assert {forks[0]["joins"], forks[0]["with"]} == set(network.closest(measure).iloc[0, :2])
    if measure == "network":
        assert floats(forks, "support") == near(bootstrap_support(multiplex_of(network)).merges)
    else:
        assert {fork["support"] for fork in forks} == {""}


def test_a_document_chosen_in_one_picture_is_marked_in_all(reader, network):
    reader.open("Which are alike")
    reader.choose("Colour by", "subject")
    assert reader.page.locator(".legend button").all_inner_texts() == ["coast", "energy", "land"]
    tree = reader.card("Tree")
    name = tree.locator(".ytick text").all_text_contents()[7]
    reader.click_on(tree.locator(".subplot.x2y .point").nth(7))
    reader.page.get_by_role("heading", name=f"Nearest to {name}").wait_for()
    assert reader.page.locator("aside td:first-child").all_inner_texts() == network.neighbors(name)["neighbor"].tolist()
    marks = reader.page.evaluate("[...document.querySelectorAll('.plot')].map((plot) => plot.layout.shapes[0])")
    assert marks[0]["xanchor"] == near(map_positions(multiplex_of(network))[0][multiplex_of(network).document(name), 0])
    assert [mark["y0"] for mark in marks[1:]] == [6.5, 6.5]

    cells = reader.card("Heat map").locator(".hm image")
    cells.scroll_into_view_if_needed()
    box = cells.bounding_box()
    first, *_, last = tree.locator(".ytick text").all_text_contents()
    with reader.redrawing():
        reader.page.mouse.click(box["x"] + box["width"] - 5, box["y"] + 5)
    assert [reader.page.locator(side).input_value() for side in ("#a", "#b")] == [first, last]


def test_zooming_and_picking_a_level_choose_the_labels_anew(reader):
    reader.open("Which are alike")
    reader.choose("Colour by", "subject")
    chart = reader.card("Document map")
    with reader.redrawing():
        chart.get_by_role("button", name="land", exact=True).click()
    labels = chart.locator(".textpoint text")
    assert {label[:-1] for label in labels.all_text_contents()} == {"land"}
    chart.locator(".plot").hover()
    for _ in range(4):
        chart.locator('[data-title="Zoom in"]').click()
    expect(labels).to_have_count(0)
    chart.locator('[data-title="Reset axes"]').click()
    expect(labels).not_to_have_count(0)


def test_two_documents_in_either_order(reader, network):
    reader.open("Why")
    reader.choose("Compare", "land2")
    reader.choose("With", "coast1")
    compared = network.compare("land2", "coast1", limit=5, part="areas")
    themes, rows = compared, reader.rows("By subject area")
    assert reader.tile("Network similarity").inner_text() == f"{network.similarity()['land2']['coast1']:.3f}"
    assert [row["subject area"] for row in rows] == themes["area"].tolist()
    assert floats(rows, "share") == near((themes["share"] / themes["share"].sum()).tolist())
    quoted = reader.card("Subject by subject").locator("blockquote p").all_inner_texts()
    assert quoted[:2] == themes.iloc[0][["quote1", "quote2"]].tolist()
    assert reader.card("What they share").locator("cite").all_inner_texts() == ["land2", "coast1"]
    compared = network.compare("land2", "coast1", limit=6, part="peculiar")
    for name in ("land2", "coast1"):
        shown = reader.card(f"Only in {name}").locator(".term bdi").all_inner_texts()
        assert shown == compared[compared["document"] == name]["terms"].tolist()
    reader.choose("With", "land2")
    assert "the same document" in reader.text()


def test_a_documents_page(reader, network):
    reader.open("Each document")
    reader.choose("Document", "energy3")
    neighbors = network.neighbors("energy3", limit=5)
    listed = reader.page.locator(".neighbors li")
    assert listed.locator("strong").all_inner_texts() == neighbors["neighbor"].tolist()
    assert ", ".join(listed.first.locator(".term").all_inner_texts()) == neighbors["reasons"][0]
    for title, table in {
        "sets it apart": network.distinctive("energy3", limit=10, part="pairs"),
        "leaves out": network.gaps("energy3", limit=10, words=True),
    }.items():
        assert reader.card(title).locator(".term").all_inner_texts() == labels(table) != []
    summary = network.summary("energy3", sentences=3)["text"].tolist()
    assert reader.card("own words").locator("blockquote p").all_inner_texts() == summary
    assert floats(reader.rows("word network"), "count") == network.pairs("energy3", limit=50)["count"].tolist()
    assert reader.cypher("word network") == pasteable("strongest-pairs", document="energy3", limit=50)


def test_word_search_takes_any_spelling_and_pairs(reader, network):
    reader.open("Find a word")
    reader.search(" REEF ")
    counts = {name: text.count("reef") for name, text in TEXTS.items() if "reef" in text}
    assert {row["document"]: int(row["uses"]) for row in reader.rows("documents use it")} == counts
    assert reader.cypher("documents use it") == pasteable("word-users", word="reef")
    pairs = network.pairs()
    for row in reader.rows("Its neighbours"):
        words = row["pair"].split(" + ")
        assert int(row["layers"]) == (pairs["word1"].isin(words) & pairs["word2"].isin(words)).sum()
    reader.search("reef storm")
    quoted = reader.page.locator("main blockquote p").all_inner_texts()
    assert set() < set(quoted) <= set(network.evidence("reef", "storm")["text"])
    assert set(reader.page.locator("main mark").all_inner_texts()) == {"reef", "storm"}
    reader.search("reefer")
    assert "is not among the words kept" in reader.text()
    assert reader.card("start alike").get_by_role("link").all_inner_texts() == ["reef"]


def test_subject_areas_and_the_users_topics(reader, network):
    reader.open("Subjects")
    areas = subject_areas(multiplex_of(network))
    for row in reader.rows("Word map"):
        assert row["subject area"] == areas.names[areas.labels[multiplex_of(network).lookup.word(row["word"])] - 1]
    table = network.topic(topics=TOPICS).set_index(["document", "topic"])
    rows = reader.rows("Documents by topic")
    assert len(rows) == len(table)
    for row in rows:
        columns = ["sentences", "share", "depth"]
        assert [float(row[c]) for c in columns] == near(table.loc[(row["document"], row["topic"]), columns].tolist())
    assert "No document has zeppelin" in reader.text()


def test_groups_and_trends(reader, network):
    reader.open("Groups")
    groups = network.groups("subject", part="pairs")
    coast, rows = groups[groups["group"] == "coast"], reader.rows("coast 4 documents")
    assert [row["pair"] for row in rows] == labels(coast)
    assert floats(rows, "share of all the others") == near(coast["rest_share"].tolist())
    assert network.groups("subject", part="test").attrs["notes"][0] in reader.text()
    reader.choose("Group by", "year")
    rising = network.groups("year", part="rising")
    assert floats(reader.rows("Rising"), "share of the later documents") == near(rising["late_share"].tolist())


def test_layers_share_one_layout(reader):
    reader.open("Layers")
    reader.choose("Add a layer", "coast4")
    places = reader.page.evaluate(
        """[...document.querySelectorAll('.plot')].map((plot) => {
          const dots = plot.data.find((trace) => trace.customdata);
          return [plot.layout.xaxis.range, dots.customdata.map((word, at) => [word, dots.x[at], dots.y[at]])];
        })"""
    )
    assert len(places) == 3
    assert len({tuple(frame) for frame, _ in places}) == 1
    words = [tuple(word) for _, own in places for word in own]
    assert len(words) > len(set(words)) == len({word for word, *_ in words})
    with reader.redrawing():
        reader.page.get_by_role("button", name="Remove coast4").click()
    assert reader.page.locator(".plot").count() == 2


def test_a_picture_is_saved_with_its_labels_and_legend(reader):
    reader.open("Which are alike")
    reader.choose("Colour by", "subject")
    texts = set(ElementTree.fromstring(reader.saved(reader.card("Tree"), "SVG")).itertext())
    assert texts >= {*TEXTS, "coast", "energy", "land"}
    pixels = imread(io.BytesIO(reader.saved(reader.card("Heat map"), "PNG")))
    assert pixels.shape[1] > 1400
    assert 0.2 < np.mean(pixels[..., :3].min(axis=2) < 0.98) < 0.9


def test_every_picture_explains_itself_and_offers_its_numbers_and_cypher(reader):
    pictures = 0
    for tab in reader.tabs():
        reader.open(tab)
        for figure in reader.page.locator("figure").all()[:3]:
            pictures += 1
            assert figure.locator("figcaption .hint").inner_text()
            figure.get_by_role("button", name="Table").click()
            assert figure.locator("tbody tr").count()
            figure.get_by_role("button", name="Cypher").click()
            query = figure.locator("pre").inner_text()
            assert "MATCH" in query
            assert "$" not in query
    assert pictures >= 15


@pytest.mark.parametrize("screen", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_views_fit_the_screen_and_labels_stay_apart(reader, screen):
    with reader.redrawing():
        reader.page.set_viewport_size(screen | {"width": screen["width"] + 1})
    for tab in reader.tabs():
        reader.open(tab)
        assert reader.page.evaluate("document.documentElement.scrollWidth <= innerWidth"), tab
        assert not reader.overlapping_labels(), tab


def test_the_keyboard_reaches_a_sentence_and_keeps_its_place(reader):
    page = reader.page
    reader.open("What was read")
    page.locator("nav").get_by_role("link", name="Each document").focus()
    with reader.redrawing():
        page.keyboard.press("Enter")
    page.keyboard.press("Tab")
    before = page.locator("h1").inner_text()
    with reader.redrawing():
        page.keyboard.press("ArrowDown")
    assert page.locator("h1").inner_text() != before
    assert page.evaluate("document.activeElement.id") == "document"
    for _ in range(12):
        if not page.locator(".term:focus").count():
            page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    page.get_by_role("dialog").wait_for()
    page.keyboard.press("Escape")
    assert page.locator(".term:focus").count() == 1
    with reader.redrawing():
        page.go_back()
    assert page.locator("h1").inner_text() == before


def test_printing_all_puts_every_part_on_paper(reader):
    import pymupdf

    reader.page.evaluate("window.print = () => {}")
    with reader.redrawing():
        reader.page.get_by_role("button", name="Print all").click()
    titles = reader.page.locator("h1").all_inner_texts()
    with reader.redrawing():  # the page goes back to one view afterwards
        printed = "".join(page.get_text() for page in pymupdf.open(stream=reader.page.pdf()))
    assert len(titles) == len(reader.tabs())
    assert all(title in printed for title in titles)
    assert "PNG" not in printed
