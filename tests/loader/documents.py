"""Small files in each format, made in memory."""

import io
import zipfile

from muncoda.loader.reading.formats.extract import Options
from muncoda.loader.reading.parsing import Content, parse

WORD = (
    'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
    'xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships" '
    'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'
)


def parsed(extension, data):
    return parse(
        Content("a", "a" + extension, "", extension, data.encode() if isinstance(data, str) else data), Options()
    )


def texts(extension, data):
    return parsed(extension, data).sentences.text


def kinds(extension, data):
    sentences = parsed(extension, data).sentences
    return list(zip(sentences.kind, sentences.text, strict=True))


def zipped(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in members.items():
            archive.writestr(zipfile.ZipInfo(name), text, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def run(text, properties=""):
    return f"<w:r><w:rPr>{properties}</w:rPr><w:t>{text}</w:t></w:r>"


def docx(body, notes="", styles="", linked=("none", "")):
    """`linked` is the name and content of a part, whose id is x."""
    return zipped(
        {
            "word/document.xml": f"<w:document {WORD}><w:body>{body}</w:body></w:document>",
            "word/footnotes.xml": f"<w:footnotes {WORD}>{notes}</w:footnotes>",
            "word/styles.xml": f'<w:styles {WORD}><w:style w:styleId="Titre1"><w:name w:val="heading 1"/></w:style>'
            f"{styles}</w:styles>",
            "word/_rels/document.xml.rels": f'<Links><Relationship Id="x" Target="{linked[0]}"/></Links>',
            f"word/{linked[0]}": linked[1],
        }
    )


def odt(body, styles=""):
    names = " ".join(f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in ("office", "text", "table"))
    text = f"<automatic-styles>{styles}</automatic-styles><office:body><office:text>{body}</office:text></office:body>"
    return zipped({"content.xml": f"<office:document-content {names}>{text}</office:document-content>"})


def epub(chapters, extra=None):
    """The chapters are stored, and listed in the manifest, in the reverse of their reading order."""
    order = range(len(chapters))
    items = "".join(f'<item id="c{i}" href="c%20{i}.xhtml" media-type="application/xhtml+xml"/>' for i in order[::-1])
    spine = "".join(f'<itemref idref="c{i}"/>' for i in order)
    return zipped(
        {
            "META-INF/container.xml": '<container><rootfile full-path="book/content.opf"/></container>',
            "book/content.opf": f"<package><metadata><title>A book</title></metadata><manifest>{items}</manifest>"
            f"<spine>{spine}</spine></package>",
            **{
                f"book/c {i}.xhtml": f"<html><head><title/></head><body>{chapters[i]}</body></html>"
                for i in order[::-1]
            },
            **(extra or {}),
        }
    )


def xlsx(rows, merged=(), **cells):
    import openpyxl

    workbook = openpyxl.Workbook()
    for row in rows:
        workbook.active.append(row)
    for span in merged:
        workbook.active.merge_cells(span)
    for name, value in cells.items():
        workbook.active[name] = value
    buffer = io.BytesIO()
    workbook.save(buffer)
    return buffer.getvalue()


def pdf(html, password=None):
    import pymupdf

    document = pymupdf.open()
    document.new_page().insert_htmlbox(pymupdf.Rect(72, 72, 420, 770), html)
    if password:
        return document.tobytes(encryption=pymupdf.PDF_ENCRYPT_AES_256, user_pw=password, owner_pw="owner")
    return document.tobytes()
