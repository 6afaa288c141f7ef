"""What a codebook's file says of each topic, piece by piece, gathered into topics."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from typing import Any, Literal, NamedTuple

from muncoda.data.codebook import Codebook, Topic, topic_key
from muncoda.errors import InputError, LimitError
from muncoda.loader.reading.cleaning import clean
from muncoda.loader.reading.sheets import fold

Field = Literal["name", "terms", "exclusions", "description", "remark"]

MOST_TOPICS, MOST_TERMS, LONGEST_NAME = 500, 10_000, 300
FORMS = (
    "Write a topic's name on each line, lines such as 'Water: water, rivers', or a table with the header 'topic,words'."
)
SEPARATOR = re.compile(r"[,;|\t\r\n，、；]")

_FIELDS: dict[Field, re.Pattern[str]] = {
    "name": re.compile(r"(topic|theme|subject|categor(y|ies)|goal|sdg|area|code)?(name|title|label|s)?"),
    "terms": re.compile(
        r"(topic|key|search|seed|include|inclusion)?(word|term|phrase)(s|\(s\)|list)?\d*|includes?|synonyms"
    ),
    "exclusions": re.compile(
        r"(exclu(de[ds]?|sions?|ding)|(but)?not|except|negative)((key)?words?|terms?|phrases?)?\d*"
    ),
    "description": re.compile(r"(topic|code|short|full)?(descriptions?|definitions?)|desc|meaning"),
    "remark": re.compile(r"notes?|comments?|remarks?|examples?|id|no\.?|#"),
}
_BETWEEN_TERMS = re.compile(rf"{SEPARATOR.pattern}| OR |(?= NOT )")
_EXCLUDED = re.compile(r"[-−–!](?=[^\W\d]|[\"“])|NOT ")
_SMALL_WORD = re.compile(r"\b(?:the|a|an|of|to|that|for|in|on|and|or|is|are|about|with|from)\b", re.I)


class Entry(NamedTuple):
    """A topic has any number of entries, anywhere in its file."""

    topic: Any
    field: Field
    given: Any  # text, or a list of texts


def field_named(label: str) -> Field | None:
    """What a column's header, or a label before a colon, says that its text is."""
    folded = fold(label)
    return next((field for field, names in _FIELDS.items() if folded and names.fullmatch(folded)), None)


def is_prose(text: str) -> bool:
    """Whether text that stands where terms are expected is a description."""
    parts = SEPARATOR.split(text)
    longest = max(len(part.split()) for part in parts)
    is_sentence = text[:1].isupper() and text.rstrip().endswith(".")
    is_list = sum(len(part.split()) < 4 for part in parts) > len(parts) / 2 and not (
        is_sentence and len(parts[0].split()) > 4
    )
    return bool(_SMALL_WORD.search(text)) and longest >= (4 if is_sentence else 7) and not is_list


def mapping_entries(name: Any, given: Any, where: str) -> Iterable[Entry]:
    """`given` is the topic's terms, or a mapping of its fields."""
    if not isinstance(given, Mapping):
        return [Entry(name, "terms", given)]
    entries = [Entry(name, "terms", None)]
    for label, value in given.items():
        if (field := field_named(str(label))) is None:
            raise InputError(
                f"In {where}, the topic {name!r} has {label!r}. It may have terms, exclusions and a description."
            )
        entries.append(Entry(name, field, value))
    return entries


def gathered(entries: Iterable[Entry], where: str) -> Codebook:
    names: dict[str, str] = {}
    found: dict[str, dict[Field, list[str]]] = {}
    for topic, field, given in entries:
        cells = [given] if isinstance(given, str) or not isinstance(given, Iterable) else list(given)
        if isinstance(given, Mapping) or any(isinstance(cell, list | dict) for cell in cells):
            raise InputError(f"In {where}, the {field} of {topic!r} must be a plain list of words.")
        texts = [str(cell) for cell in cells if cell is not None and any(map(str.isalnum, str(cell)))]
        name = clean(str(topic))
        if len(name) > LONGEST_NAME:
            raise LimitError(
                f"In {where}, {name[:40]!r}… is taken for a topic's name, and has over {LONGEST_NAME} characters."
                f" {FORMS}"
            )
        if texts or any(map(str.isalnum, name)):
            own = found.setdefault(names.setdefault(topic_key(name), name), {kind: [] for kind in _FIELDS})
            for text in texts:
                own["description" if field == "terms" and is_prose(text) else field].append(text)
        if len(found) > MOST_TOPICS:
            raise LimitError(f"There are more than {MOST_TOPICS} topics in {where}. Split it.")
    codebook = tuple(_topic(name, own) for name, own in found.items())
    if not codebook:
        raise InputError(f"There is no topic in {where}: it is empty. {FORMS}")
    if sum(len(topic.terms + topic.exclusions) for topic in codebook) > MOST_TERMS:
        raise LimitError(f"There are more than {MOST_TERMS:,} terms in {where}. Split it.")
    return codebook


def _topic(name: str, texts: Mapping[Field, list[str]]) -> Topic:
    terms: list[str] = []
    exclusions: list[str] = []
    for field in ("terms", "exclusions"):
        for part in (part.strip(" []") for text in texts[field] for part in _BETWEEN_TERMS.split(text)):
            marked = _EXCLUDED.match(part)
            if term := _term(part[marked.end() :] if marked else part):
                (exclusions if marked or field == "exclusions" else terms).append(term)
    description = " ".join(dict.fromkeys(map(clean, texts["description"])))
    return Topic(name, tuple(dict.fromkeys(terms)), tuple(dict.fromkeys(exclusions)), description)


def _term(typed: str) -> str:
    """In lower case, except for words such as "US" and "AIDS", whose capitals may tell them from others."""
    words = clean(typed).strip("\"'“”‘’[]`. ").split()
    term = " ".join(word if sum(map(str.isupper, word)) > 1 else word.lower() for word in words)
    return term if any(map(str.isalnum, term)) and term.lower() not in ("n/a", "#n/a") else ""
