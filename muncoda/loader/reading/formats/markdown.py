"""Markdown as it renders, without its code."""

import re

from markdown_it import MarkdownIt

from muncoda.loader.reading.formats import html
from muncoda.loader.reading.formats.decoding import check_length, decode
from muncoda.loader.reading.formats.extract import Extract, Options

_FRONT_MATTER = re.compile(r"\s*(---|\+\+\+)[ \t]*\n([\w-]+ ?[:=].*?)\n(?:\1|\.\.\.)[ \t]*(?:\n|$)", re.DOTALL)
_TITLE = re.compile(r"^title ?[:=](.*)", re.MULTILINE)
_NOTE = re.compile(r"^\[\^[\w-]{1,40}\]:", re.MULTILINE)
_NOTE_MARK = re.compile(r"\[\^[\w-]{1,40}\]")


def read(data: bytes, options: Options) -> Extract:
    """The blocks of a Markdown file."""
    return from_markdown(decode(data))


def from_markdown(text: str) -> Extract:
    """The blocks of Markdown, which may hold HTML."""
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\0", "")
    check_length(len(text))
    title = None
    if front := _FRONT_MATTER.match(text):
        text, named = text[front.end() :], _TITLE.search(front[2])
        title = named[1].strip("\"' ") if named else None
    # Indented text is kept, since people indent prose more often than they mean code by it.
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"]).disable("code")
    page = html.parse(parser.render(_NOTE_MARK.sub("", _NOTE.sub("\n", text))))
    body = page.select_one("body")
    return Extract([] if body is None else html.blocks_in(body), title)
