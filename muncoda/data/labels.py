"""What people call the documents: "Rwanda" for RWA_Rwanda_First_NDC_English."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import pandas as pd

from muncoda.data.corpus import Value
from muncoda.data.names import column_named

NO_LABEL = "none"
DOCUMENT_COLUMNS = ("document", "document1", "document2", "neighbor")
LABEL_SUFFIX = "_label"
_NAMING_HEADER = re.compile(
    r"(?:meta_)?(?:(?:short|full|display)[ _]?)?"
    r"(?:(?:country|company|organi[sz]ation|institution|city|document)(?:[ _]?name)?|name|label)",
    re.IGNORECASE,
)
_LONGEST = 60  # characters; a longer value is a title or a remark
_MOST = 0.8  # of the values
_MANY_DOCUMENTS = 20  # that all differ in a column, which then names them whatever its header


class Labels(NamedTuple):
    column: str | None
    shown: list[str]  # by document, all different; the name where there is no label
    asked_for: bool


def find_labels(names: Sequence[str], metadata: Sequence[Mapping[str, Value]], asked: str | None) -> Labels:
    """From the column asked for, or else from one that plainly holds names."""
    if asked is None:
        column = _naming_column(names, metadata)
    else:
        column = None if asked.casefold() == NO_LABEL else column_named(asked, metadata)
    if column is None:
        return Labels(None, list(names), False)
    labels = [str(row.get(column, name)) for name, row in zip(names, metadata, strict=True)]
    uses = Counter(labels) + Counter(
        set(names).difference(own for own, label in zip(names, labels, strict=True) if own == label)
    )
    shown = [
        label if uses[label] == 1 or label == name else f"{label} ({name})"
        for name, label in zip(names, labels, strict=True)
    ]
    return Labels(column, shown, asked is not None)


def labelled(table: pd.DataFrame, names: Sequence[str], labels: Labels) -> pd.DataFrame:
    """Labels that were asked for take the names' place. Those that we chose stand beside them, in the last columns."""
    if labels.column is None:
        return table
    shown = dict(zip(names, labels.shown, strict=True))
    suffix = "" if labels.asked_for else LABEL_SUFFIX
    return table.assign(**{column + suffix: table[column].map(shown) for column in DOCUMENT_COLUMNS if column in table})


def _naming_column(names: Sequence[str], metadata: Sequence[Mapping[str, Value]]) -> str | None:
    values: dict[str, list[Value]] = {}
    for row in metadata:
        for column, value in row.items():
            values.setdefault(column, []).append(value)
    fitting = []
    for column, own in values.items():
        named = {value for value in own if _reads_as_name(value)}
        is_headed = _NAMING_HEADER.fullmatch(column) is not None
        enough = _MOST * len(names) if is_headed else max(len(names), _MANY_DOCUMENTS)
        if len(named) >= enough and not named <= set(names) and "title" not in column.casefold():
            fitting.append((not is_headed, -len(named), column))
    return min(fitting)[-1] if fitting else None


def _reads_as_name(value: Value) -> bool:
    """Not a code (KEN, R_17), a path, an address or a sentence."""
    if (
        not isinstance(value, str)
        or len(value) > _LONGEST
        or re.search(r"[_/\\@]|\d{3}|\w\.\w{2}|[a-z]{4}[.!?]$", value)
    ):
        return False
    words = [word for word in value.split() if len(word) > 3]
    return (
        not value.isupper()
        and any(map(str.isalpha, value))
        and 2 * sum(map(str.islower, words)) <= len(words)
        and not value.islower()
    )
