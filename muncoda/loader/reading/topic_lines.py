"""A codebook typed as text: a line for each topic, with what belongs to it after a colon or on the lines below."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from muncoda.loader.reading.topic_entries import SEPARATOR, Entry, Field, field_named, is_prose
from muncoda.runtime.progress import log

NAMED_LINE = re.compile(r"([^\t]+?)\s*[:：=](?!.*[:：=])(.*)")

_BULLET = re.compile(r"(?:[-*•–]|(?P<number>\d{1,3}[.)]))\s+")
_DASH = re.compile(r"(.*[^\W\d]{3}) [-–—] (.+)")
_LABEL = re.compile(r"([\w ]{2,20}?)\**\s*[:：=]\**\s*(.*)")
_LABEL_WITHIN = re.compile(r"[;|,.(]\s*((?i:exclu\w+|(?:but )?not|except|description|definition)\s*[:：=])")
_TITLE = re.compile(r"\b(?:codebook|code book|topics|themes|categories|keywords|codes)\b", re.I)


class Line(NamedTuple):
    text: str  # without its bullet or comment
    depth: tuple[int, bool]  # its indent, and whether it has a bullet
    number: str = ""  # as in "1. Water"


def lines_of(text: str, path: Path) -> list[Line]:
    """The lines that say something. A # starts a comment, but in Markdown ## starts a topic."""
    lines = []
    for raw in text.splitlines():
        if path.suffix.lower() == ".md" and raw.startswith("##"):
            lines.append(Line(raw.strip("# "), (-1, False)))
        elif any(map(str.isalnum, raw)) and not raw.lstrip().startswith("#"):
            words = re.sub(r"\s#\s.*", "", raw.strip())
            bullet = _BULLET.match(words)
            number = bullet[0] if bullet and bullet["number"] else ""
            depth = len(raw) - len(raw.lstrip()), bool(bullet) and not number
            lines.append(Line(words[bullet.end() :] if bullet else words, depth, number))
    return lines


def line_entries(lines: list[Line], path: Path) -> Iterator[Entry]:
    lines = _as_topics(_without_title(lines, path))
    name, head, above = None, Line("", (0, False)), ""
    field: Field = "terms"
    for line in lines:
        text, *labelled = _split_at_labels(line.text)
        label = _LABEL.fullmatch(text.lstrip("*"))
        kind = field_named(label[1]) if label else None
        named = NAMED_LINE.fullmatch(text)
        if label and kind == "name" and label[1].casefold() in ("name", "topic", "code", "theme"):
            name, head, field, text = label[2].strip("\"'"), line, "terms", ""
        elif label and kind not in (None, "name") and name and (line.depth > head.depth or _is_never_a_topic(label[1])):
            field, text = kind, label[2]
        elif name and field == "description" and line.depth > head.depth:
            pass  # prose may hold a colon
        elif named:
            typed, text = _name_and_rest(named)
            name, head, field = line.number + typed.strip("\"'*"), line, "terms"
        elif name is None or not _goes_on(line, head, above):
            name, head, field, text = text.strip("\"'*,;"), line, "terms", ""
        if field == "terms" and is_prose(text.strip("* ")):
            field = "description"
        yield Entry(name, field, text.removeprefix("**").strip())
        for field, rest in map(_labelled, labelled):
            yield Entry(name, field, rest)
        above = line.text


def _without_title(lines: list[Line], path: Path) -> list[Line]:
    first = lines[0].text.rstrip(":") if len(lines) > 1 else ""
    if NAMED_LINE.fullmatch(first) or not (_TITLE.search(first) or first.casefold() in ("topic", "name", "theme")):
        return lines
    log.warning(f"{path}: the line {lines[0].text!r} is taken for a title, and is skipped.")
    return lines[1:]


def _as_topics(lines: list[Line]) -> list[Line]:
    """Without any colon, one line is a list of names, and a dash in every line stands for the colon."""
    if any(NAMED_LINE.fullmatch(line.text) for line in lines):
        return lines
    if len(lines) == 1:
        return [Line(name.strip(), (0, False)) for name in SEPARATOR.split(lines[0].text) if name.strip()]
    if all(_DASH.fullmatch(line.text) for line in lines):
        return [line._replace(text=re.sub(r" [-–—] ", ": ", line.text, count=1)) for line in lines]
    return lines


def _name_and_rest(named: re.Match[str]) -> tuple[str, str]:
    """The last colon ends the name, as in "SDG 16: Peace: courts", unless a description follows the first."""
    first, _, rest = named[0].partition(":")
    return (first, rest) if is_prose(named[1].partition(":")[2].strip()) else (named[1], named[2])


def _split_at_labels(text: str) -> list[str]:
    """As in "Banks: bank, loan; not: river bank"."""
    first, *rest = _LABEL_WITHIN.split(text)
    return [first, *(label + words.rstrip(" )") for label, words in zip(rest[::2], rest[1::2], strict=True))]


def _labelled(text: str) -> tuple[Field, str]:
    label, rest = re.split("[:：=]", text, maxsplit=1)
    return field_named(label) or "exclusions", rest


def _is_never_a_topic(label: str) -> bool:
    return label.casefold() not in ("exclusion", "meaning", "negative", "word", "term", "id")


def _goes_on(line: Line, head: Line, above: str) -> bool:
    """Whether a line without a colon belongs to the topic that began at `head`, or is the bare name of another."""
    if not NAMED_LINE.fullmatch(head.text) and not NAMED_LINE.fullmatch(above):
        return line.depth[0] > head.depth[0] + 1 or line.depth[1] > head.depth[1] or head.depth[0] < 0 <= line.depth[0]
    if line.depth > head.depth or above.endswith((",", ";", ":")):
        return True
    if line.number or line.depth < head.depth:
        return False
    if head.text.endswith(":") or (line.text[0].islower() and head.text[0].isupper()):
        return True
    return is_prose(line.text) or bool(SEPARATOR.search(line.text) and " and " not in line.text)
