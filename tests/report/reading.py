"""Fixtures that read a report as a person does, and fail on any console error or network request."""

import csv
import io
import os
from contextlib import contextmanager
from urllib.parse import urlencode

import pytest

from muncoda.network import multiplex_of
from muncoda.report.page import write_page
from tests.report.chromium import DESKTOP, DRAWN, MISSING, chromium, chromium_path

# Two labels of one picture whose boxes cut into each other. A box is a little taller than its letters.
_OVERLAPS = """() => [...document.querySelectorAll('.frame')].flatMap((frame) => {
  const boxes = [...frame.querySelectorAll('.label')].map((label) => {
    const { left, right, top, bottom, height } = label.getBoundingClientRect();
    const [text, slack] = [label.textContent, height / 4];
    return { text, left: left + 2, right: right - 2, top: top + slack, bottom: bottom - slack };
  });
  return boxes.flatMap((a, at) => boxes.slice(0, at)
    .filter((b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom)
    .map((b) => [a.text, b.text]));
})"""
_CALL = "async ([module, name, calls]) => { const own = (await import(module))[name];"
_CALL += " return Promise.all(calls.map((given) => own(...given))); }"


class Reader:
    def __init__(self, browser, path):
        self.page, self.faults = browser.new_page(viewport=DESKTOP), []
        self.page.set_default_timeout(30_000)
        self.page.on("console", lambda message: message.type == "error" and self.faults.append(message.text))
        self.page.on("pageerror", lambda error: self.faults.append(error.stack))
        self.page.on("dialog", lambda dialog: (self.faults.append(dialog.message), dialog.dismiss()))
        own = (path.as_uri(), "data:", "blob:")
        self.page.on("request", lambda request: request.url.startswith(own) or self.faults.append(request.url))
        self.page.goto(path.as_uri())
        self.page.wait_for_selector(DRAWN)
        self.dialog = self.page.locator("dialog[open]")
        self._visits = 0

    @contextmanager
    def redrawing(self):
        """Wait until what is done in this block has put another view on the screen."""
        self.page.evaluate(
            """() => { for (const old of window.marked ?? []) old.classList.remove('old');
              window.marked = [document.querySelector('.view')]; marked[0].classList.add('old'); }"""
        )
        yield
        try:
            self.page.wait_for_selector(f"{DRAWN} .view:not(.old):not(:has([aria-busy='true']))")
        finally:
            assert not self.faults

    def open(self, view, **choices):
        """A view by its address."""
        self._visits += 1
        with self.redrawing():
            address = f"{view}?{urlencode(choices | {'visit': self._visits}, doseq=True)}"
            self.page.evaluate("(address) => { location.hash = address; }", address)

    def follow(self, link):
        with self.redrawing():
            link.click()

    def tab(self, label):
        self.follow(self.page.locator("nav").get_by_role("link", name=label, exact=True))

    def views(self):
        return self.page.locator("nav a").evaluate_all("(tabs) => tabs.map((tab) => tab.dataset.view)")

    def choose(self, label, value):
        with self.redrawing():
            self.page.get_by_role("combobox", name=label, exact=True).select_option(value)

    def pick(self, label, typed):
        """Type into a long list, letter by letter."""
        with self.redrawing():
            self.page.get_by_role("combobox", name=label, exact=True).click()
            self.page.keyboard.type(typed)
            self.page.keyboard.press("Enter")

    def search(self, typed):
        with self.redrawing():
            self.page.locator("#typed").fill(typed)
            self.page.keyboard.press("Enter")

    def calls(self, module, name, arguments):
        """What a function of the page's scripts returns for each list of arguments."""
        return self.page.evaluate(_CALL, [f"page/{module}", name, arguments])

    def text(self):
        return self.page.locator("main").inner_text()

    def card(self, title):
        return self.page.locator(".card").filter(has=self.page.locator("h2", has_text=title))

    def tile(self, label):
        return self.page.locator(".tiles > div").filter(has=self.page.get_by_text(label, exact=True)).locator("dd")

    def saved(self, card, kind):
        with self.page.expect_download() as download:
            card.get_by_role("button", name=kind, exact=True).click()
        assert download.value.suggested_filename.endswith(f".{kind.lower()}")
        return download.value.path().read_bytes()

    def rows(self, card):
        """The CSV of a card, given as itself or by its title."""
        content = self.saved(self.card(card) if isinstance(card, str) else card, "CSV")
        return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline="")))

    def close_dialog(self):
        self.page.evaluate("() => { window.left = new Promise((resume) => { onpopstate = () => resume(); }); }")
        self.page.keyboard.press("Escape")
        self.page.evaluate("Promise.race([left, new Promise((_, fail) => setTimeout(fail, 20000))])")

    def sentences_behind(self, count):
        """The rows of the dialog that a count opens."""
        count.click()
        rows = self.rows(self.dialog)
        self.close_dialog()
        return rows

    def cypher(self, card):
        card.get_by_text("Cypher", exact=True).click()
        return card.locator("pre").inner_text()

    def overlapping_labels(self):
        return self.page.evaluate(_OVERLAPS)


@pytest.fixture(scope="module")
def read_report(tmp_path_factory):
    """Writes a network's report and opens it."""
    if not chromium_path():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(MISSING)
    readers = []
    with chromium() as browser:

        def read(network, **options):
            path = tmp_path_factory.mktemp("report") / "report.html"
            write_page(multiplex_of(network), path, **options)
            readers.append(Reader(browser, path))
            return readers[-1]

        yield read
    assert not [fault for reader in readers for fault in reader.faults]
