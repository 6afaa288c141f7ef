"""Bytes to blocks. A format is a module with `read(data, options) -> Extract`, and a line in READERS."""

import re
from html import unescape
from html.entities import html5
from importlib import import_module

from muncoda.errors import InputError
from muncoda.loader.reading.formats.extract import Extract, Options

# Named, not imported, so that a worker loads only the libraries of the formats that it meets.
READERS = {
    **dict.fromkeys((".txt", ".text", ""), "text"),
    **dict.fromkeys((".md", ".markdown"), "markdown"),
    **dict.fromkeys((".html", ".htm", ".xhtml"), "html"),
    **dict.fromkeys((".srt", ".vtt"), "subtitles"),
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
    **dict.fromkeys((".ass", ".ssa", ".sbv", ".sub", ".ttml"), "Save it as SRT or VTT."),
    ".json": "Save it as JSON Lines (.jsonl), with a document on each line.",
}


# A tag that is closed again, or one that needs no closing. "x <y and z> 3" is neither.
_TAG = re.compile(r"</[a-z][\w:.-]{0,30}>|<(?:br|p|li|hr) ?/?>|<(?:img|a|p|div|span) [^<>]{0,200}=", re.IGNORECASE)
# Publishers' XML, which abstracts keep, has a prefix or a name of its own for what HTML has a tag for.
_XML_TAG = re.compile(r"<(/?)(?:[a-z]+:)?([a-z][\w-]*)", re.IGNORECASE)
_AS_HTML = {"title": "h2", "sec": "section", "abstract": "section", "abstracttext": "p", "para": "p", "list-item": "li"}
_ENTITY = re.compile(r"&(?:amp;)*(#\d{1,7}|#[xX][\da-fA-F]{1,6}|[a-zA-Z]\w{1,30});")


def check_supported(extension: str) -> None:
    """Raise InputError, with the remedy, for a kind of file that has no reader."""
    if extension not in READERS:
        remedy = _REMEDIES.get(extension, "Save it as PDF, DOCX, ODT, HTML, EPUB, Markdown or text (.txt).")
        raise InputError(f"{extension} files are not supported. {remedy}")


def read_string(text: str) -> Extract:
    """The blocks of text that was given as such. Cells that were scraped from the web often keep their tags."""
    if not _TAG.search(text):
        text = _ENTITY.sub(_character, text)
    if _TAG.search(text):
        if "<html" not in text[:1000].lower():
            text = _XML_TAG.sub(lambda tag: f"<{tag[1]}{_AS_HTML.get(tag[2].lower(), tag[2])}", text)
        return import_module(f"{__name__}.markdown").from_markdown(_ENTITY.sub(r"&\1;", text))
    return import_module(f"{__name__}.text").from_text(text)


def _character(entity: re.Match[str]) -> str:
    """An entity may have been escaped twice: "&amp;quot;". The "&T;" of "AT&T; Verizon" is none."""
    once = f"&{entity[1]};"
    return unescape(once) if entity[1][0] == "#" or once[1:] in html5 else entity[0].replace("&amp;", "&")


def read(extension: str, data: bytes, options: Options) -> Extract:
    """The blocks of a file of this kind."""
    return import_module(f"{__name__}.{READERS[extension]}").read(data, options)
