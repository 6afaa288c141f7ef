"""What a Word document's styles say of its text: its kind, and whether it is hidden."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

_KINDS = {"title": "title", "heading": "heading", "toc": "contents", "table of figures": "contents", "list": "item"}
_HIDING = ("vanish", "strike", "dstrike")
_ON = ("true", "1", "on")


class Styles:
    def __init__(self, root: Element) -> None:
        self._styles = {style.get("styleId"): style for style in root.iter("style")}
        self._kinds = {name: _style_kind(style) for name, style in self._styles.items()}
        self._hiding = {name: self._hiding_of(name) for name in self._styles}

    def kind(self, style: str | None) -> str | None:
        return self._kinds.get(style)

    def hides(self, run: Element, paragraph_style: str | None) -> bool:
        """Whether a run is hidden or struck out. Its own formatting overrules its style, and that its paragraph's."""
        hiding = self._hiding.get(paragraph_style, {})
        if (properties := run.find("rPr")) is not None:
            hiding = hiding | self._hiding.get(value(properties, "rStyle"), {}) | _hiding_in(properties)
        return any(hiding.values())

    def _hiding_of(self, name: str | None) -> dict[str, bool]:
        hiding: dict[str, bool] = {}
        for style in self._lineage(name):
            if (properties := style.find("rPr")) is not None:
                hiding = _hiding_in(properties) | hiding
        return hiding

    def _lineage(self, name: str | None) -> Iterator[Element]:
        """A style, and those that it is based on."""
        seen: set[str | None] = {None}
        while name in self._styles and name not in seen:
            seen.add(name)
            yield self._styles[name]
            name = value(self._styles[name], "basedOn")


def _hiding_in(properties: Element) -> dict[str, bool]:
    return {child.tag: child.get("val", "true") in _ON for child in properties if child.tag in _HIDING}


def _style_kind(style: Element) -> str | None:
    name = (value(style, "name") or "").lower()
    return next((kind for start, kind in _KINDS.items() if name.startswith(start)), None) or marked_kind(style)


def marked_kind(element: Element) -> str | None:
    """The kind that a paragraph or style has by its outline level or its numbering."""
    if value(element, "pPr/outlineLvl") not in (None, "9"):
        return "heading"
    return "item" if value(element, "pPr/numPr/numId") not in (None, "0") else None


def value(element: Element, path: str) -> str | None:
    found = element.find(path)
    return None if found is None else found.get("val", "true")


def is_on(element: Element, path: str) -> bool:
    return value(element, path) in _ON
