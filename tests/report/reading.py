"""Fixtures that read a report as a person does, and fail on any console error or network request."""

import csv
import io
import os
from contextlib import contextmanager

import pytest

from muncoda.network import multiplex_of
from muncoda.report.page import write_page
from tests.report.chromium import DESKTOP, DRAWN, MISSING, chromium, chromium_path

# Two labels of one picture whose boxes cut into each other. A box is a little taller than its letters.
_OVERLAPS = """() => [...document.querySelectorAll('.plot')].flatMap((plot) => {
  const labels = [...plot.querySelectorAll('.textpoint text, .xtick text, .ytick text')];
  const boxes = labels.map((label) => {
    const { left, right, top, bottom, width, height } = label.getBoundingClientRect();
    const [x, y] = label.getAttribute('transform')?.includes('rotate(-90') ? [0.2 * width, 0] : [0, 0.2 * height];
    return { text: label.textContent, left: left + x, right: right - x, top: top + y, bottom: bottom - y };
  });
  return boxes.flatMap((a, at) => boxes.slice(0, at)
    .filter((b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom)
    .map((b) => [a.text, b.text]));
})"""


class Reader:
    def __init__(self, browser, path):
        self.page, self.faults = browser.new_page(viewport=DESKTOP), []
        self.page.set_default_timeout(15_000)
        self.page.on("console", lambda message: message.type == "error" and self.faults.append(message.text))
        self.page.on("pageerror", lambda error: self.faults.append(error.stack))
        self.page.on("dialog", lambda dialog: (self.faults.append(dialog.message), dialog.dismiss()))
        own = (path.as_uri(), "data:", "blob:")
        self.page.on("request", lambda request: request.url.startswith(own) or self.faults.append(request.url))
        self.page.goto(path.as_uri())
        self.page.wait_for_selector(DRAWN)

    @contextmanager
    def redrawing(self):
        """Wait until what is done in this block has drawn a view anew."""
        self.page.evaluate("document.querySelector('.view').classList.add('old')")
        yield
        try:
            self.page.wait_for_selector(f"{DRAWN} .view:not(.old)")
        finally:
            assert not self.faults

    def open(self, tab):
        """A part of the report as it first opens."""
        with self.redrawing():
            self.page.evaluate(
                """(label) => {
                  const tab = [...document.querySelectorAll('nav a')].find((tab) => tab.text === label);
                  tab.href = `${tab.hash.split('?')[0]}?visit=${performance.now()}`;
                }""",
                tab,
            )
            self.page.locator("nav").get_by_role("link", name=tab, exact=True).click()

    def tabs(self):
        return self.page.locator("nav a").all_inner_texts()

    def choose(self, label, value):
        with self.redrawing():
            self.page.get_by_role("combobox", name=label, exact=True).select_option(value)

    def search(self, typed):
        with self.redrawing():
            self.page.locator("#word").fill(typed)
            self.page.keyboard.press("Enter")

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

    def rows(self, title):
        return list(csv.DictReader(io.StringIO(self.saved(self.card(title), "CSV").decode("utf-8-sig"), newline="")))

    def cypher(self, title):
        self.card(title).get_by_role("button", name="Cypher").click()
        return self.card(title).locator("pre").inner_text()

    def click_on(self, element):
        """Plotly listens on a sheet that lies over its points."""
        element.scroll_into_view_if_needed()
        box = element.bounding_box()
        self.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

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
