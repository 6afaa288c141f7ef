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
        stored = elements.stored(connection, kind, properties, metadata)
    if not kind.facts:
        # A score's relationship that lost its score was kept for its additions. One with neither is an analyst's.
        stored = stored[stored["ours"] | stored["added"]]
    # Of twins, ours is the one that is matched, and of two of ours the one with additions.
    stored = stored.sort_values(["ours", "added"], ascending=False, kind="stable")
    candidates = stored[~stored.duplicated(keys)]
    match = _index(candidates, keys).get_indexer(_index(wanted, keys)) if len(stored) else np.full(len(wanted), -1)
    present, old = wanted[match >= 0], candidates.iloc[match[match >= 0]]

    names = [*properties, METADATA] if METADATA in wanted else list(properties)
    differs = {name: _differs(name, present, old) for name in names}
    changed = np.logical_or.reduce([np.zeros(len(present), bool), *differs.values()])
    update = present.reindex(columns=[name for name in names if differs[name].any()]).assign(id=old["id"].to_numpy())
    unmatched = stored.drop(old.index)
    create, delete = wanted[match < 0], unmatched.loc[unmatched["ours"], [*keys, "id", "added"]]
    if kind.ends is None and not kind.facts:
        delete["added"] = delete["key"].isin(elements.annotated_keys(connection, kind, delete["key"].tolist(), ()))
    facts_differ = any(differs[name].any() for name in names if name not in kind.scores)
    facts_differ |= bool(kind.facts) and len(create) + len(delete) > 0
    annotated = stored.loc[stored["ours"] & stored["added"], [*keys, "id"]]
    return Difference(kind, create, update[changed], delete, facts_differ, annotated)


def _index(rows: pd.DataFrame, keys: list[str]) -> pd.Index:
    return pd.MultiIndex.from_frame(rows[keys])


def _differs(name: str, wanted: pd.DataFrame, stored: pd.DataFrame) -> np.ndarray:
    new: list[Any] = values(wanted[name]) if name in wanted else [None] * len(wanted)
    old = stored[name].tolist()
    if name == METADATA:  # 1, 1.0 and True are equal in Python, and not in the graph
        new, old = (
            [{column: (type(value), value) for column, value in row.items()} for row in rows] for rows in (new, old)
        )
    return np.fromiter(map(ne, new, old), bool, len(new))
