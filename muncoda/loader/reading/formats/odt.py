"""OpenDocument text as it reads with all changes accepted. Notes follow the text; comments are left out."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from muncoda.loader.reading.formats.archive import open_archive
from muncoda.loader.reading.formats.extract import Block, Extract, Options
from muncoda.loader.reading.formats.markup import blocks_of, raised, xml_part

_UNREAD = frozenset(
    {"tracked-changes", "annotation", "note", "ruby-text", "title", "desc", "binary-data", "number", "forms"}
    | {"placeholder", "hidden-paragraph"}
    | {"table-of-content-source", "illustration-index-source", "table-index-source", "alphabetical-index-source"}
)
_CHARACTERS = {"s": " ", "tab": " ", "line-break": "\n"}
_CONTAINERS = {"list": "item", "table-cell": "cell", "index-body": "contents"}


def read(data: bytes, options: Options) -> Extract:
    """The blocks of an ODT file."""
    archive = open_archive(data)
    root = xml_part(archive, "content.xml")
    named = xml_part(archive, "styles.xml").findall("styles/style") if "styles.xml" in archive.namelist() else []
    walk = _Walk(root, named)
    body = root.findall("body")
    blocks = [block for part in body for block in walk.blocks(part, "text")]
    notes = [note for part in body for note in walk.notes(part)]
    return Extract(blocks + [block for note in notes for block in walk.blocks(note, "note")])


def _hidden_styles(styles: list[Element]) -> set[str | None]:
    """The names of the styles that hide text or strike it out, themselves or through their parents."""
    by_name = {style.get("name"): style for style in styles}
    hidden = set()
    for name in by_name:
        properties: dict[str, str] = {}
        ancestor, seen = name, set()
        while ancestor in by_name and ancestor not in seen:
            seen.add(ancestor)
            for own in by_name[ancestor].iter("text-properties"):
                properties = own.attrib | properties
            ancestor = by_name[ancestor].get("parent-style-name")
        if properties.get("display") == "none" or properties.get("text-line-through-style", "none") != "none":
            hidden.add(name)
    return hidden - {None}


class _Walk:
    """Reads elements with the document's own styles at hand."""

    def __init__(self, root: Element, named_styles: list[Element]) -> None:
        styles = root.findall("automatic-styles/style")
        self.hidden = _hidden_styles([*named_styles, *styles])
        self.titles = {"Title", *(style.get("name") for style in styles if style.get("parent-style-name") == "Title")}
        self.raised = {
            style.get("name")
            for style in styles
            for properties in style.iter("text-properties")
            if properties.get("text-position", "0").startswith(("super", *"123456789"))
        }

    def is_shown(self, element: Element) -> bool:
        if element.tag == "p" and any(
            field.get("is-hidden") == "true" for field in element.findall("hidden-paragraph")
        ):
            return False
        hides_itself = element.get("display") == "none" and element.tag == "section"
        return not (hides_itself or element.get("is-hidden") == "true" or element.get("style-name") in self.hidden)

    def notes(self, element: Element) -> Iterator[Element]:
        for child in filter(self.is_shown, element):
            if child.tag == "note":
                yield from child.findall("note-body")
            elif child.tag not in _UNREAD:
                yield from self.notes(child)

    def blocks(self, element: Element, kind: str) -> Iterator[Block]:
        for child in filter(self.is_shown, element):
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
            elif child.tag not in _UNREAD and self.is_shown(child):
                yield from self._text(child, frames)
            yield (child.tail or "").replace("\n", " ")
