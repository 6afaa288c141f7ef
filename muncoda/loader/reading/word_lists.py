"""The user's lists of words, and the thesaurus."""

from __future__ import annotations

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from muncoda.errors import InputError
from muncoda.loader.reading.cleaning import clean
from muncoda.loader.reading.formats.decoding import decode


def text_of(path: Path) -> str:
    try:
        return decode(path.expanduser().read_bytes())
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Give the path of a text file.") from None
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
    from muncoda.loader.reading.sheets import fold, read_sheet

    header, rows = read_sheet(path)
    # Rows with no replacement look like titles, so the header is known by its names.
    lines = [["" if cell is None else str(cell) for cell in row] for row in [list[Any](header), *rows]]
    top = next((number for number, line in enumerate(lines) if {"label", "replaceby"} <= set(map(fold, line))), None)
    if top is None:
        raise InputError(f"{path} has the columns {header}. A thesaurus needs the header 'label' and 'replace by'.")
    label, replacement = map(list(map(fold, lines[top])).index, ("label", "replaceby"))
    try:
        return thesaurus((line[label], line[replacement]) for line in lines[top + 1 :])
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
