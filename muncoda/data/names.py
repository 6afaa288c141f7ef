"""Documents, columns and values as users type them, to the ones that they mean."""

from __future__ import annotations

import datetime
import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from muncoda.data.columns import OUR_PROPERTIES
from muncoda.data.corpus import Value
from muncoda.errors import NoAnswerError, NotFoundError, SettingsError
from muncoda.runtime.progress import log

Conditions = str | Sequence[str] | Mapping[str, Any] | None
FOUND_CLUSTER = "found_cluster"  # our clusters, also where the user has a column called cluster


def document_named(
    name: str, known: Sequence[str], shortened: bool = True, aliases: Mapping[str, str] | None = None
) -> str:
    """The document with this name, or the only one that has it in another case or as one of the `aliases`.

    If it may be `shortened`, its first words will do, and a warning says so: KEN for KEN_Kenya_2020.
    """
    typed = unicodedata.normalize("NFC", str(name))
    meanings = {**(aliases or {}), **{own: own for own in known}}
    if typed in meanings:
        return meanings[typed]
    found = {meant for own, meant in meanings.items() if own.casefold() == typed.casefold()}
    if len(found) == 1:
        return found.pop()
    if shortened:
        found = {meant for own, meant in meanings.items() if re.match(re.escape(typed) + r"[\W_]", own, re.IGNORECASE)}
        if len(found) == 1:
            log.warning("No document is called %r. This answer is for %s.", typed, *found)
            return found.pop()
    raise NotFoundError.among("document", typed, [*known, *(aliases or {})])


def fold(column: str) -> str:
    """A column's name as it is compared: in any case, with its words joined by spaces, hyphens or underscores."""
    return re.sub(r"[\s_-]+", "", unicodedata.normalize("NFKC", column).casefold())


def column_named(name: str, rows: Iterable[Iterable[str]]) -> str:
    """The column that a user means, among the keys of some rows or in a header.

    Where the user has a column with the name of one of ours, it is the user's that is meant.
    """
    known = list(dict.fromkeys(column for row in rows for column in row))
    if fold(name) in map(fold, OUR_PROPERTIES) and name not in set(known) - OUR_PROPERTIES:
        own = [
            column
            for column in known
            if column not in OUR_PROPERTIES and fold(column) in (fold(name), fold("meta" + name))
        ]
        if own:
            return own[0]
    if name in known:
        return name
    if alike := [column for column in known if fold(column) == fold(name)]:
        return alike[0]
    if fold(name) == fold(FOUND_CLUSTER) and "cluster" in known:
        return "cluster"
    if not known:
        raise NotFoundError(f"There is no column {name!r}: there is no metadata. Load it with `metadata=FILE`.")
    raise NotFoundError.among("column", name, known)


def means_our_clusters(name: str, own_columns: Iterable[str]) -> bool:
    """Whether a name stands for the clusters that we found, and not for one of the user's columns."""
    is_cluster = fold(name) in ("cluster", fold(FOUND_CLUSTER))
    return is_cluster and column_named(name, [own_columns, ["cluster"]]) == "cluster"


def our_clusters(own_columns: Iterable[str]) -> str:
    """The shortest name that means the clusters that we found."""
    return "cluster" if means_our_clusters("cluster", own_columns) else FOUND_CLUSTER


def conditions(name: str, value: Any) -> dict[str, list[str]]:
    """COLUMN=VALUE texts, or a mapping, as each column's allowed values."""
    pairs: list[tuple[str, Any]] = []
    if isinstance(value, Mapping):
        for column, allowed in value.items():
            pairs += [(column, one) for one in (allowed if isinstance(allowed, list | tuple | set) else [allowed])]
    else:
        for condition in value if isinstance(value, list | tuple) else [value]:
            column, equals, allowed = str(condition).partition("=")
            if not (equals and column.strip()):
                raise SettingsError(f"`{name}=` takes COLUMN=VALUE, such as region=Africa, not {condition!r}.")
            pairs.append((column, allowed))
    grouped: dict[str, set[str]] = {}
    for column, allowed in pairs:
        grouped.setdefault(str(column).strip(), set()).add(str(allowed).strip())
    return {column: sorted(grouped[column]) for column in sorted(grouped)}


def meeting_among(among: Conditions, rows: Callable[[list[str]], Sequence[Mapping[str, Value]]]) -> list[bool]:
    """Which documents meet `--among`. `rows` gives their values in at least the columns that it is asked for."""
    wanted = conditions("among", among or {})
    met = meeting(wanted, rows(list(wanted)))
    if not any(met):
        raise NoAnswerError("No document meets all the conditions of `among=`. Give fewer.")
    return met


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
