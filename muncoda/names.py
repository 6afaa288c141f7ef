"""Documents, columns and values as users type them, to the ones that they mean."""

from __future__ import annotations

import datetime
import unicodedata
from collections.abc import Iterable, Mapping, Sequence

from muncoda.corpus import Value
from muncoda.errors import NotFoundError


def document_named(name: str, known: Sequence[str]) -> str:
    """The document with this name, or the only one that has it in another case or without the extension."""
    typed = unicodedata.normalize("NFC", str(name))
    if typed in known:
        return typed
    for wanted in (typed.casefold(), typed.casefold().rpartition(".")[0]):
        found = [other for other in known if other.casefold() == wanted]
        if len(found) == 1:
            return found[0]
    raise NotFoundError.among("document", typed, known)


def column_named(name: str, rows: Iterable[Mapping[str, Value]]) -> str:
    """The metadata column that a user means, in whatever case it was typed."""
    known = list(dict.fromkeys(column for row in rows for column in row))
    for candidates in ([c for c in known if c == name], [c for c in known if c.casefold() == name.strip().casefold()]):
        if candidates:
            return candidates[0]
    if not known:
        raise NotFoundError(
            f"There is no column {name!r}: the documents have no metadata. Load it with --metadata FILE."
        )
    raise NotFoundError.among("column", name, known)


def meeting(conditions: Mapping[str, Sequence[str]], rows: Sequence[Mapping[str, Value]]) -> list[bool]:
    """Which rows have one of the allowed values in every named column."""
    met = [True] * len(rows)
    for name, allowed in conditions.items():
        column = column_named(name, rows)
        values = [row.get(column) for row in rows]
        hits = [[value is not None and _is(value, typed) for value in values] for typed in allowed]
        for typed, own in zip(allowed, hits, strict=True):
            if not any(own):
                raise NotFoundError.among(column, typed, sorted({str(value) for value in values if value is not None}))
        met = [so_far and any(own) for so_far, *own in zip(met, *hits, strict=True)]
    return met


def _is(value: Value, typed: str) -> bool:
    if isinstance(value, bool):
        return typed.casefold() in (("true", "yes", "1") if value else ("false", "no", "0"))
    try:
        if isinstance(value, int | float):
            return value == float(typed)
        if isinstance(value, datetime.date):
            return value == type(value).fromisoformat(typed)
    except ValueError:
        return False
    return str(value).casefold() == typed.casefold()
