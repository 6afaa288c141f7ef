"""OpenDocument text as it reads with all changes accepted. Notes follow the text; comments are left out."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from muncoda.loader.reading.formats.archive import open_archive
from muncoda.loader.reading.formats.extract import Block, Extract, Options
from muncoda.loader.reading.formats.markup import blocks_of, raised, xml_part

_UNREAD = frozenset(
    {"tracked-changes", "annotation", "note", "ruby-text", "title", "desc", "binary-data", "number", "forms"}
    | {"table-of-content-source", "illustration-index-source", "table-index-source", "alphabetical-index-source"}
)
_CHARACTERS = {"s": " ", "tab": " ", "line-break": "\n"}
_CONTAINERS = {"list": "item", "table-cell": "cell", "index-body": "contents"}


def read(data: bytes, options: Options) -> Extract:
    """The blocks of an ODT file."""
    root = xml_part(open_archive(data), "content.xml")
    walk = _Walk(root)
    body = root.findall("body")
    blocks = [block for part in body for block in walk.blocks(part, "text")]
    notes = [note for part in body for text in part for note in _notes(text)]
    return Extract(blocks + [block for note in notes for block in walk.blocks(note, "note")])


def _notes(text: Element) -> Iterator[Element]:
    for child in text:
        if child.tag not in _UNREAD:
            yield from child.iter("note-body")


class _Walk:
    """Reads elements with the document's own styles at hand."""

    def __init__(self, root: Element) -> None:
        styles = root.findall("automatic-styles/style")
        self.titles = {"Title", *(style.get("name") for style in styles if style.get("parent-style-name") == "Title")}
        self.raised = {
            style.get("name")
            for style in styles
            for properties in style.iter("text-properties")
            if properties.get("text-position", "0").startswith(("super", *"123456789"))
        }

    def blocks(self, element: Element, kind: str) -> Iterator[Block]:
        for child in element:
            if child.tag in ("p", "h"):
                frames: list[Element] = []
                own = "title" if child.get("style-name") in self.titles else "heading" if child.tag == "h" else kind
                yield from blocks_of("".join(self._text(child, frames)), own if kind in ("text", "item") else kind)
                for frame in frames:
                    yield from self.blocks(frame, kind)
            elif child.tag not in _UNREAD:
                yield from self.blocks(child, _CONTAINERS.get(child.tag, kind) if kind == "text" else kind)

    def _text(self, element: Element, frames: list[Element]) -> Iterator[str]:
        text = (element.text or "").replace("\n", " ")
        yield raised(text) if element.get("style-name") in self.raised else text
        for child in element:
            if child.tag in _CHARACTERS:
                yield _CHARACTERS[child.tag]
            elif child.tag in ("frame", "custom-shape", "g"):
                frames.append(child)
            elif child.tag not in _UNREAD:
                yield from self._text(child, frames)
            yield (child.tail or "").replace("\n", " ")
