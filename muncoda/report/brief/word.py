"""A brief as a Word file."""

from __future__ import annotations

import io
import zipfile
from pathlib import Path

import docx
from docx.document import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.shared import Cm, Pt, RGBColor

from muncoda.report.brief.blocks import Block, Brief, Chart

_PAGE, _MARGIN = (Cm(21), Cm(29.7)), Cm(1.8)  # A4
_PICTURE_WIDTH = Cm(17)
_INK, _BLUE, _GREY = "222222", "0B4F7A", "555555"
# By kind of block: Word's style; the size of its letters, and the space before and after it, in points; its colour.
_STYLES = {
    "title": ("Title", 18, 0, 4, _BLUE),
    "heading": ("Heading 1", 12, 11, 1, _BLUE),
    "text": ("Body Text", 10, 6, 2, _INK),
    "quote": ("Quote", 9.5, 1, 3, _INK),
    "caveat": ("List Bullet", 8.5, 1, 1, _INK),
}


def write_docx(blocks: Brief, path: Path) -> None:
    document = _styled_document()
    for block in blocks:
        if isinstance(block, Chart):
            picture = document.add_picture(io.BytesIO(block.png), width=_PICTURE_WIDTH)
            picture._inline.docPr.set("descr", block.description)  # python-docx has no property for alternative text
            document.paragraphs[-1].paragraph_format.space_after = Pt(0)
            document.paragraphs[-1].paragraph_format.space_before = Pt(8)
        else:
            _add(document, block)
    document.core_properties.title = document.paragraphs[0].text
    document.save(saved := io.BytesIO())
    # An archive dates its members. Without the dates, the same brief is the same bytes.
    with zipfile.ZipFile(saved) as dated, zipfile.ZipFile(path, "w") as archive:
        for name in dated.namelist():
            archive.writestr(zipfile.ZipInfo(name), dated.read(name), zipfile.ZIP_DEFLATED)


def _styled_document() -> Document:
    document = docx.Document()
    document.core_properties.author = document.core_properties.comments = ""
    page = document.sections[0]
    page.page_width, page.page_height = _PAGE
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = _MARGIN
    for name, size, before, after, colour in _STYLES.values():
        style = document.styles[name]
        style.element.get_or_add_rPr()._remove_rFonts()  # the template's own font would outrank ours
        style.font.name, style.font.size, style.font.color.rgb = "Arial", Pt(size), RGBColor.from_string(colour)
        style.font.italic = False
        spacing = style.paragraph_format
        spacing.space_before, spacing.space_after, spacing.line_spacing = Pt(before), Pt(after), 1
    document.styles["Quote"].paragraph_format.left_indent = Cm(0.6)
    document.styles.add_style("Source", WD_STYLE_TYPE.CHARACTER).font.color.rgb = RGBColor.from_string(_GREY)
    return document


def _add(document: Document, block: Block) -> None:
    paragraph = document.add_paragraph(style=_STYLES[block.kind][0])
    if block.lead:
        paragraph.add_run(f"{block.lead} ", "Strong")
        paragraph.paragraph_format.keep_with_next = True  # a claim stays with its quote
    paragraph.add_run(block.text)
    if block.source:
        paragraph.add_run(f" ({block.source})", "Source")
