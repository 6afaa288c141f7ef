"""The nodes that hold the analyst's edits of themes. No load touches them."""

from __future__ import annotations

from collections.abc import Iterable

from muncoda.cypher.connection import Connection, Statement
from muncoda.cypher.schema import OWN
from muncoda.data.theme_edits import ThemeEdit

_EDIT = f"(e:ThemeEdit {{{OWN}: true}})"


def read_theme_edits(connection: Connection) -> tuple[ThemeEdit, ...]:
    query = f"""
    MATCH {_EDIT} WHERE e.name IS :: STRING NOT NULL AND e.terms IS :: LIST<STRING NOT NULL> NOT NULL
    RETURN e.name, e.terms
    """
    return tuple(sorted(ThemeEdit(name, tuple(terms)) for name, terms in connection.read(query)))


def edit_statements(edits: Iterable[ThemeEdit]) -> list[Statement]:
    """Make the graph hold these edits and no others."""
    rows = {"rows": [edit._asdict() for edit in edits]}
    return [
        (f"MATCH {_EDIT} WHERE NOT e.name IN [row IN $rows | row.name] DETACH DELETE e", rows),
        (f"UNWIND $rows AS row MERGE (e:ThemeEdit {{name: row.name, {OWN}: true}}) SET e.terms = row.terms", rows),
    ]


def renaming(old: str, new: str) -> Statement:
    """The Theme node itself takes the name, so that what an analyst added to it stays with it."""
    return f"MATCH (t:Theme {{name: $old, {OWN}: true}}) SET t.name = $new", {"old": old, "new": new}
