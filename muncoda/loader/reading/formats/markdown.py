"""Markdown as it renders, without its code. What would swallow the text after it is read as plain text."""

import re
from collections.abc import Iterator

from markdown_it import MarkdownIt
from markdown_it.token import Token

from muncoda.loader.reading.formats import html
from muncoda.loader.reading.formats.decoding import check_length, check_parts, decode
from muncoda.loader.reading.formats.extract import Extract, Options
from muncoda.runtime import limits

_FRONT_MATTER = re.compile(r"\s*(---|\+\+\+)[ \t]*\n((?:.*\n){1,500}?)(?:\1|\.\.\.)[ \t]*(?:\n|$)")
_SETTING = re.compile(r"[\w\"' .-]{1,40}(?::(?:\s|$)| ?=)|[\s#\]}]|- |\[.*\]$|$")
_USUAL_KEY = re.compile(r"^(?:[a-z][\w.-]*|Title|Authors?|Date|Tags) ?[:=]", re.MULTILINE)
_TITLE = re.compile(r"^title ?[:=](.*)", re.MULTILINE)
_NOTE = re.compile(r"^\[\^[\w-]{1,40}\]:", re.MULTILINE)
_NOTE_MARK = re.compile(r"\[\^[\w-]{1,40}\]")

_FENCE = re.compile(r"[ \t>]*+(?:(?:[-*+]|\d{1,9}\.) +)?(?P<marks>`{3,}+|~{3,}+) ?(?P<info>[^`]*)")
_LANGUAGE = re.compile(r"[a-z{.][\w+#{}.-]*(?: +\S*[={].*)?|[A-Z]\w*")
_NESTING = re.compile(r"^[ \t]*+(?:(?P<last>(?:[-*+]|\d{1,9}[.)])[ \t]|>)[ \t]*+)+", re.MULTILINE)
_RULE = re.compile(r"^[ \t]*+(?:(?:-[ \t]++){2,}+-?|(?:\*[ \t]++){2,}+\*?)$", re.MULTILINE)

# Tags whose content is not read, or is read as raw text.
_SWALLOWING = {*html.UNREAD_TAGS, "del", "s", "strike", "title", "xmp", "plaintext", "noembed", "noframes", "pre"}
_OPENING = re.compile(rf"<({'|'.join(sorted(_SWALLOWING))})(?=[\s/>])|<!--|<\?|<!\[CDATA\[", re.IGNORECASE)
_OPENS_A_LINE = re.compile(rf"^(?:[ \t>*+-]|\d{{1,9}}\.)*+(?:{_OPENING.pattern})", re.IGNORECASE | re.MULTILINE)


def read(data: bytes, options: Options) -> Extract:
    """The blocks of a Markdown file."""
    return from_markdown(decode(data))


def from_markdown(text: str) -> Extract:
    """The blocks of Markdown, which may hold HTML."""
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\0", "")
    check_length(len(text))
    check_parts(text.count("\n") + text.count("|"), limits.MARKDOWN_LINES, "lines and cells")
    title = None
    if (front := _FRONT_MATTER.match(text)) and _are_settings(front[2]):
        text, named = text[front.end() :], _TITLE.search(front[2])
        title = named[1].strip("\"' ") if named else None
    text = _NOTE_MARK.sub("", _NOTE.sub("\n", "\n".join(_without_code(text.split("\n")))))
    # The parser gives up on deep nesting, and how deep an item lies is of no account here.
    text = _NESTING.sub(r"\g<last>", _RULE.sub("***", text))
    text = _unclosed_as_text(text, _OPENS_A_LINE)
    # Indented text is kept, since people indent prose more often than they mean code by it.
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"]).disable(["code", "fence"])
    tokens = parser.parse(text)
    for token in tokens:
        _keep_inline_tags_in_their_paragraph(token)
    markup = parser.renderer.render(tokens, parser.options, {})
    return Extract(html.all_blocks(_unclosed_as_text(markup, _OPENING)), title)


def _are_settings(lines: str) -> bool:
    """Two rules may also have prose between them."""
    return _USUAL_KEY.search(lines) is not None and all(map(_SETTING.match, lines.split("\n")))


def _without_code(lines: list[str]) -> Iterator[str]:
    """The lines outside fences. A fence that is never closed, or a row of tildes, is a divider."""
    fences = [(number, fence) for number, line in enumerate(lines) if (fence := _FENCE.fullmatch(line.rstrip()))]
    done = 0
    for at, (start, fence) in enumerate(fences):
        if start < done:
            continue
        yield from lines[done:start]
        end = _closing(fence, fences[at + 1 : at + 100])
        if end is not None and _is_code(fence, lines[start + 1 : end]):
            yield ""
            done = end + 1
        else:
            yield from ("", fence["info"].strip("~ "), "")
            done = start + 1
    yield from lines[done:]


def _closing(opening: re.Match[str], later: list[tuple[int, re.Match[str]]]) -> int | None:
    for number, fence in later:
        if fence["marks"].startswith(opening["marks"]):
            return None if fence["info"] else number
    return None


def _is_code(fence: re.Match[str], lines: list[str]) -> bool:
    if fence["marks"][0] == "`":
        return True
    if fence["info"]:
        return _LANGUAGE.fullmatch(fence["info"]) is not None
    is_tight = bool(lines and lines[0].strip() and lines[-1].strip())
    return len(fence["marks"]) <= 4 and is_tight and not any(line.endswith((".", "?", "!")) for line in lines)


def _keep_inline_tags_in_their_paragraph(paragraph: Token) -> None:
    tags = [token for token in paragraph.children or () if token.type == "html_inline"]
    closed = {tag.content.lower().replace(" ", "") for tag in tags}
    for tag in tags:
        opening = _OPENING.match(tag.content)
        if opening and opening[1] and f"</{opening[1].lower()}>" not in closed:
            tag.type = "text"


def _unclosed_as_text(text: str, openings: re.Pattern[str]) -> str:
    """The text with "<" escaped in each of these openings that nothing after it closes."""
    last: dict[str, int] = {}

    def escaped(opening: re.Match[str]) -> str:
        closer = f"</{opening[1].lower()}>" if opening[1] else {"-": "-->", "?": "?>", "[": "]]>"}[opening[0][-1]]
        if closer not in last:
            last[closer] = max(text.rfind(closer), text.rfind(closer.upper()))
        return opening[0] if last[closer] > opening.start() else opening[0].replace("<", "&lt;")

    return openings.sub(escaped, text)
