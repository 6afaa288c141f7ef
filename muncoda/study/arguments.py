"""Words, documents, columns and values as users type them for the catalog, to the ones in the graph."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from muncoda.cypher import lookups, reads
from muncoda.cypher.catalog import Query
from muncoda.cypher.connection import Connection
from muncoda.cypher.schema import DOCUMENT
from muncoda.cypher.state import State
from muncoda.data.columns import MATRIX_ROWS
from muncoda.data.names import column_named, document_named, meeting
from muncoda.errors import NotFoundError, SettingsError


def resolved(connection: Connection, state: State, query: Query, given: Mapping[str, Any]) -> dict[str, Any]:
    """Every parameter's value, checked against the graph."""
    values = query.values(given)
    for parameter in query.parameters:
        typed = values[parameter.name]
        if typed is None:
            continue
        if parameter.type == "word":
            values[parameter.name] = _word(connection, state, typed)
        elif parameter.type == "words":
            values |= _topic(connection, state, typed)
        elif parameter.type == "document" and not lookups.has_document(connection, typed):
            values[parameter.name] = document_named(typed, lookups.document_names(connection))
        elif parameter.type == "column":
            values[parameter.name] = _column(connection, state, typed)
        elif parameter.type == "value":
            values[parameter.name] = _value(connection, values["column"], typed)
    for kind in ("word", "document"):
        if f"{kind}1" in values and values[f"{kind}1"] == values.get(f"{kind}2"):
            raise SettingsError(f"{kind}1 and {kind}2 are both {values[f'{kind}1']!r}. Give two different {kind}s.")
    return values


def _word(connection: Connection, state: State, typed: str) -> str:
    """The Word.text of a typed word. Only what is not such a text already needs every word read."""
    if lookups.has_word(connection, typed):
        return typed
    from muncoda.data.text import Vocabulary
    from muncoda.loader.words.lookup import Lookup
    from muncoda.settings import Settings

    vocabulary = Vocabulary(*map(list, zip(*reads.words(connection), strict=True)))
    return vocabulary.words[Lookup(vocabulary, Settings.of(state.settings)).word(typed)]


def _topic(connection: Connection, state: State, typed: str) -> dict[str, str]:
    from muncoda.scores.topics import entries, given_terms, query_parameters
    from muncoda.study.restoring import restore

    if not entries(typed):
        raise SettingsError("The topic is empty. Give at least one word.")
    multiplex = restore(connection, state, with_scores=False)
    return query_parameters(multiplex, given_terms(multiplex, entries(typed)))


def _column(connection: Connection, state: State, typed: str) -> str:
    """Metadata comes first, then any other property of a document, such as its cluster or an analyst's own."""
    if typed in state.columns:
        return typed
    internal = ("layer", "warnings", *MATRIX_ROWS)
    others = [name for name in ("cluster", *lookups.document_properties(connection)) if name not in internal]
    column = column_named(typed, [dict.fromkeys([*state.columns, *others], "")])
    if column in DOCUMENT.scores:
        state.check_analyzed()
    return column


def _value(connection: Connection, column: str, typed: str) -> str:
    """The value as Cypher writes it."""
    values = lookups.document_values(connection, column)
    if not values:
        raise NotFoundError(f"No document has one value of {column}: its files differ. Load with another `layer_by=`.")
    if typed in values:
        return typed
    met = meeting({column: [typed]}, [{column: value} for value in values.values()])
    return list(values)[met.index(True)]
