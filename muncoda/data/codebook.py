"""The subjects that an analyst gives, and the analyst's verdicts on the sentences that were found for them."""

from __future__ import annotations

import hashlib
import re
from dataclasses import dataclass
from typing import NamedTuple

SENTENCE_ID = re.compile(r"s[0-9a-f]{16}")

# "SDG 6 ", "3.1 - ", "A2: " or "12 " before a capital; but not the start of "2030 Agenda" or "1.5 degrees".
_CODE_BEFORE_NAME = re.compile(
    r"^(?:(?i:sdg|goal|topic|theme|code) ?\d[\w.]*:?"
    r"|[A-Z]?\d[\d.]*(?:[.):]|(?= [-–—]))|\d{1,3}(?:\.\d+)*(?= [A-Z]))(?: [-–—])? +"
)


@dataclass(frozen=True)
class Topic:
    """One entry of a codebook."""

    name: str
    terms: tuple[str, ...] = ()
    exclusions: tuple[str, ...] = ()  # a sentence with one of these does not count
    description: str = ""

    @property
    def subject(self) -> str:
        """The name as words, without a number before it: "Clean water" of "3.1 Clean_water"."""
        return _CODE_BEFORE_NAME.sub("", self.name.replace("_", " "))

    @property
    def sought(self) -> tuple[str, ...]:
        """What a sentence must hold to state the topic."""
        return self.terms or (self.subject,)


Codebook = tuple[Topic, ...]


class Verdict(NamedTuple):
    """The analyst's word on whether a sentence is about a topic."""

    topic: str  # its name, compared by `topic_key`
    sentence_id: str
    accepted: bool


def topic_key(name: str) -> str:
    """Names with the same key are one topic."""
    return " ".join(name.casefold().split()).rstrip(".")


def sentence_id(file: str, text: str) -> str:
    """From the file's name and the sentence's letters and digits, so it outlasts reloads and edits around it."""
    return file_prefix(file) + _digest("".join(filter(str.isalnum, text.casefold())), 5)


def file_prefix(file: str) -> str:
    """How the ids of a file's sentences begin. The letter keeps a spreadsheet from reading an id as a number."""
    return "s" + _digest(file, 3)


def _digest(text: str, size: int) -> str:
    return hashlib.blake2b(text.encode(errors="replace"), digest_size=size).hexdigest()
