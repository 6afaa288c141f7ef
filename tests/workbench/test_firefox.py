"""The main job in Firefox: from dropped files to a reviewed workbook."""

import openpyxl
import pytest

from tests.report.chromium import DRAWN
from tests.report.test_page_firefox import firefox  # noqa: F401 (a fixture)
from tests.workbench.serving import JOB_SECONDS, SHEET, serving, town_files

pytestmark = pytest.mark.slow


def test_dropping_coding_reviewing_and_downloading(firefox, workspace, tmp_path):  # noqa: F811
    from selenium.webdriver import Keys
    from selenium.webdriver.support.wait import WebDriverWait

    def css(selector):
        return firefox.find_element("css selector", selector)

    def press(text):
        firefox.find_element("xpath", f"//button[.='{text}']").send_keys(Keys.ENTER)

    files = town_files() | {"plans.csv": SHEET}
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    firefox.implicitly_wait(JOB_SECONDS)
    with serving(workspace) as client:
        firefox.get(client.address)
        css("#files").send_keys("\n".join(str(tmp_path / name) for name in files))
        press("Read 17 files")
        WebDriverWait(firefox, JOB_SECONDS).until(lambda _: "#alike" in firefox.current_url)
        assert css(f"{DRAWN} [data-view='alike'] .frame svg").is_displayed()

        css("nav [data-view='codebook']").click()
        css("textarea").send_keys("Reefs: coral reefs")
        press("Add and code")
        css(".matrix a.stated").click()
        css(f"{DRAWN} .judged").send_keys("r")
        css(".judged[data-verdict='rejected'][data-saved='true']")
        press("PDF page")
        assert css("dialog .pdf-mark").is_displayed()
        press("Close")

        WebDriverWait(firefox, 60).until(lambda _: firefox.execute_script("return !history.state.dialog"))
        css("nav [data-view='codebook']").click()
        press("Download XLSX")
        saved = tmp_path / "codebook.xlsx"
        WebDriverWait(firefox, 60).until(lambda _: saved.exists() and saved.stat().st_size > 1000)
    assert [cell.value for cell in openpyxl.load_workbook(saved)["counts"][2]] == ["town00", 11]
