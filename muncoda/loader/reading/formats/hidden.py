"""The text of a page that is hidden, or shown as deleted."""

import re
from collections.abc import Iterator
from contextlib import suppress

from turbohtml import Document, Element, SelectorSyntaxError
from turbohtml.cssom import StyleSheet, computed_style

WHOLE_PAGE = 0.9  # of the text; a part this large with the headline in it is hidden only until a script has run

_MAY_HIDE = re.compile(r"display\s*:\s*none|visibility\s*:\s*(?:hidden|collapse)|line-through|mso-hide", re.IGNORECASE)
_NOT_IN_THE_CASCADE = re.compile(r"line-through|mso-hide\s*:\s*all", re.IGNORECASE)


def remove_hidden(page: Document) -> None:
    """By tag, by the element's own style, or by the page's style sheets."""
    page.remove("del, s, strike, [hidden]:not([hidden=until-found])")
    # Any change to the page starts the cascade afresh, so all is asked before anything is removed.
    hidden = {element: _shown_within(element) for element, declared in _suspects(page) if _is_hidden(element, declared)}
    size = len(body.text) if hidden and (body := page.select_one("body")) is not None else 0
    for element, shown in hidden.items():
        if element.tag in ("html", "body") or element.parent is None:
            continue
        if element.select_one("main, h1") is None or len(element.text) < WHOLE_PAGE * size:
            for part in shown:
                element.insert_before(part)
            element.extract()


def _suspects(page: Document) -> Iterator[tuple[Element, str]]:
    """The elements for which something is declared that may hide them, with the declarations."""
    for element in page.select("[style]"):
        if _MAY_HIDE.search(declared := element.attr("style") or ""):
            yield element, declared
    sheets = (sheet.text for sheet in page.select("style"))
    for rule in (rule for sheet in sheets if _MAY_HIDE.search(sheet) for rule in StyleSheet(sheet).rules):
        if _MAY_HIDE.search(declared := rule.style.text):
            with suppress(SelectorSyntaxError):  # such as "p::before", which selects no element
                yield from ((element, declared) for element in page.select(rule.selector_text))


def _is_hidden(element: Element, declared: str) -> bool:
    """Another rule may show it again."""
    return (
        _NOT_IN_THE_CASCADE.search(declared) is not None
        or _value(element, "display") == "none"
        or _is_invisible(element)
    )


def _shown_within(element: Element) -> list[Element]:
    """What is invisible can have parts that are visible."""
    if _value(element, "display") == "none" or not _is_invisible(element) or _is_invisible(element.parent):
        return []
    return [part for part in element.select("*") if not _is_invisible(part) and _is_invisible(part.parent)]


def _is_invisible(node: object) -> bool:
    return isinstance(node, Element) and _value(node, "visibility") in ("hidden", "collapse")


def _value(element: Element, name: str) -> str:
    return (computed_style(element).get(name) or "").lower()
