"""The main tables, as the report and the exports write them."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

import pandas as pd

from muncoda.answers import basics, reuse, subjects
from muncoda.scores.multiplex import Multiplex

_TABLES: dict[str, Callable[[Multiplex], pd.DataFrame]] = {
    "documents": basics.documents,
    "words": basics.words,
    "pairs": basics.pairs,
    "similarity": basics.closest,
    "similarity-ls": partial(basics.closest, measure="ls"),
    "clusters": basics.clusters,
    "subjects": subjects.subjects,
    "reuse": reuse.reuse,
}
REPORTED = tuple(_TABLES)
EXPORTED = ("documents", "words", "pairs", "similarity")


def main_table(multiplex: Multiplex, name: str) -> pd.DataFrame:
    return multiplex.labelled(_TABLES[name](multiplex))
