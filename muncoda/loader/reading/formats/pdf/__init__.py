"""PDF: glyphs become lines, lines stacks, stacks paragraphs, and those are joined across columns and pages."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

from muncoda.loader.reading.formats.extract import Extract, Options
from muncoda.loader.reading.formats.hyphens import Spellings
from muncoda.loader.reading.formats.pdf import furniture, glyphs, losses
from muncoda.loader.reading.formats.pdf.document import opened, stated_labels, stated_title
from muncoda.loader.reading.formats.pdf.flow import blocks_of
from muncoda.loader.reading.formats.pdf.paragraphs import body_style, mark_title, paragraphs_of
from muncoda.loader.reading.formats.pdf.reading import Reading


@contextmanager
def _no_collections() -> Iterator[None]:
    """Pages make many small objects and no cycles, so the garbage collector would search them in vain."""
    enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if enabled:
            gc.enable()


@_no_collections()
def read(data: bytes, options: Options) -> Extract:
    """The blocks of a PDF in reading order, with a warning for whatever could not be read."""
    with opened(data, options.password) as document:
        reading = Reading(document, options)
        title, labels, count = stated_title(document), stated_labels(document), document.page_count
    pages = reading.pages
    warnings = reading.warnings() + glyphs.mend(pages)
    body = body_style(pages)
    stripped = furniture.strip(pages, body.size)
    spellings = Spellings("\n".join([page.text() for page in pages]))
    paragraphs = [paragraph for page in pages for paragraph in paragraphs_of(page, body, spellings)]
    mark_title(paragraphs)
    blocks = blocks_of(paragraphs, spellings)
    if not blocks:
        raise reading.no_text()
    return Extract(
        blocks,
        title=title or next((block.text for block in blocks if block.kind == "title"), None),
        pages=count,
        unread_pages=reading.unread,
        page_labels=_differing(labels) or _differing(stripped.numbers),
        warnings=warnings + losses.warnings(pages, blocks, stripped.texts),
    )


def _differing(labels: dict[int, str]) -> dict[int, str]:
    return {page: label for page, label in labels.items() if label != str(page)}
