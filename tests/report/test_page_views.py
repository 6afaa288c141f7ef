"""Whole jobs in the report, in a real browser, against the answers of `Network`."""

import io
import re
from itertools import combinations, permutations
from xml.etree import ElementTree

import pymupdf
import pytest
from PIL import Image
from playwright.sync_api import expect

from muncoda.network import multiplex_of
from tests.report.chromium import DESKTOP, PHONE
from tests.report.plans import LABELS, TOPICS, label, plans

pytest_plugins = ["tests.report.reading"]


@pytest.fixture(scope="module")
def network():
    return plans()


@pytest.fixture(scope="module")
def opened(read_report, network):
    return read_report(network, topics=TOPICS)


@pytest.fixture
def reader(opened):
    opened.page.set_viewport_size(DESKTOP)
    return opened


def headings(card):
    return card.locator(".finding h3 > a").all_inner_texts()


def test_the_first_screen_says_what_the_documents_and_their_clusters_are_about(reader, network):
    reader.open("overview")
    main = reader.page.locator(".prose p").first.locator("bdi").all_inner_texts()
    assert main
    assert set(main) <= set(network.themes().theme)
    named = [own.replace(";", ",") for own in reader.page.locator(".cluster h3").all_inner_texts()]
    assert [own.strip() for own in named] == network.clusters().sort_values("cluster").themes.unique().tolist()
    assert "Ashmouth and Weyford have the most borrowed text" in reader.text()
    assert [row["document"] for row in reader.rows("The documents")] == LABELS


def test_every_count_of_a_theme_opens_the_sentences_that_it_counts(reader, network):
    theme = network.themes().theme[0]
    reader.open("theme", theme=theme)
    card = reader.card("Who gives it most room")
    shown, table = reader.rows(card), network.themes(theme, part="documents").query("sentences > 0")
    assert {row["document"]: int(row["sentences"]) for row in shown} == dict(
        zip(table.document_label, table.sentences, strict=True)
    )
    rows = reader.sentences_behind(card.locator("tbody button").first)
    expected = network.themes(theme, shown[0]["document"], part="sentences")
    assert sorted(row["text"] for row in rows) == sorted(expected.quote)
    pair = reader.page.locator(".term").first
    count = int(pair.locator("small").inner_text())
    assert len(reader.sentences_behind(pair)) == count


def test_the_pages_own_answers_are_pythons(reader, network):
    names, themes = network.names, network.themes().theme.tolist()
    some = [0, 1, 5, 12]
    pairs = list(combinations(some, 2))
    for (a, b), shared in zip(pairs, reader.calls("answers/themes.js", "sharedThemes", pairs), strict=True):
        assert [themes[own] for own in shared] == network.compare(names[a], names[b], None).theme.dropna().tolist()

    against_all = [(own, [other for other in range(len(names)) if other != own]) for own in some]
    for own, found in zip(some, reader.calls("answers/themes.js", "stressedThemes", against_all), strict=True):
        table = network.distinctive(names[own], None)
        assert {themes[row["theme"]]: row["strength"] for row in found} == pytest.approx(
            dict(zip(table.theme, table.strength, strict=True))
        )

    words = multiplex_of(network).text.vocabulary.words
    for a, b in permutations([0, 12]):
        [found] = reader.calls("answers/words.js", "peculiarTerms", [[a, b, 8]])
        table = network.compare(names[a], names[b], part="peculiar").query("document == @names[@a]")
        assert len(table)
        assert [" + ".join(words[word] for word in row["words"]) for row in found] == table.terms.tolist()


def test_any_two_documents_compare_in_full(reader, network):
    reader.open("compare", document="town00")
    reader.pick("With", "Weywick")
    assert reader.page.locator("h1").inner_text() == "Ashford and Weywick"
    assert reader.tile("Theme similarity").inner_text() == f"{network.similarity().loc['town00', 'town15']:.3f}"
    assert headings(reader.card("both dwell on")) == network.compare("town00", "town15", 5).theme.tolist()
    emphasis = network.compare("town00", "town15", 5, part="emphasis")
    assert headings(reader.card("Where Weywick says more")) == emphasis[emphasis.document == "town15"].theme.tolist()
    term = reader.card("Words only in Ashford").locator(".term").first
    expected = network.evidence(*term.inner_text().split(" + "), document="town00")
    assert [(row["document"], row["text"]) for row in reader.sentences_behind(term)] == [
        ("Ashford", text) for text in expected.text
    ]


def test_a_documents_page_and_a_quote_in_its_context(reader, network):
    reader.open("document", document="town02")
    assert headings(reader.card("What it stresses")) == network.distinctive("town02", 4).theme.tolist()
    assert headings(reader.card("What it leaves out")) == network.gaps("town02", limit=4).theme.tolist()
    neighbors, shown = network.neighbors("town02", 5), reader.card("Most like it")
    assert shown.locator("strong").all_inner_texts() == list(map(label, neighbors.neighbor))
    assert shown.locator(".reasons").all_inner_texts() == neighbors.reasons.tolist()
    quote = reader.card("In its own words").locator("blockquote").first
    alone = quote.locator("p").inner_text()
    quote.get_by_role("button", name="In context").click()
    expect(quote.locator(".context")).to_have_count(2)
    around = quote.locator("p").inner_text().strip()
    assert alone in around != alone
    assert around in " ".join(multiplex_of(network).text.sentences)


def test_borrowed_passages_stand_side_by_side(reader):
    reader.open("shared-text")
    reader.follow(reader.page.locator("tbody tr").first.get_by_role("link", name="passage"))
    assert reader.page.locator("h1").inner_text() == "Text that Ashmouth and Weyford share"
    passage = reader.page.locator(".sides").filter(has_text="ferry")
    assert {"Easter", "winter"} <= set(passage.locator("mark").all_inner_texts())
    reader.open("shared-text", document="town12", other="town01")
    assert "winter" in passage.locator("blockquote").first.inner_text()


def test_groups_and_common_ground_speak_in_themes(reader, network):
    reader.open("groups", column="place")
    assert headings(reader.card("coast")) == network.groups("place").query("group == 'coast'").theme.tolist()[:3]
    reader.choose("Group by", "year")
    rising = network.groups("year", part="trends").query("change == 'rising'")
    assert headings(reader.card("Rising")) == rising.theme.tolist()[:3]
    reader.open("common")
    assert headings(reader.card("most of them treat")) == network.common(8).theme.tolist()


def test_subject_areas_agree_with_their_table_and_name_the_deepest_document(reader, network):
    reader.open("subjects")
    rows, areas = reader.rows(reader.card(re.compile(r"^\d+ subject area"))), network.subjects()
    assert [row["largest share of their words"] for row in rows] == areas.top_documents.tolist()
    depth = network.topic(topics=TOPICS).round(3).groupby("topic")
    for row in reader.rows("The given topics"):
        own = depth.get_group(row["topic"])
        assert row["deepest"] in map(label, own.document[own.depth == own.depth.max()])


def test_layers_mark_only_what_no_other_of_the_documents_has(reader, network):
    chosen = ["town00", "town01", "town12"]
    reader.open("layers", layer=chosen)
    assert len({card.bounding_box()["y"] for card in reader.page.locator("figure").all()}) == 1
    rows = reader.rows("Ashford")
    for row in rows[::4]:
        holders = set(network.evidence(*row["pair"].split(" + ")).document)
        assert row["also in"] == ", ".join(label(own) for own in chosen[1:] if own in holders)
    listed = reader.card("Ashford").locator(".alone .term bdi").all_inner_texts()
    assert listed == [row["pair"] for row in rows if not row["also in"]] != []
    reader.card("Ashford").locator("line.link").first.dispatch_event("click")
    expect(reader.dialog.locator("h2")).to_contain_text("in Ashford")
    reader.close_dialog()


def test_the_chosen_document_follows_and_an_unknown_one_is_refused(reader):
    reader.open("document")
    reader.pick("Document", "town09")
    reader.tab("Themes")
    reader.tab("Which are alike")
    assert reader.card("Document map").locator(".label[font-weight='600']").text_content() == "Normouth"
    reader.card("Tree").locator(".name", has_text="Camton").click()
    reader.tab("Each document")
    assert reader.page.locator("h1").inner_text() == "Camton"
    reader.open("document", document="Atlantis")
    assert "There is no document “Atlantis”" in reader.text()
    reader.pick("Choose another", "ashw")
    assert reader.page.locator("h1").inner_text() == "Ashwick"


def test_the_chosen_document_is_never_compared_with_itself(reader):
    reader.open("compare", document="town00", other="town09")
    reader.tab("Each document")
    reader.pick("Document", "town09")
    reader.tab("Compare")
    assert reader.page.locator("h1").inner_text() == "Normouth and Ashford"


def test_zooming_keeps_the_chosen_document_in_sight(reader):
    reader.open("alike", document="town09")
    for _ in range(5):
        reader.card("Document map").get_by_role("button", name="Zoom in").click()
        expect(reader.card("Document map").locator(".ring")).to_have_count(1)


def test_back_and_a_turned_phone_keep_the_place_and_the_dialog(reader):
    reader.open("document", document="town03")
    term = reader.card("In its own words").locator(".term").first
    term.focus()
    top = reader.page.evaluate("scrollY")
    reader.page.keyboard.press("Enter")
    title = reader.dialog.locator("h2").inner_text()
    reader.follow(reader.dialog.locator("cite a").first)
    expect(reader.dialog).to_have_count(0)
    with reader.redrawing():
        reader.page.go_back()
    assert reader.page.evaluate("scrollY") == top > 0
    reader.page.set_viewport_size(PHONE)
    expect(reader.dialog.locator("h2")).to_have_text(title)
    reader.close_dialog()
    expect(term).to_be_focused()


def test_a_heat_map_opens_a_cell_by_mouse_or_keyboard_and_stays_on_the_page(reader):
    reader.open("alike")
    address, cells = reader.page.url, reader.card("Heat map").locator("image")
    cells.dblclick(position={"x": 5, "y": 50})
    expect(reader.dialog).to_contain_text("Compare them in full")
    assert reader.page.url == address
    reader.close_dialog()
    reader.open("themes")
    reader.card("Themes by documents").locator(".frame > svg").focus()
    for key in ("ArrowDown", "ArrowRight"):
        reader.page.keyboard.press(key)
    count = re.search(r"\d+ sentences?", reader.page.locator(".tip").inner_text())[0]
    reader.page.keyboard.press("Enter")
    expect(reader.dialog.locator(".count")).to_have_text(count)
    reader.close_dialog()


def test_a_table_sorts_and_grows_to_its_last_row(reader, network):
    reader.open("overview")
    card = reader.card("The documents")
    card.get_by_role("button", name="words", exact=True).click()
    longest = network.documents().sort_values("words", ascending=False, kind="stable").name
    assert card.locator("tbody a").all_inner_texts() == list(map(label, longest))
    assert reader.page.evaluate(
        """async () => {
          const { table } = await import("page/table.js");
          const element = table([["n"], ...Array.from({ length: 4000 }, (_, n) => [n])]);
          document.querySelector(".view").append(element);
          for (let turn = 0; turn < 4; turn++) {
            element.firstChild.scrollTop = 1e9;
            await new Promise((resume) => requestAnimationFrame(() => setTimeout(resume)));
          }
          return element.querySelector("tbody").lastChild.textContent === "3,999";
        }"""
    )


def test_a_saved_picture_has_its_title_measure_and_whole_legend(reader, network):
    reader.open("alike", measure="ls", colour="city")
    scores = network.similarity("ls").rename(index=label, columns=label)
    for row in reader.rows("Heat map"):
        assert [float(row[own]) for own in LABELS] == scores.loc[row["document"], LABELS].round(3).tolist()
    card = reader.card("Document map")
    card.get_by_role("button", name="Zoom in").click()
    assert set(card.locator(".label").all_text_contents()) <= set(LABELS)
    svg = ElementTree.fromstring(reader.saved(card, "SVG"))
    direct = svg.findall("{*}text")
    assert {own.text for own in direct} >= {"Document map: Layer similarity (L_s)", *LABELS}
    assert max(float(own.get("y")) for own in direct) < float(svg.get("height"))
    png = Image.open(io.BytesIO(reader.saved(reader.card("Heat map"), "PNG"))).convert("RGB")
    assert (10, 47, 94) in {colour for _, colour in png.getcolors(2**24)}


@pytest.mark.parametrize("screen", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_views_fit_the_screen_and_show_no_code(reader, screen):
    reader.page.set_viewport_size(screen)
    for view in [*reader.views(), "theme"]:
        reader.open(view, document="town01", **{"for": "solid waste"})
        assert reader.page.evaluate("document.documentElement.scrollWidth <= innerWidth"), view
        assert not reader.overlapping_labels(), view
        assert not re.findall(r"`|--\w|\w=|muncoda |NaN|undefined|\bnull\b|\bfalse\b|\[object", reader.text()), view


@pytest.mark.slow
def test_printing_all_puts_every_view_on_paper(reader):
    reader.open("overview")
    reader.page.evaluate("() => { print = () => document.body.classList.add('printed'); }")
    reader.page.get_by_role("button", name="Print all").click()
    reader.page.wait_for_selector(".printed")
    with pymupdf.open(stream=reader.page.pdf()) as pdf:
        printed = " ".join(page.get_text() for page in pdf)
    assert all(title in printed for title in ("Themes by documents", "Document map", "What it leaves out", "Layers"))
    expect(reader.page.locator(".view")).to_have_count(1)
