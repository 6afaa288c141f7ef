"""Small model-written networks for the tests of answers."""

from functools import cache

import pandas as pd

import muncoda
from tests.samples import METADATA, TEXTS


def network_of(texts, metadata=None, **settings):
    table = None if metadata is None else pd.DataFrame({"file": list(texts), **metadata})
    return muncoda.build_network(muncoda.read(texts, metadata=table), **settings)


@cache
def sample(**settings):
    return muncoda.build_network(muncoda.read(TEXTS, metadata=METADATA), **settings)


def words_of(table):
    """Each row's one or two words."""
    return [[word for word in row if pd.notna(word)] for row in zip(table.word1, table.word2, strict=True)]


def part(table, name):
    return table[table.part == name]


def notes(table):
    return " ".join(table.attrs["notes"])
