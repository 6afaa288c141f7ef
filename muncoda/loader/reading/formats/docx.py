"""Word documents as they read with all changes accepted. Notes follow the text; headers and comments are left out."""

import email
import posixpath
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from muncoda.loader.reading.formats import html
from muncoda.loader.reading.formats.archive import check_unpacked, open_archive
from muncoda.loader.reading.formats.decoding import decode
from muncoda.loader.reading.formats.docx_styles import Styles, is_on, marked_kind, value
from muncoda.loader.reading.formats.extract import Block, Extract, Options
from muncoda.loader.reading.formats.markup import blocks_of, raised, xml_part
from muncoda.loader.reading.formats.text import from_text

DEPTH = 3  # of documents within documents

# Fallback repeats a text box for older readers, and rt is a ruby reading.
_UNREAD = frozenset({"del", "moveFrom", "Fallback", "pPr", "rPr", "sdtPr", "rt"})
_CHARACTERS = {"tab": " ", "ptab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-", "sym": " "}
# What stands in a paragraph and is read after it: a text box, SmartArt, or an embedded file.
_INSETS = frozenset({"txbxContent", "relIds", "OLEObject"})


def read(data: bytes, options: Options) -> Extract:
    """The blocks of a DOCX file."""
    extract = Extract([])
    extract.blocks = _Document(data, extract.warnings, [], 0).all_blocks()
    return extract


class _Document:
    """The warnings and the unpacked sizes are shared with the documents that are embedded in it."""

    def __init__(self, data: bytes, warnings: list[str], sizes: list[int], depth: int) -> None:
        self.archive, self.warnings, self.sizes, self.depth = open_archive(data), warnings, sizes, depth
        sizes += [member.file_size for member in self.archive.infolist()]
        check_unpacked(sum(sizes))
        self.names = set(self.archive.namelist())
        links = self.part("_rels/.rels")
        targets = (link.get("Target", "") for link in links if link.get("Type", "").endswith("/officeDocument"))
        self.main = next(targets, "word/document.xml").lstrip("/")
        self.styles = Styles(self.part(self.beside("styles.xml")))
        self.links: dict[str | None, str] = {}  # of the part that is being read
        self.embedded: set[str] = set()

    def beside(self, name: str) -> str:
        return posixpath.normpath(posixpath.join(posixpath.dirname(self.main), name)).lstrip("/")

    def part(self, path: str) -> Element:
        return xml_part(self.archive, path) if path in self.names else Element("absent")

    def all_blocks(self) -> list[Block]:
        blocks: list[Block] = []
        notes = [path for path in map(self.beside, ("footnotes.xml", "endnotes.xml")) if path in self.names]
        for path in (self.main, *notes):
            links = self.part(self.beside(f"_rels/{posixpath.basename(path)}.rels"))
            self.links = {link.get("Id"): self.beside(link.get("Target", "")) for link in links}
            blocks += self.blocks(xml_part(self.archive, path), "note" if path in notes else "text")
        return blocks

    def blocks(self, element: Element, kind: str) -> Iterator[Block]:
        begun = ""  # the text of paragraphs that go on in the next
        for child in element:
            if child.tag == "p":
                insets: list[Element] = []
                style = value(child, "pPr/pStyle")
                text = begun + "".join(self.text(child, style, insets))
                begun = text if _goes_on(child) else ""
                if not begun:
                    own = self.styles.kind(style) or marked_kind(child) or _bold_heading(child, text)
                    yield from blocks_of(text, own if own and kind == "text" else kind)
                for inset in insets:
                    yield from self.inset(inset, kind)
            elif child.tag == "altChunk":
                yield from self.inset(child, kind)
            elif _is_read(child):
                yield from self.blocks(child, "cell" if child.tag == "tc" else kind)
        yield from blocks_of(begun, kind)

    def text(self, element: Element, style: str | None, insets: list[Element]) -> Iterator[str]:
        for child in element:
            if child.tag == "t":
                text = child.text or ""
                yield raised(text) if text[:1] <= "9" and value(element, "rPr/vertAlign") == "superscript" else text
            elif child.tag in _CHARACTERS:
                yield _CHARACTERS[child.tag]
            elif child.tag in _INSETS:
                insets.append(child)
            elif _is_read(child) and not (child.tag == "r" and self.styles.hides(child, style)):
                yield from self.text(child, style, insets)

    def inset(self, inset: Element, kind: str) -> Iterator[Block]:
        if inset.tag == "txbxContent":
            yield from self.blocks(inset, kind)
            return
        path = self.links.get(inset.get("dm") or inset.get("id"), "")
        if path not in self.names or path in self.embedded:
            return
        self.embedded.add(path)
        if inset.tag == "relIds":
            for paragraph in self.part(path).iter("p"):
                yield from blocks_of("".join(self.text(paragraph, None, [])), "item")
        elif inset.tag == "altChunk" or path.endswith(".docx"):
            yield from self.embedded_file(path)

    def embedded_file(self, path: str) -> list[Block]:
        data, extension = self.archive.read(path), posixpath.splitext(path)[1].lower()
        if data.startswith(b"PK") and self.depth < DEPTH:
            return _Document(data, self.warnings, self.sizes, self.depth + 1).all_blocks()
        if data.startswith((b"PK", b"{\\rtf")) or extension == ".xml":
            self.warnings.append(f"The embedded text {path} was not read. Open the file in Word and save it again.")
            return []
        if extension in (".mht", ".mhtml") or data.lstrip()[:13].lower() == b"mime-version:":
            pages = (part for part in email.message_from_bytes(data).walk() if part.get_content_type() == "text/html")
            data = next((body for page in pages if isinstance(body := page.get_payload(decode=True), bytes)), b"")
        if not data.strip():
            return []
        return from_text(decode(data)).blocks if extension == ".txt" else html.all_blocks(decode(data))


def _is_read(element: Element) -> bool:
    """It is not if it was deleted, or is a form's field that still shows its prompt."""
    if element.tag == "sdt":
        return not is_on(element, "sdtPr/showingPlcHdr")
    if element.tag == "tr":
        return element.find("trPr/del") is None
    return element.tag not in _UNREAD


def _goes_on(paragraph: Element) -> bool:
    """Whether it is a drop cap, or the break after it was deleted."""
    frame = paragraph.find("pPr/framePr")
    is_drop_cap = frame is not None and frame.get("dropCap") in ("drop", "margin")
    return is_drop_cap or paragraph.find("pPr/rPr/del") is not None


def _bold_heading(paragraph: Element, text: str) -> str | None:
    """Many writers make a heading by setting a short line in bold."""
    short = len(text) < 120 and not text.rstrip().endswith(".")
    runs = (run for run in paragraph.iter("r") if run.findtext("t", "").strip())
    return "heading" if short and all(is_on(run, "rPr/b") for run in runs) else None
