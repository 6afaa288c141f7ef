"""Documents as they were read: files and their sentences."""

from __future__ import annotations

import datetime
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from muncoda.runtime.lazy import LazyModule

if TYPE_CHECKING:
    import pandas as pd
else:
    pd = LazyModule("pandas")  # the workers that read files never need it

Value = str | int | float | bool | datetime.date | datetime.datetime


@dataclass
class Sentences:
    """A file's sentences in reading order, as columns of equal length."""

    text: list[str] = field(default_factory=list)
    page: list[int | None] = field(default_factory=list)  # from 1; None in a format without pages
    page_label: list[str | None] = field(default_factory=list)  # as printed, only where it differs from the page
    paragraph: list[int] = field(default_factory=list)  # from 0, never falling
    section: list[int] = field(default_factory=list)  # from 0, never falling; a heading opens a new one
    kind: list[str] = field(default_factory=list)  # title, heading, text, item, cell, note or contents

    def __len__(self) -> int:
        return len(self.text)

    def texts_at(self, places: list[int]) -> list[str]:
        """Some of `text`. A workspace's copy gives them without reading the rest."""
        return [self.text[place] for place in places]


@dataclass
class File:
    """One file, or one row of a table of documents."""

    name: str  # its path below the folder given, without the extension
    path: str  # the same with the extension; never absolute
    sha256: str
    sentences: Sentences
    title: str | None = None
    pages: int | None = None
    unread_pages: int = 0
    language: str | None = None  # a Snowball name, "chinese" or "japanese"; None when it cannot be told
    warnings: list[str] = field(default_factory=list)
    metadata: dict[str, Value] = field(default_factory=dict)  # an empty cell has no entry
    # The release, format and language that it was read with. Stored text is reused only for the same.
    reading: str = field(default="", compare=False)
    folder: str = field(default="", compare=False)  # the name of the folder that `path` starts in, if it is known


@dataclass(frozen=True)
class Skipped:
    """A file that gave no text."""

    name: str
    path: str
    cause: str  # with the remedy


@dataclass
class Corpus:
    """Files sorted by name, those that could not be read, and the settings given when reading."""

    files: list[File]
    skipped: list[Skipped] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)  # about the whole, such as metadata rows that match nothing
    settings: dict[str, Any] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.files)

    def __repr__(self) -> str:
        sentences = sum(len(file.sentences) for file in self.files)
        return f"<Corpus of {len(self):,} files and {sentences:,} sentences; {len(self.skipped):,} skipped>"

    def sentences(self) -> pd.DataFrame:
        """A row per sentence: document, page, text, page_label, paragraph, section, kind."""

        def column(name: str) -> list[Any]:
            return [value for file in self.files for value in getattr(file.sentences, name)]

        return pd.DataFrame(
            {
                "document": [file.name for file in self.files for _ in range(len(file.sentences))],
                "page": pd.array(column("page"), dtype="Int64"),
                **{name: column(name) for name in ("text", "page_label", "paragraph", "section", "kind")},
            }
        )
