"""PDF: glyphs become lines, lines stacks, stacks paragraphs, and those are joined across columns and pages."""

import threading

from muncoda.loader.reading.formats.extract import Extract, Options
from muncoda.loader.reading.formats.hyphens import Spellings
from muncoda.loader.reading.formats.pdf import furniture, glyphs
from muncoda.loader.reading.formats.pdf.document import opened, stated_labels, stated_title
from muncoda.loader.reading.formats.pdf.flow import blocks_of
from muncoda.loader.reading.formats.pdf.paragraphs import body_style, mark_title, paragraphs_of
from muncoda.loader.reading.formats.pdf.reading import Reading

_TURN = threading.Lock()  # PyMuPDF is not thread-safe, and a Dask worker may run tasks on several threads


def read(data: bytes, options: Options) -> Extract:
    """The blocks of a PDF in reading order, with a warning for whatever could not be read."""
    with _TURN, opened(data, options.password) as document:
        reading = Reading(document, options.language)
        title, labels, count = stated_title(document), stated_labels(document), document.page_count
    pages = reading.pages
    warnings = reading.warnings() + glyphs.mend(pages)
    body = body_style(pages)
    printed = furniture.strip(pages, body.size)
    spellings = Spellings("\n".join([page.text() for page in pages]))
    paragraphs = [paragraph for page in pages for paragraph in paragraphs_of(page, body)]
    mark_title(paragraphs)
    blocks = blocks_of(paragraphs, spellings)
    if not blocks:
        raise reading.no_text()
    return Extract(
        blocks,
        title=title or next((block.text for block in blocks if block.kind == "title"), None),
        pages=count,
        unread_pages=reading.unread,
        page_labels=_differing(labels) or _differing(printed),
        warnings=warnings,
    )


def _differing(labels: dict[int, str]) -> dict[int, str]:
    return {page: label for page, label in labels.items() if label != str(page)}
