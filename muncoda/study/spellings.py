"""Tables from the graph, with their words as the documents write them. The graph holds one spelling for each word."""

from __future__ import annotations

import numpy as np
import pandas as pd

from muncoda.scores.matching import spelled, spelled_by_each
from muncoda.scores.multiplex import Multiplex


def words_as_written(table: pd.DataFrame, multiplex: Multiplex, document: str | None) -> pd.DataFrame:
    words = pd.Index(multiplex.text.vocabulary.stems).get_indexer(pd.Index(table["stem"]))
    writers = None if document is None else [multiplex.document(document)]
    table.loc[words >= 0, "word"] = spelled(multiplex, words[words >= 0], writers)
    return table


def pairs_as_written(table: pd.DataFrame, multiplex: Multiplex) -> pd.DataFrame:
    """A word that an analyst added to a layer is not in the vocabulary, and stays as it is."""
    documents = np.asarray(pd.Index(multiplex.names).get_indexer(pd.Index(table["document"])))
    for end in "12":
        words = pd.Index(multiplex.text.vocabulary.stems).get_indexer(pd.Index(table[f"stem{end}"]))
        table.loc[words >= 0, f"word{end}"] = spelled_by_each(multiplex, words[words >= 0], documents[words >= 0])
    return table
