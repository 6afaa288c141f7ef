"""Opening a PDF, and what it says of itself."""

from __future__ import annotations

import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from muncoda.errors import InputError, LimitError
from muncoda.loader.reading.formats.extract import LockedError
from muncoda.runtime import limits

if TYPE_CHECKING:
    import pymupdf

DAMAGED = "The PDF is damaged or incomplete. Fetch it again, or open it in a viewer and save a new copy."

_LOST_CONTENT = re.compile(r"zlib error|premature end|syntax error|cannot load object|is not a stream|read error")
_NO_TITLE = re.compile(r"^Microsoft \w+ - |\.\w{3,4}$|_|^\W*(?:untitled|unknown|document|slide|powerpoint)\b", re.I)
_one_at_a_time = threading.Lock()  # PyMuPDF is not safe on threads, and a Dask worker has several


def faults() -> tuple[type[Exception], ...]:
    """What PyMuPDF raises on a broken file: MuPDF's own errors, and built-in ones from its Python layer."""
    import pymupdf

    return pymupdf.mupdf.FzErrorBase, RuntimeError, ValueError, IndexError


@contextmanager
def opened(data: bytes, password: str | None) -> Iterator[pymupdf.Document]:
    """The document, with MuPDF silent while it is open."""
    import pymupdf

    with _one_at_a_time:
        tools = pymupdf.TOOLS
        shown = tools.mupdf_display_errors(), tools.mupdf_display_warnings()
        tools.mupdf_display_errors(False)
        tools.mupdf_display_warnings(False)
        tools.reset_mupdf_warnings()
        tools.set_icc(False)  # exact colours take time, and say nothing of the text
        try:
            with _open(data, password) as document:
                yield document
        finally:
            tools.set_icc(True)
            tools.reset_mupdf_warnings()
            tools.mupdf_display_errors(shown[0])
            tools.mupdf_display_warnings(shown[1])


def _open(data: bytes, password: str | None) -> pymupdf.Document:
    import pymupdf

    # MuPDF goes by content, and would open a web page or a picture that was saved under this extension.
    if b"%PDF-" not in data[:4096]:
        raise InputError("This is not a PDF, or its start is damaged. Fetch it again, or give it its right extension.")
    try:
        document = pymupdf.open(stream=data, filetype="pdf")
        if document.is_encrypted and not (password and document.authenticate(_as_text(password))):
            cause = "The password does not open this PDF" if password else "The PDF needs a password"
            raise LockedError(f"{cause}. Type it at the prompt, or set MUNCODA_PDF_PASSWORD.")
        pages = document.page_count
    except faults() as error:
        raise InputError(DAMAGED) from error
    if not document.is_pdf or pages == 0:
        raise InputError(DAMAGED)
    if pages > limits.PAGES:
        raise LimitError(f"The PDF has {pages:,} pages, and the limit is {limits.PAGES:,}. Split it into parts.")
    return document


def _as_text(password: str) -> str:
    """An environment variable may hold bytes that are not UTF-8, which MuPDF's binding refuses."""
    return password.encode(errors="replace").decode()


def lost_content() -> bool:
    """Whether MuPDF has skipped broken data since this was last asked. It only logs that."""
    import pymupdf

    return bool(_LOST_CONTENT.search(pymupdf.TOOLS.mupdf_warnings(reset=True)))


def stated_title(document: pymupdf.Document) -> str | None:
    """The title in the file's properties, unless a program put a file name or a placeholder there."""
    title = " ".join(((document.metadata or {}).get("title") or "").split())
    return title if title.isprintable() and any(map(str.isalpha, title)) and not _NO_TITLE.search(title) else None


def stated_labels(document: pymupdf.Document) -> dict[int, str]:
    """The page labels that the file defines, by page from 1."""
    from pymupdf.utils import construct_label

    # Page.get_label would parse the whole table again for each page.
    try:
        rules = sorted(document.get_page_labels(), key=lambda rule: rule["startpage"])
    except faults():
        return {}
    labels = {}
    for rule, end in zip(rules, [*(rule["startpage"] for rule in rules[1:]), document.page_count], strict=False):
        style, first = rule.get("style", ""), rule["firstpagenum"]
        if style != "D" and first > limits.PAGES:
            continue  # a Roman numeral grows with its value
        first -= style in ("a", "A")  # construct_label counts letters from 0
        for index in range(max(0, rule["startpage"]), min(end, document.page_count)):
            labels[index + 1] = construct_label(style, rule["prefix"], first + index - rule["startpage"])
    return {number: label for number, label in labels.items() if label and label.isprintable()}
