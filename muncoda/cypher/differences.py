"""How the stored elements of one kind differ from the wanted ones."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from operator import ne
from typing import Any

import numpy as np
import pandas as pd

from muncoda.cypher import elements
from muncoda.cypher.connection import Connection
from muncoda.cypher.schema import Kind
from muncoda.cypher.writes import METADATA, values


@dataclass
class Difference:
    kind: Kind
    create: pd.DataFrame  # wanted rows
    update: pd.DataFrame  # `id` and the properties; indexed as the wanted rows
    delete: pd.DataFrame  # keys, `id`, and whether an analyst `added` properties
    facts_differ: bool  # as opposed to scores alone
    annotated: pd.DataFrame  # keys and `id` of all our stored elements to which an analyst added properties

    @property
    def size(self) -> int:
        return len(self.create) + len(self.update) + len(self.delete)


def compare(
    connection: Connection,
    kind: Kind,
    wanted: pd.DataFrame,
    properties: Sequence[str],
    metadata: Sequence[str] = (),
    stored: pd.DataFrame | None = None,
) -> Difference:
    """Only these properties are compared. One that the wanted rows lack is to be removed.

    The `stored` elements are read now, unless they are given.
    """
    keys = elements.keys_of(kind)
    if stored is None:
        stored = elements.stored(connection, kind, metadata)
    if not kind.facts:
        # A score's relationship that lost its score was kept for its additions. One with neither is an analyst's.
        stored = stored[stored["ours"] | stored["added"]]
    # Of twins, ours is the one that is matched, and of two of ours the one with additions.
    order = np.lexsort((~stored["added"], ~stored["ours"]))
    match = _first_with(stored[keys].iloc[order], wanted[keys])
    matched = order[match[match >= 0]]
    present, old = wanted[match >= 0], stored.iloc[matched]

    names = [*properties, METADATA] if METADATA in wanted else list(properties)
    differs = {name: _differs(name, present, old) for name in names}
    changed = np.logical_or.reduce([np.zeros(len(present), bool), *differs.values()])
    update = present.reindex(columns=[name for name in names if differs[name].any()]).assign(id=old["id"].to_numpy())
    unmatched = stored.iloc[np.delete(np.arange(len(stored)), matched)]
    create, delete = wanted[match < 0], unmatched.loc[unmatched["ours"], [*keys, "id", "added"]]
    if kind.ends is None and not kind.facts:
        delete["added"] = delete["key"].isin(elements.annotated_keys(connection, kind, delete["key"].tolist(), ()))
    facts_differ = any(differs[name].any() for name in names if name not in kind.scores)
    facts_differ |= bool(kind.facts) and len(create) + len(delete) > 0
    annotated = stored.loc[stored["ours"] & stored["added"], [*keys, "id"]]
    return Difference(kind, create, update[changed], delete, facts_differ, annotated)


def _first_with(stored: pd.DataFrame, wanted: pd.DataFrame) -> np.ndarray:
    """For each wanted row, the position of the first stored row that is the same, or -1."""
    if stored.empty:
        return np.full(len(wanted), -1)
    numbers = np.zeros(len(stored) + len(wanted), np.int64)
    for name in stored:
        both = np.concatenate([stored[name].to_numpy(), wanted[name].to_numpy()])
        own, distinct = pd.factorize(both, use_na_sentinel=False)
        numbers = numbers * len(distinct) + own
    firsts = pd.Series(numbers[: len(stored)]).drop_duplicates()
    return np.append(firsts.index, -1)[pd.Index(firsts).get_indexer(pd.Index(numbers[len(stored) :]))]


def _differs(name: str, wanted: pd.DataFrame, stored: pd.DataFrame) -> np.ndarray:
    new: list[Any] = values(wanted[name]) if name in wanted else [None] * len(wanted)
    old = stored[name].tolist()
    if name == METADATA:  # 1, 1.0 and True are equal in Python, and not in the graph
        new, old = (
            [{column: (type(value), value) for column, value in row.items()} for row in rows] for rows in (new, old)
        )
    return np.fromiter(map(ne, new, old), bool, len(new))
