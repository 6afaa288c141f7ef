"""What every format's reader returns."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from muncoda.errors import InputError

CELL_BREAK = " | "  # between the cells of a table's row, in a block of the kind "cell"


class Options(NamedTuple):
    """What a reader is told besides the file's bytes."""

    password: str | None = None
    language: str | None = None
    # A PDF's scanned pages by number, as workers recognised them. Empty asks which they are; None reads them at once.
    recognised: Mapping[int, Any] | None = None


class LockedError(InputError):
    """The file needs a password, or the one given is wrong."""


class Block(NamedTuple):
    """A paragraph, heading, list item or table cell on one line. No sentence runs past its end."""

    text: str
    kind: str = "text"  # title, heading, text, item, cell, note or contents
    pages: tuple[tuple[int, int], ...] = ()  # (offset in the text, page from 1) where each page's part starts


@dataclass
class Extract:
    """A file's blocks in reading order."""

    blocks: list[Block]
    title: str | None = None
    pages: int | None = None
    unread_pages: int = 0
    page_labels: dict[int, str] = field(default_factory=dict)  # only where the printed label differs from the page
    warnings: list[str] = field(default_factory=list)
