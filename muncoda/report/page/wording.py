"""Messages in plain words, for a reader who has no command line, with their remedies as data."""

from __future__ import annotations

import ast
import re
from contextlib import suppress
from typing import Any, NamedTuple

import pandas as pd

from muncoda.report.page.values import without_folders
from muncoda.scores.multiplex import Multiplex
from muncoda.settings import ABOUT

_CODE = re.compile(r"`[^`]*`")
_SETTING = re.compile(r"`(\w+)=([^`]*)`")
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+(?=[A-Z`])")
_ASIDE = re.compile(r"[;:,] (?:see|as under the measure) `[^`]*`| \(see `[^`]*`\)")
_SHARED_TEXT = "Shared text makes documents alike"
_NAMED_PAIRS = 3
_PLAINER = {
    "`evidence`": "a search",
    "`muncoda evidence`": "a search",
    "Set aside from the layers": "Left out of the comparison",
    "dominates the top pairs": "stands in nearly all the most telling word pairs",
    "dominates its top pairs": "stands in nearly all its most telling word pairs",
}
_LABELS = {
    "drop_shared": "Leave shared text out",
    "drop_own": "Choose the column with each document's own name",
    "stop_words": "List small words to leave out",
    "language": "Choose the language",
    "text_column": "Choose the column with the text",
    "key": "Choose the column that names the files",
}
# A name as a warning lists it: "...: PLW (49 sentences with SLB, 21% ...), SLB".
_BEFORE_NAME = r"(?:(?<=[:,] )|(?<=\()|(?<= with )|(?<= (?:of|in|as) ))"
_AFTER_NAME = r"(?= \(|[,.;](?: |$)|\)| and \d)"


class Remedy(NamedTuple):
    keyword: str  # of a setting
    value: Any  # None when the user has to choose one
    label: str


class Notice(NamedTuple):
    text: str
    remedies: list[Remedy]


def notice(message: str, multiplex: Multiplex | None = None) -> Notice:
    """A message without its options and commands. Given a multiplex, the documents that it lists go by their labels."""
    remedies = [
        Remedy(keyword, _value(typed), _LABELS.get(keyword, f"Change the setting “{keyword.replace('_', ' ')}”"))
        for keyword, typed in _SETTING.findall(message)
        if keyword in ABOUT
    ]
    text = plain(message)
    if multiplex is not None and message.startswith(_SHARED_TEXT):
        return Notice(_shared_text(multiplex), remedies)
    if multiplex is not None and multiplex.labelling.column:
        named = {name: label for name, label in zip(multiplex.names, multiplex.labels, strict=True) if name in text}
        if named:
            names = "|".join(map(re.escape, sorted(named, key=len, reverse=True)))
            text = re.sub(f"{_BEFORE_NAME}(?:{names}){_AFTER_NAME}", lambda found: named[found[0]], text)
    return Notice(text, remedies)


def plain(message: str) -> str:
    """The sentences of a message that tell the reader something, without those that say what to type."""
    for said, plainer in _PLAINER.items():
        message = message.replace(said, plainer)
    sentences = _SENTENCE_END.split(_ASIDE.sub("", without_folders(message)))
    # A message that is a single sentence keeps it, with its option in words.
    kept = [own for own in sentences if not _CODE.search(own)] or [_CODE.sub(_in_words, sentences[0])]
    return " ".join(kept)


def plain_notes(table: pd.DataFrame) -> list[str]:
    """An answer's notes."""
    return [plain(note) for note in table.attrs.get("notes", [])]


def _shared_text(multiplex: Multiplex) -> str:
    """Names each pair once, where the run's warning goes through the documents."""
    partners = multiplex.passages.shared_text.main_partners
    pairs = list(dict.fromkeys(tuple(sorted((own.document, own.other))) for own in partners))[:_NAMED_PAIRS]
    named = "; ".join(" and ".join(multiplex.labels[document] for document in pair) for pair in pairs)
    return f"Some documents have passages in common, which makes them look more alike. Among them: {named}."


def _in_words(code: re.Match[str]) -> str:
    name = code[0].strip("`").removeprefix("muncoda ").partition("=")[0]
    return f"“{name.lstrip('-').replace('_', ' ')}”"


def _value(typed: str) -> Any:
    with suppress(ValueError, SyntaxError):
        return ast.literal_eval(typed)
    return None
