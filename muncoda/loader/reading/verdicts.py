"""Verdicts as an analyst writes them into a table of sentences."""

from __future__ import annotations

import os
from collections.abc import Iterable
from typing import Any

from muncoda.data.codebook import SENTENCE_ID, Verdict
from muncoda.errors import InputError, SettingsError
from muncoda.loader.reading.sheets import Sheet, fold, frame_sheet, read_sheets

_COLUMNS = ("topic", "sentence_id", "verdict")
_ACCEPTED = {
    **dict.fromkeys(("accepted", "accept", "yes", "y", "true", "1"), True),
    **dict.fromkeys(("rejected", "reject", "no", "n", "false", "0"), False),
}


def read_verdicts(source: Any) -> list[Verdict]:
    """From a file or DataFrame with the columns topic, sentence_id and verdict, or from rows of those three.

    A row whose verdict is empty is passed over.
    """
    if isinstance(source, str | os.PathLike):
        sheets = list(read_sheets(source, "sentence_id").values())
        with_ids = [sheet for sheet in sheets if fold("sentence_id") in map(fold, sheet.header)]
        return [verdict for sheet in with_ids or sheets[:1] for verdict in _sheet_verdicts(sheet, str(source))]
    if hasattr(source, "columns"):
        return _sheet_verdicts(frame_sheet(source), "the table")
    if isinstance(source, Iterable):
        return _verdicts(source, "the verdicts given")
    raise SettingsError(f"`verdicts=` must be a table or its file, not {source!r}.")


def _sheet_verdicts(sheet: Sheet, where: str) -> list[Verdict]:
    header = list(map(fold, sheet.header))
    if lacking := [name for name in _COLUMNS if fold(name) not in header]:
        raise InputError(f"There is no column {lacking[0]} in {where}. Verdicts need {', '.join(_COLUMNS)}.")
    return _verdicts(([row[header.index(fold(name))] for name in _COLUMNS] for row in sheet.rows), where)


def _verdicts(rows: Iterable[Any], where: str) -> list[Verdict]:
    verdicts = []
    for row in rows:
        if not isinstance(row, list | tuple) or len(row) != len(_COLUMNS):
            raise InputError(f"In {where}, {row!r} is no verdict. Give (topic, sentence_id, accepted).")
        if row[2] is None:
            continue
        topic, sentence, verdict = (str(cell).strip() for cell in row)
        if row[0] is None or not SENTENCE_ID.fullmatch(sentence.lower()):
            raise InputError(f"In {where}, the verdict on {row[1]!r} lacks its topic or its sentence_id. Restore them.")
        if verdict.lower() not in _ACCEPTED:
            raise InputError(
                f"In {where}, the verdict on {sentence} is {verdict!r}. Write accept or reject, or nothing."
            )
        # In a CSV file, an apostrophe keeps a name such as "+1.5" from being run as a formula.
        topic = topic[1:] if topic[:2] in ("'=", "'+", "'-", "'@") else topic
        verdicts.append(Verdict(topic, sentence.lower(), _ACCEPTED[verdict.lower()]))
    return verdicts
