"""The main jobs in Firefox."""

import os
import shutil

import pytest

from muncoda.network import multiplex_of
from muncoda.report.page import write_page
from tests.report.chromium import DRAWN
from tests.report.plans import plans

pytestmark = pytest.mark.slow
FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
DRIVER = shutil.which(os.environ.get("MUNCODA_GECKODRIVER", "geckodriver"))


@pytest.fixture
def firefox(tmp_path):
    if not (FIREFOX and DRIVER):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("It needs Firefox, and geckodriver on PATH.")
    from selenium import webdriver

    options = webdriver.FirefoxOptions()
    options.binary_location = FIREFOX
    options.add_argument("--headless")
    options.set_preference("browser.download.folderList", 2)
    options.set_preference("browser.download.dir", str(tmp_path))
    options.set_preference("browser.download.alwaysOpenPanel", False)
    with webdriver.Firefox(options, webdriver.FirefoxService(DRIVER)) as browser:
        browser.set_window_size(1280, 900)
        browser.implicitly_wait(60)
        yield browser


def test_reading_comparing_searching_and_saving(firefox, tmp_path):
    from selenium.webdriver import Keys
    from selenium.webdriver.support.wait import WebDriverWait

    def css(selector):
        return firefox.find_element("css selector", selector)

    def until(condition):
        WebDriverWait(firefox, 60).until(lambda _: condition())

    def shows(selector, text):
        until(
            lambda: firefox.execute_script("return document.querySelector(arguments[0])?.innerText", selector) == text
        )

    def tab(view):
        css(f"nav a[data-view='{view}']").click()
        return css(f"{DRAWN} .view[data-view='{view}']")

    network = plans()
    write_page(multiplex_of(network), tmp_path / "report.html")
    firefox.get((tmp_path / "report.html").as_uri())
    assert "Their main themes are" in css(f"{DRAWN} .view").text
    for view in [own.get_attribute("data-view") for own in firefox.find_elements("css selector", "nav a")]:
        assert "cannot be shown" not in tab(view).text

    tab("document")
    css("#document").click()
    css("#document").send_keys("Camton", Keys.ENTER)
    shows("h1", "Camton")
    tab("compare")
    css("#other").click()
    css("#other").send_keys("town15", Keys.ENTER)
    shows("h1", "Camton and Weywick")
    count = css(".sides .opener")
    count.send_keys(Keys.ENTER)
    shows("dialog[open] .count", count.text)
    firefox.back()
    until(lambda: not css("dialog").is_displayed())
    shows("h1", "Camton and Weywick")

    tab("search")
    css("#typed").send_keys('"solid waste"', Keys.ENTER)
    shows("main .count", f"{len(network.evidence('solid waste'))} sentences")

    tab("alike")
    for kind in ("PNG", "CSV"):
        firefox.find_element("xpath", f"(//figure)[2]//button[.='{kind}']").click()
        path = tmp_path / f"similarity-themes.{kind.lower()}"
        until(lambda path=path: path.exists() and path.stat().st_size > 1000)

    firefox.set_window_size(450, 800)
    until(lambda: firefox.execute_script("return document.querySelector('.frame > svg').clientWidth < 450"))
    assert firefox.execute_script("return document.documentElement.scrollWidth <= innerWidth")
