"""Whole jobs in Chromium, by mouse at a desktop's width and by keyboard at a phone's."""

import os
import re
import zipfile
from pathlib import Path

import openpyxl
import pymupdf
import pytest
from playwright.sync_api import expect

from tests.answers.towns import TEXTS
from tests.report.chromium import DESKTOP, DRAWN, PHONE, chromium
from tests.workbench.serving import JOB_SECONDS, MANGROVES, SHEET, serving, town_files

pytestmark = pytest.mark.slow
expect.set_options(timeout=60_000)

DROP = """async (zone, files) => {
  const dataTransfer = new DataTransfer();
  for (const [name, text] of Object.entries(files)) dataTransfer.items.add(new File([text], name));
  zone.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


class Analyst:
    def __init__(self, page, by_keyboard):
        self.page, self.by_keyboard = page, by_keyboard
        self.main, self.dialog = page.locator("main"), page.locator("dialog")

    def use(self, control):
        if self.by_keyboard:
            control.press("Space" if control.get_attribute("type") == "checkbox" else "Enter")
        else:
            control.click()

    def push(self, name, within=None):
        self.use((within or self.page).get_by_role("button", name=name, exact=isinstance(name, str)).first)

    def follow(self, name, within=None):
        self.use((within or self.page).get_by_role("link", name=name, exact=True).first)

    def open(self, tab, view):
        self.follow(tab, self.page.locator("nav"))
        self.sees(view)

    def sees(self, view):
        self.page.locator(f'{DRAWN} [data-view="{view}"]').wait_for(timeout=1000 * JOB_SECONDS)
        assert self.page.evaluate("document.documentElement.scrollWidth <= innerWidth"), view

    def saved(self, name, folder):
        with self.page.expect_download() as saving:
            self.push(name)
        saving.value.save_as(path := folder / saving.value.suggested_filename)
        return path

    def drag(self, path, target):
        """As from a file manager: the browser itself is handed the path."""
        box, browser = target.bounding_box(), self.page.context.new_cdp_session(self.page)
        data = {"items": [], "files": [str(path)], "dragOperationsMask": 1}
        for event in ("dragEnter", "dragOver", "drop"):
            browser.send("Input.dispatchDragEvent", {"type": event, "x": box["x"] + 9, "y": box["y"] + 9, "data": data})

    def picture(self, name):
        """For a person to look at, if MUNCODA_SCREENSHOTS names a folder."""
        if folder := os.environ.get("MUNCODA_SCREENSHOTS"):
            self.page.screenshot(path=Path(folder, f"{name}-{self.page.viewport_size['width']}.png"))


@pytest.fixture(scope="module")
def browser():
    with chromium() as own:
        yield own


@pytest.fixture(params=["mouse", "keyboard"])
def analyst(request, browser):
    by_keyboard, errors = request.param == "keyboard", []
    with browser.new_context(viewport=PHONE if by_keyboard else DESKTOP) as context:
        page = context.new_page()
        page.set_default_timeout(60_000)
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.on(
            "console", lambda said: said.type == "error" and "status of 4" not in said.text and errors.append(said.text)
        )
        yield Analyst(page, by_keyboard)
    assert [error for error in errors if "ERR_CONNECTION" not in error] == []


@pytest.fixture
def at_towns(analyst, client):
    analyst.page.goto(client.address)
    analyst.sees("overview")
    return analyst


def test_a_question_leads_to_the_sentence_and_its_page(at_towns, tmp_path):
    analyst, page = at_towns, at_towns.page
    assert "token" not in page.url
    analyst.open("Ask", "ask")
    analyst.picture("questions")
    analyst.follow("Evidence")
    page.get_by_label("Words").fill("mangrove, ten hectares")
    analyst.push("Ask")
    expect(analyst.main.locator("blockquote p")).to_have_text(MANGROVES)
    page.reload()
    analyst.push("In context")
    expect(analyst.main.locator("blockquote p")).to_contain_text(TEXTS["town00"][-30:])
    assert MANGROVES in analyst.saved("Download CSV", tmp_path).read_text()
    analyst.push("PDF page")
    expect(analyst.dialog.locator(".pdf-mark").first).to_be_in_viewport()
    analyst.picture("pdf")
    page.keyboard.press("Escape")

    analyst.follow("All questions")
    analyst.follow("Compare", analyst.main)
    page.get_by_label("First").fill("town00")
    page.get_by_label("Second").fill("town1")
    analyst.push("Ask")
    expect(page.get_by_role("alert")).to_contain_text("Nearest: town1")
    page.get_by_label("Second").fill("town01")
    analyst.push("Ask")
    expect(analyst.main.locator("tbody tr").first.locator("blockquote")).to_have_count(2)
    analyst.picture("answer")
    analyst.follow("scores")
    expect(analyst.main.locator("tbody")).to_contain_text("direct likeness")

    analyst.follow("All questions")
    analyst.follow("Dendrogram")
    page.get_by_label("Colour by").fill("place")
    analyst.push("Draw")
    page.wait_for_function("() => document.querySelector('img.drawn')?.naturalWidth > 0")
    assert analyst.saved("Download PNG", tmp_path).read_bytes().startswith(b"\x89PNG")


def test_a_codebook_is_reviewed_by_keyboard_and_downloaded(at_towns, towns, tmp_path):
    analyst, page = at_towns, at_towns.page
    analyst.open("Codebook", "codebook")
    analyst.picture("codebook-empty")
    page.get_by_label("Topics, one on each line").fill("Waste: landfill\nReefs: coral reefs\nShelter")
    analyst.push("Add and code")
    cells = page.locator(".matrix tbody tr").first.locator("td:not(:first-child) a")
    count = len({own.strip() for own in TEXTS["town00"].split(".") if "landfill" in own})
    expect(cells).to_have_text(["12", "1", str(count)])
    analyst.picture("matrix")
    cells.first.focus()
    for key in ("ArrowRight", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    analyst.sees("review")
    for key in ("a", "r", "r", "k", "u"):
        page.keyboard.press(key)
    expect(page.locator(".verdict").filter(has_text=re.compile("ed$"))).to_have_text(["accepted", "rejected"])
    expect(page.locator('.judged[data-saved="false"]')).to_have_count(0)
    analyst.picture("review")
    page.get_by_label("A word or phrase").fill("mangroves")
    analyst.push("Find")
    analyst.push("Accept", page.locator(".judged", has_text=MANGROVES))
    page.go_back()
    expect(cells).to_have_text(["12", "1", str(count)])
    assert len(towns.query("verdicts")) == 3

    analyst.push("Edit terms of Shelter")
    analyst.dialog.get_by_role("textbox", name="Terms").fill('coral reefs, harbour\n"storms, and the council"')
    analyst.picture("terms")
    analyst.push("Save and code again")
    expect(cells).to_have_text(["12", "13", str(count)])
    expect(analyst.dialog).to_be_hidden()
    analyst.push("Edit terms of Shelter")
    expect(analyst.dialog.get_by_role("textbox", name="Terms")).to_have_value(
        'coral reefs\nharbour\n"storms, and the council"'
    )
    expect(analyst.dialog).not_to_contain_text("No document has")
    analyst.push("Close")
    book = openpyxl.load_workbook(path := analyst.saved("Download XLSX", tmp_path))
    assert [cell.value for cell in book["counts"][2]] == ["town00", 12, 13, count]
    with page.expect_file_chooser() as choosing:
        analyst.push("Send it back with verdicts")
    choosing.value.set_files(path)
    expect(analyst.main).to_contain_text("3 verdicts stored")

    analyst.push("Edit terms of Waste")
    analyst.push("Delete the topic")
    analyst.push("Delete")
    expect(cells).to_have_count(2)
    towns.query("MATCH (t:Topic) DETACH DELETE t", write=True)
    expect(page.get_by_role("heading", name="Give your topics")).to_be_visible()  # the page follows another's change


def test_themes_are_renamed_and_merged(at_towns, towns):
    analyst, page = at_towns, at_towns.page
    first, second = towns.network().themes().theme[:2]
    page.goto(f"{page.url.partition('#')[0]}#theme?theme={first}")
    analyst.push("Rename")
    page.get_by_role("textbox", name="Name").fill("<b>Ours</b>")
    analyst.push("Rename", analyst.dialog)
    expect(analyst.main.locator("h1")).to_contain_text("<b>Ours</b>")
    analyst.push("Merge with others")
    page.get_by_label("Name of the merged theme").fill("Both")
    analyst.use(page.get_by_label(second, exact=True))
    analyst.picture("merge")
    analyst.push("Merge", analyst.dialog)
    expect(analyst.main.locator("h1")).to_contain_text("Both")
    assert second not in set(towns.network().themes().theme)
    analyst.picture("theme")
    analyst.push("Undo my renaming or merger")
    expect(analyst.main.locator("h1")).to_contain_text(first)


def test_the_console_draws_expands_and_writes_only_when_switched(at_towns, towns):
    analyst, page = at_towns, at_towns.page
    analyst.open("Cypher", "cypher")
    page.locator("#query").fill("MATCH (d:Document {name: 'town03'}) RETURN d")
    page.locator("#query").press("Control+Enter")
    nodes = page.locator(".frame .marker")
    expect(nodes).to_have_count(1)
    if analyst.by_keyboard:
        page.get_by_role("combobox", name="Expand a node").press_sequentially("town03\n")
    else:
        nodes.click()
    expect(nodes.nth(10)).to_be_visible()
    nodes.first.scroll_into_view_if_needed()
    analyst.picture("network")

    page.locator("#query").fill("CREATE (n:Remark) RETURN 1 AS made")
    analyst.push("Run")
    expect(page.get_by_role("alert")).to_contain_text("read-only")
    analyst.use(page.get_by_label("Allow changes"))
    analyst.push("Run")
    expect(analyst.main).to_contain_text("nodes created: 1")
    expect(page.get_by_label("Allow changes")).not_to_be_checked()
    page.reload()
    analyst.sees("cypher")
    assert towns.query("MATCH (n:Remark) DELETE n RETURN count(n) AS n", write=True).n[0] == 1
    with page.expect_event("load"):
        pass

    page.get_by_label("Query", exact=True).select_option("word-users")
    page.get_by_label("Word").fill("lagoons")
    analyst.push("Run")
    expect(analyst.main.locator("tbody tr")).to_have_count(sum("lagoon" in text for text in TEXTS.values()))
    analyst.picture("catalog")
    analyst.follow("Network")
    expect(nodes.first).to_be_visible()


def test_an_edited_layer_is_scored_again_by_a_button(at_towns, towns):
    analyst, page = at_towns, at_towns.page
    analyst.open("Cypher", "cypher")
    page.locator("#query").fill("MATCH ()-[r:DOC_town03]->() WITH r LIMIT 1 DELETE r")
    analyst.use(page.get_by_label("Allow changes"))
    analyst.push("Run")
    analyst.push("Score the documents")
    expect(page.locator(".banner")).to_contain_text("16 documents", timeout=1000 * JOB_SECONDS)
    assert towns.query("MATCH (c:Corpus) RETURN c.state AS state").state[0] == "analyzed"


def test_the_reports_views_are_served_with_a_brief(at_towns, tmp_path):
    analyst = at_towns
    for tab in analyst.page.locator("nav a").all():
        analyst.open(tab.inner_text(), view := tab.get_attribute("data-view"))
        expect(analyst.main).not_to_contain_text("This cannot be shown")
        analyst.picture(f"tab-{view}")
    analyst.open("Each document", "document")
    assert "word/document.xml" in zipfile.ZipFile(analyst.saved("Download a brief", tmp_path)).namelist()


def test_a_page_without_the_token_shows_nothing(analyst, client):
    analyst.page.goto(client.origin)
    expect(analyst.main).to_contain_text("needs the workbench's token")
    assert "town" not in analyst.page.inner_text("body")


def test_from_an_empty_workspace_to_the_map(analyst, workspace, tmp_path):
    """It comes last, since it empties the database."""
    page, folder = analyst.page, tmp_path / "plans"
    folder.mkdir()
    shared = TEXTS["town01"]
    for name, data in (town_files() | {"town02.txt": f"{TEXTS['town02']}\n\n{shared}".encode(), "a.xyz": b"?"}).items():
        (folder / name).write_bytes(data)
    with serving(workspace) as client:
        page.goto(client.address)
        analyst.sees("files")
        analyst.picture("start")
        if analyst.by_keyboard:
            with page.expect_file_chooser() as choosing:
                analyst.push("Choose a folder")
            choosing.value.set_files(folder)
        else:
            analyst.drag(folder, page.locator(".drop-zone"))
        page.locator(".drop-zone").evaluate(DROP, {"plans.csv": SHEET.decode()})
        analyst.picture("gathered")
        analyst.push("Read 18 files")
        expect(page.locator(".job h1")).to_have_text("Reading the documents")
        analyst.picture("progress")
        analyst.sees("alike")
        banner = page.locator(".banner")
        expect(banner).to_contain_text("16 documents")
        expect(banner).to_contain_text("a.xyz was not read")
        assert not re.search("`|--", banner.inner_text())
        analyst.picture("arrival")

        with page.expect_event("load", timeout=1000 * JOB_SECONDS):
            analyst.push("Leave shared text out", banner)
        assert workspace.network().settings.drop_shared

        analyst.open("Files", "files")
        page.locator(".drop-zone").evaluate(
            DROP, {"town03.txt": TEXTS["town04"] + " So it ends.", "new.txt": TEXTS["town09"][:900]}
        )
        analyst.push("Read 2 files")
        expect(page.locator(".job .cause")).to_contain_text("town03", timeout=1000 * JOB_SECONDS)
        analyst.picture("failure")
        with page.expect_event("load", timeout=1000 * JOB_SECONDS):
            analyst.push("Do it anyway")
        analyst.use(page.get_by_label("Tick town05"))
        analyst.push("Remove the ticked documents")
        with page.expect_event("load", timeout=1000 * JOB_SECONDS):
            analyst.push("Remove", analyst.dialog)
        analyst.sees("files")
        assert set(workspace.network().names) == {*TEXTS, "new"} - {"town05"}
        assert "place" in workspace.documents()
        assert b"MUNCoDA" in analyst.saved("Report", tmp_path).read_bytes()
    expect(page.get_by_role("alert")).to_contain_text("has been closed")


def test_a_locked_pdf_a_setting_and_a_remedy_that_removes(browser, workspace, tmp_path):
    files = town_files() | {"copy.txt": TEXTS["town01"].encode()}
    with pymupdf.open(stream=files["town00.pdf"]) as pdf:
        files["town00.pdf"] = pdf.tobytes(encryption=pymupdf.PDF_ENCRYPT_AES_256, user_pw="sesame", owner_pw="other")
    with browser.new_context(viewport=DESKTOP) as context:
        analyst = Analyst(page := context.new_page(), by_keyboard=False)
        page.set_default_timeout(1000 * JOB_SECONDS)
        with serving(workspace) as client:
            client.change(drop=client.drop(files))
            page.goto(f"{client.address}#files")
            analyst.push("Give the password")
            with page.expect_event("load"):
                page.keyboard.type("sesame\n")
            expect(page.locator(".banner")).to_contain_text("17 documents")

            analyst.push("Remove the duplicates")
            with page.expect_event("load"):
                analyst.push("Remove", analyst.dialog)
            expect(page.locator(".banner")).to_contain_text("16 documents")

            for summary in ("Change the settings", "Filter"):
                page.get_by_text(summary, exact=True).click()
            page.get_by_label("Top pairs").fill("40")
            with page.expect_event("load"):
                analyst.push("Apply")
            assert workspace.network().settings.top_pairs == 40

        with serving(workspace) as client:  # a new sitting has forgotten the password
            page.goto(f"{client.address}#search?for=mangroves")
            analyst.push("PDF page")
            for password in ("wrong", "sesame"):
                expect(analyst.dialog.locator(".pdf-mark")).to_have_count(0)
                with page.expect_response("**/pdf-page?*"):
                    page.get_by_label("Password").fill(password)
                    analyst.push("Show the page")
                expect(analyst.dialog.locator("[aria-busy=true]")).to_have_count(0)
            expect(analyst.dialog.locator(".pdf-mark").first).to_be_in_viewport()
