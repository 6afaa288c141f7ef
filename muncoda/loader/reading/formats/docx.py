"""Word documents as they read with all changes accepted. Notes follow the text; headers and comments are left out."""

import posixpath
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from muncoda.loader.reading.formats.archive import open_archive
from muncoda.loader.reading.formats.extract import Block, Extract, Options
from muncoda.loader.reading.formats.markup import blocks_of, raised, xml_part

# Fallback repeats a text box for older readers, and rt is a ruby reading.
_UNREAD = frozenset({"del", "moveFrom", "Fallback", "pPr", "rPr", "sdtPr", "rt"})
_CHARACTERS = {"tab": " ", "ptab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-", "sym": " "}
_STYLES = {"title": "title", "heading": "heading", "toc": "contents", "table of figures": "contents", "list": "item"}


def read(data: bytes, options: Options) -> Extract:
    """The blocks of a DOCX file."""
    archive = open_archive(data)
    names = set(archive.namelist())
    links = xml_part(archive, "_rels/.rels") if "_rels/.rels" in names else Element("absent")
    targets = (link.get("Target", "") for link in links if link.get("Type", "").endswith("/officeDocument"))
    main = next(targets, "word/document.xml").lstrip("/")

    def part(name: str) -> Element:
        path = posixpath.join(posixpath.dirname(main), name)
        return xml_part(archive, path) if path in names else Element("absent")

    styles = {style.get("styleId", ""): _style_kind(style) for style in part("styles.xml").iter("style")}
    blocks = list(_blocks(xml_part(archive, main), "text", styles))
    for notes in ("footnotes.xml", "endnotes.xml"):
        blocks += _blocks(part(notes), "note", styles)
    return Extract(blocks)


def _style_kind(style: Element) -> str | None:
    name = (_value(style, "name") or "").lower()
    return next((kind for start, kind in _STYLES.items() if name.startswith(start)), None) or _marked_kind(style)


def _marked_kind(element: Element) -> str | None:
    if _value(element, "pPr/outlineLvl") not in (None, "9"):
        return "heading"
    return "item" if _value(element, "pPr/numPr/numId") not in (None, "0") else None


def _value(element: Element, path: str) -> str | None:
    found = element.find(path)
    return None if found is None else found.get("val", "true")


def _is_on(run: Element, name: str) -> bool:
    return _value(run, f"rPr/{name}") in ("true", "1", "on")


def _blocks(element: Element, kind: str, styles: dict[str, str | None]) -> Iterator[Block]:
    for child in element:
        if child.tag == "p":
            boxes: list[Element] = []
            text = "".join(_text(child, boxes))
            own = styles.get(_value(child, "pPr/pStyle") or "") or _marked_kind(child) or _bold_heading(child, text)
            yield from blocks_of(text, own if own and kind == "text" else kind)
            for box in boxes:
                yield from _blocks(box, kind, styles)
        elif child.tag not in _UNREAD:
            yield from _blocks(child, "cell" if child.tag == "tc" else kind, styles)


def _bold_heading(paragraph: Element, text: str) -> str | None:
    """Many writers make a heading by setting a short line in bold."""
    short = len(text) < 120 and not text.rstrip().endswith(".")
    runs = (run for run in paragraph.iter("r") if run.findtext("t", "").strip())
    return "heading" if short and all(_is_on(run, "b") for run in runs) else None


def _text(element: Element, boxes: list[Element]) -> Iterator[str]:
    for child in element:
        if child.tag == "t":
            text = child.text or ""
            yield raised(text) if text[:1] <= "9" and _value(element, "rPr/vertAlign") == "superscript" else text
        elif child.tag in _CHARACTERS:
            yield _CHARACTERS[child.tag]
        elif child.tag == "txbxContent":
            boxes.append(child)
        elif child.tag not in _UNREAD and not (child.tag == "r" and _is_on(child, "vanish")):
            yield from _text(child, boxes)
