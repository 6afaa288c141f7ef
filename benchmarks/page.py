"""A report's size, how soon it is usable, and how soon a click answers, in Chromium."""

import sys
from pathlib import Path

from tests.report.chromium import DESKTOP, DRAWN, chromium

READING_SECONDS = 2  # on the first view, before the first click

# From a click, or a choice of the last option, to the frame that shows the answer, and to the end of all drawing.
_CLICK = """async (element) => {
  const main = document.querySelector("main");
  const start = performance.now();
  const frame = () => new Promise((resume) => requestAnimationFrame(() => setTimeout(resume)));
  const opens = element.ariaHasPopup === "dialog";
  const answering = () => (opens ? !document.querySelector("dialog[open]") : main.ariaBusy === "true");
  const until = async (waiting) => {
    do await frame(); while (waiting() && performance.now() - start < 60000);
    return (performance.now() - start) / 1000;
  };
  if (element.options) {
    element.selectedIndex = element.options.length - 1;
    element.dispatchEvent(new Event("change"));
  } else element.click();
  return [await until(answering), await until(() => document.querySelector("[aria-busy=true]"))];
}"""


def figures(report: Path) -> dict[str, float]:
    """The clicks are on every tab, and in each view on every list of choices and on the first word or pair.

    A click has answered when its view or dialog is drawn. The whole view includes the cards that are filled later.
    """
    clicks = []
    with chromium() as browser:
        page = browser.new_page(viewport=DESKTOP)
        page.goto(report.resolve().as_uri())
        page.wait_for_selector(DRAWN)
        usable = page.evaluate("performance.now()") / 1000
        page.wait_for_timeout(1000 * READING_SECONDS)
        for tab in page.locator("nav a").all():
            clicks.append(tab.evaluate(_CLICK))
            for element in page.locator("main select").all() + page.locator("main .term").all()[:1]:
                if element.count():
                    clicks.append(element.evaluate(_CLICK))
            page.keyboard.press("Escape")
            page.wait_for_function("() => !history.state.dialog")
    return {
        "size in MB": report.stat().st_size / 1e6,
        "seconds until it is usable": usable,
        "slowest click, seconds": max(answered for answered, _ in clicks),
        "slowest whole view, seconds": max(drawn for _, drawn in clicks),
    }


if __name__ == "__main__":
    for name, value in figures(Path(sys.argv[1])).items():
        print(f"{name}: {value:.3f}")
