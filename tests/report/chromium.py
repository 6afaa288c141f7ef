"""A report open in the Chromium of this machine."""

import os
import shutil
from contextlib import contextmanager

QUIET = (
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
)
MISSING = "No Chromium was found. Install it, or name it in MUNCODA_CHROMIUM."
DESKTOP, PHONE = {"width": 1280, "height": 850}, {"width": 360, "height": 740}
DRAWN = 'main[aria-busy="false"]'


def chromium_path():
    return shutil.which(os.environ.get("MUNCODA_CHROMIUM", "chromium")) or shutil.which("chromium-browser")


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    if not chromium_path():
        raise FileNotFoundError(MISSING)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium_path(), args=QUIET)
        try:
            yield browser
        finally:
            browser.close()
