"""When each document is from, where the metadata says."""

from __future__ import annotations

import datetime
import re
from typing import NamedTuple

from muncoda.data.corpus import Value
from muncoda.data.names import column_named
from muncoda.errors import SettingsError
from muncoda.scores.multiplex import Multiplex

_NAMED_FOR_TIME = re.compile(r"(?<![a-z])(?:date|year)(?![a-z])", re.IGNORECASE)


class Dates(NamedTuple):
    column: str | None
    values: list[Value | None]  # by document
    rivals: list[str]  # the columns that could be meant, when none plainly is

    def earliest(self, documents: list[int]) -> int | None:
        """The one document that is dated before all the others; None if one has no date, or the first is a tie."""
        dated = sorted((self.values[own], own) for own in documents if self.values[own] is not None)
        return dated[0][1] if len(dated) == len(documents) and dated[0][0] != dated[1][0] else None


def document_dates(multiplex: Multiplex, column: str | None = None) -> Dates:
    """From the column given; else from the one called date or year; else from the only one with dates or years."""
    rows = multiplex.metadata

    def holds(name: str, kinds: tuple[type, ...]) -> bool:
        return all(type(row[name]) in kinds for row in rows if name in row)

    if column is not None:
        found = [column_named(column, rows)]
        if not holds(found[0], (datetime.date, datetime.datetime, int, float)):
            raise SettingsError(f"The column {found[0]!r} holds no dates or numbers. Give another to `date=`.")
    else:
        dates = [name for name in multiplex.columns if holds(name, (datetime.date, datetime.datetime))]
        years = [name for name in multiplex.columns if _NAMED_FOR_TIME.search(name) and holds(name, (int,))]
        # A base year or a target year is no date of the document.
        years = [name for name in years if not re.search("base|target|reference|end|birth", name, re.IGNORECASE)]
        found = [name for name in dates + years if _NAMED_FOR_TIME.fullmatch(name)][:1] or dates + years
    if len(found) != 1:
        return Dates(None, [None] * len(rows), found)
    return Dates(found[0], [row.get(found[0]) for row in rows], [])
