"""The user's lists of words, and the thesaurus."""

from __future__ import annotations

import re
from collections.abc import Iterable
from pathlib import Path

from muncoda.data.names import fold
from muncoda.errors import InputError
from muncoda.loader.reading.cleaning import clean
from muncoda.loader.reading.discovery import bytes_of
from muncoda.loader.reading.formats.decoding import decode


def text_of(path: Path) -> str:
    try:
        return decode(bytes_of(path.expanduser()))
    except InputError as error:
        raise InputError(f"Cannot read {path}: {error}") from None


def tidy(words: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted({clean(word).lower() for word in words} - {""}))


def read_words(path: Path) -> tuple[str, ...]:
    """Words or phrases, parted by line ends, commas, semicolons or tabs. A # starts a comment."""
    lines = (line.partition("#")[0] for line in text_of(path).splitlines())
    return tidy(word.strip().strip("\"'") for line in lines for word in re.split(r"[,;\t]", line))


def thesaurus(rows: Iterable[tuple[str, str]]) -> dict[str, str]:
    replacements: dict[str, str] = {}
    for label, replacement in ((clean(a).lower(), clean(b).lower()) for a, b in rows):
        if label and replacements.setdefault(label, replacement) != replacement:
            raise InputError(
                f"The thesaurus replaces {label!r} by both {replacements[label]!r} and {replacement!r}. Keep one row."
            )
    return dict(sorted(replacements.items()))


def read_thesaurus(path: Path) -> dict[str, str]:
    """VOSviewer's thesaurus file: the columns `label` and `replace by`."""
    from muncoda.loader.reading.sheets import read_sheet

    header, rows = read_sheet(path, "label")
    folded = list(map(fold, header))
    if not {"label", "replaceby"} <= set(folded):
        raise InputError(f"{path} has the columns {header}. A thesaurus needs the header 'label' and 'replace by'.")
    label, replacement = folded.index("label"), folded.index("replaceby")
    lines = [["" if cell is None else str(cell) for cell in row] for row in rows]
    try:
        return thesaurus((line[label], line[replacement]) for line in lines)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
