"""Web pages: the article, without the menus around it."""

import re
from collections.abc import Callable
from itertools import islice

import turbohtml
from turbohtml import Document, Element, Text

from muncoda.errors import LimitError
from muncoda.loader.reading.formats.decoding import check_parts, decode
from muncoda.loader.reading.formats.extract import Block, Extract, Options
from muncoda.loader.reading.formats.hidden import remove_hidden
from muncoda.loader.reading.formats.markup import blocks_of, raised
from muncoda.loader.reading.formats.text import from_text
from muncoda.runtime import limits

ARTICLE_SHARE = 0.7  # of the page's text outside links
MARK_CHARACTERS = 4  # letters in the mark of a note: "iv", "note 3"

UNREAD_TAGS = (
    "script", "style", "noscript", "template", "svg", "math", "iframe", "object", "canvas", "video", "audio", "select",
    "textarea", "button", "rt", "rp",
)  # fmt: skip
_NOT_TEXT = ", ".join([*UNREAD_TAGS, "pre:has(code)", "[role=doc-noteref]", "[role=doc-pagebreak]", ".headerlink"])
_AROUND_THE_ARTICLE = (
    "nav, aside, footer, dialog, header:not(article header, main header):has(a), [role=navigation], [role=banner], "
    "[role=contentinfo], [role=complementary], [role=search], [role=dialog], [aria-hidden=true]"
)
_FURNITURE_NAMES = re.compile(
    r"(?:^|[-_ ])(?:nav|navbar|navbox|navigation|menu|sidebar|footer|breadcrumbs?|cookies?|comments|share|newsletter"
    r"|advert|ads|editsection|reflist|references|catlinks|printfooter|noprint|hatnote|toc|sr-only)(?:$|[-_ ])",
    re.IGNORECASE,
)
_HEADINGS = "h1, h2, h3, h4, h5, h6"
_PROSE_TAGS = f"{_HEADINGS}, p, li, dt, dd, table, tr, td, span, a, figure, blockquote"
_READERS_COMMENTS = ".comment, .comment-list, form"
_KINDS = {
    **dict.fromkeys(("h1", "h2", "h3", "h4", "h5", "h6", "summary"), "heading"),
    **dict.fromkeys(("li", "dt", "dd"), "item"),
    **dict.fromkeys(("td", "th"), "cell"),
    **dict.fromkeys(("aside", "figcaption", "caption"), "note"),
}
_BLOCKS = frozenset(
    {*_KINDS, "p", "div", "section", "article", "main", "header", "footer", "blockquote", "ul", "ol", "dl", "table"}
    | {"tr", "hr", "figure", "address", "details", "fieldset", "legend", "form", "center", "nav", "body", "hgroup"}
)
# XHTML closes these at once, which an HTML parser does not see.
_SELF_CLOSED = re.compile(r"<(title|script|style|textarea|iframe|a|span|sup)\b([^<>]{0,500})/>")


def read(data: bytes, options: Options) -> Extract:
    """The blocks of a page's article, headed by its title."""
    page = parse(decode(data))
    tab_title, headline = page.select_one("title"), page.select_one("h1")
    body = page.select_one("body")
    if body is None:
        return Extract([])
    # A document that was saved as HTML has no menus to lose, and scoring could only lose some of its text.
    is_site = len(body.select("a[href]:not([href^='#'])")) > 2 or body.select_one("nav") is not None
    blocks = blocks_in(_article(page, body) if is_site else body, without_menus=is_site)
    if headline is not None and not any(block.kind == "title" for block in blocks):
        blocks = [block for block in blocks_in(headline) if block.text not in {b.text for b in blocks}] + blocks
    titled = any(block.kind == "title" for block in blocks)
    return Extract(blocks, None if titled or tab_title is None else tab_title.text)


def parse(markup: str, style_sheets: Callable[[str], str] | None = None) -> Document:
    """The page without scripts, code, hidden parts or the marks that point to notes.

    `style_sheets` gives the text of a style sheet that the page links to.
    """
    check_parts(markup.count("<"), limits.TAGS, "tags")
    page = turbohtml.parse(_SELF_CLOSED.sub(r"<\1\2></\1>", markup), positions=False)
    if style_sheets:
        for link in page.select("link[rel~=stylesheet i][href]"):
            link.replace_with(Element("style", children=[Text(style_sheets(link.attr("href") or ""))]))
    remove_hidden(page)
    page.remove(_NOT_TEXT)
    for element in page.select("sup:has(a), a:has(> sup)"):
        if _is_note_mark(element):
            element.extract()
    return page


def _is_note_mark(element: Element) -> bool:
    """A raised link that is a number or is in brackets. A link may also have words, and a superscript among them."""
    text = element.text.strip()
    if element.tag == "a":
        lowered = "".join(
            part.text for part in element.children if not (isinstance(part, Element) and part.tag == "sup")
        )
        if any(map(str.isalnum, lowered)):
            return False
    return text.startswith("[") or sum(map(str.isalpha, text)) <= MARK_CHARACTERS


def all_blocks(markup: str, style_sheets: Callable[[str], str] | None = None) -> list[Block]:
    """All the text of a page that is part of a document, and has no menus."""
    body = parse(markup, style_sheets).select_one("body")
    return [] if body is None else blocks_in(body)


def blocks_in(root: Element, without_menus: bool = False) -> list[Block]:
    """All the text under an element. The first h1 is the title."""
    walk = _Walk(without_menus)
    walk.visit(root, "text", in_link=False)
    walk.close("text")
    return walk.blocks


def _article(page: Document, body: Element) -> Element:
    """The element that scores best as an article, widened until it holds most of what is not furniture."""
    total = _prose(body)
    named = [e for e in body.select("[class], [id]") if _is_named_as_furniture(e)]
    best = page.main_content()
    kept = {best, *best.ancestors} if best is not None and _prose(best) > total / 4 else set()
    for element in (*body.select(_AROUND_THE_ARTICLE), *named):
        wraps_the_page = element.select_one("main, h1") is not None or _prose(element) > 0.9 * total
        if element not in kept and not wraps_the_page:
            element.extract()
    marked = body.select("main, [role=main]") or body.select("article")
    article = marked[0] if len(marked) == 1 and _prose(marked[0]) > _prose(body) / 4 else None
    if article is None:
        best, enough = page.main_content() or body, ARTICLE_SHARE * _prose(body)
        wider = (e for e in (best, *best.ancestors) if isinstance(e, Element))
        article = next((e for e in wider if e == body or (_prose(e) >= enough and not _has_twins(e))), body)
    return article


def _is_named_as_furniture(element: Element) -> bool:
    """A section may be called "cookies" or "market-share" for its subject, and a heading's id repeats its words."""
    classes, name = element.attr("class") or "", element.attr("id") or ""
    if not _FURNITURE_NAMES.search(f"{classes} {name}"):
        return False
    if 2 * _prose(element) < len("".join(element.text.split())) or element.select_one(_READERS_COMMENTS) is not None:
        return not element.matches(_HEADINGS)
    in_article = element.closest("main, article, [role=main]") is not None
    if (heading := element.select_one(_HEADINGS)) is None:
        is_prose = element.matches(_PROSE_TAGS) or (in_article and element.tag == "section")
        return _FURNITURE_NAMES.search(classes) is not None or not is_prose
    if _has_fellow_sections(element, heading.tag):
        return False
    return not in_article or (element.tag != "section" and _FURNITURE_NAMES.search(classes) is not None)


def _has_fellow_sections(element: Element, heading: str) -> bool:
    """Whether a neighbour has the same form, and a heading of the same rank."""
    before = (e for e in element.previous_siblings if isinstance(e, Element))
    after = (e for e in element.next_siblings if isinstance(e, Element))
    return any(
        (other.tag, other.attr("class")) == (element.tag, element.attr("class"))
        and (own := other.select_one(_HEADINGS)) is not None
        and own.tag == heading
        for other in (*islice(before, 2), *islice(after, 2))
    )


def _has_twins(element: Element) -> bool:
    """Whether it is one part of several, as a section among sections is."""
    siblings = (*element.previous_siblings, *element.next_siblings)
    return any(
        isinstance(other, Element)
        and (other.tag == "p" or (other.tag, other.attr("class")) == (element.tag, element.attr("class")))
        and _prose(other) > 80
        for other in siblings
    )


def _prose(element: Element) -> int:
    def size(text: str) -> int:
        return sum(map(len, text.split()))

    return size(element.text) - sum(size(link.text) for link in element.select("a[href]"))


class _Walk:
    """Gathers inline text until a block opens or closes."""

    def __init__(self, without_menus: bool) -> None:
        self.without_menus = without_menus
        self.blocks: list[Block] = []
        self.parts: list[str] = []
        self.unlinked = self.titled = False

    def visit(self, element: Element, kind: str, in_link: bool) -> None:
        tag = element.tag
        if tag == "br":
            self.parts.append("\n")
            return
        if tag == "pre":
            self.close(kind)
            self.blocks += from_text(element.text).blocks
            return
        inner = _KINDS.get(tag, kind)
        if tag == "h1" and not self.titled:
            inner, self.titled = "title", True
        elif inner == "cell" and element.select_one("h1, h2, h3, table") is not None:
            inner = kind  # a table that lays out the page
        if tag in _BLOCKS:
            self.close(kind)
        in_link = in_link or (tag == "a" and element.attr("href") is not None)
        for child in element.children:
            if isinstance(child, Element):
                self.visit(child, inner, in_link)
            elif isinstance(child, Text):
                text = child.text.replace("\n", " ")
                self.parts.append(raised(text) if tag == "sup" else text)
                self.unlinked = self.unlinked or (not in_link and any(map(str.isalpha, text)))
        if tag in _BLOCKS:
            self.close(inner)

    def close(self, kind: str) -> None:
        if self.unlinked or not self.without_menus or kind in ("title", "heading", "cell"):
            self.blocks += blocks_of("".join(self.parts), kind)
            if len(self.blocks) > limits.LINES:
                raise LimitError(f"It has more than {limits.LINES:,} paragraphs and cells. Split it into parts.")
        self.parts, self.unlinked = [], False
