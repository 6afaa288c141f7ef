"""Bytes to blocks. A format is a module with `read(data, options) -> Extract`, and a line in READERS."""

import re
from importlib import import_module

from muncoda.errors import InputError
from muncoda.loader.reading.formats.extract import Extract, Options

# Named, not imported, so that a worker loads only the libraries of the formats that it meets.
READERS = {
    **dict.fromkeys((".txt", ".text", ""), "text"),
    **dict.fromkeys((".md", ".markdown"), "markdown"),
    **dict.fromkeys((".html", ".htm", ".xhtml"), "html"),
    ".docx": "docx",
    ".odt": "odt",
    ".epub": "epub",
    ".pdf": "pdf",
}

_REMEDIES = {
    **dict.fromkeys((".doc", ".rtf", ".pages", ".wpd"), "Save it as DOCX or PDF."),
    **dict.fromkeys((".ppt", ".pptx", ".odp", ".key", ".mht", ".mhtml", ".eml", ".msg"), "Save it as PDF."),
    **dict.fromkeys((".zip", ".7z", ".rar", ".tar", ".gz", ".tgz"), "Unpack it first."),
    **dict.fromkeys((".jpg", ".jpeg", ".png", ".tif", ".tiff"), "If it is a scanned page, save it as PDF."),
    **dict.fromkeys((".ods", ".numbers"), "Save it as XLSX or CSV."),
    ".json": "Save it as JSON Lines (.jsonl), with a document on each line.",
}


_TAG = re.compile(r"</(?:p|div|span|a|b|i|em|strong|li|td|h[1-6])>|<br ?/?>")


def check_supported(extension: str) -> None:
    """Raise InputError, with the remedy, for a kind of file that has no reader."""
    if extension not in READERS:
        remedy = _REMEDIES.get(extension, "Save it as PDF, DOCX, ODT, HTML, EPUB, Markdown or text (.txt).")
        raise InputError(f"{extension} files are not supported. {remedy}")


def read_string(text: str) -> Extract:
    """The blocks of text that was given as such. Cells that were scraped from the web often keep their tags."""
    if _TAG.search(text):
        return import_module(f"{__name__}.markdown").from_markdown(text)
    return import_module(f"{__name__}.text").from_text(text)


def read(extension: str, data: bytes, options: Options) -> Extract:
    """The blocks of a file of this kind."""
    return import_module(f"{__name__}.{READERS[extension]}").read(data, options)
