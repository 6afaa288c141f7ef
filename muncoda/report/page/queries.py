"""The catalog's queries that return the rows of a view. The page writes the reader's choices into them."""

from __future__ import annotations

from muncoda.cypher import catalog
from muncoda.report.page.values import Part

_OFFERED = (
    "cluster-members",
    "pair-sentences",
    "similar-documents",
    "strongest-pairs",
    "theme-documents",
    "word-neighbors",
    "word-sentences",
)


def offered_queries() -> Part:
    """By name: the Cypher, and its parameters' defaults."""
    return {
        query.name: {"cypher": query.cypher, "defaults": {own.name: own.default for own in query.parameters}}
        for query in map(catalog.find, _OFFERED)
    }
