"""Renaming and merging themes, between a workspace's graph and its network."""

from __future__ import annotations

from collections.abc import Hashable, Sequence

from muncoda.answers.themes import theme_number
from muncoda.cypher.connection import Connection
from muncoda.cypher.state import ANALYZED, whole_state
from muncoda.cypher.theme_edits import edit_statements, read_theme_edits, renaming
from muncoda.data.theme_edits import ThemeEdit
from muncoda.errors import SettingsError, StateError
from muncoda.scores.multiplex import Multiplex
from muncoda.scores.once import Results
from muncoda.scores.theme_search import search_themes
from muncoda.scores.themes import joined_themes, theme_edits, themes
from muncoda.study.codings import writing_to_own_graph
from muncoda.study.saving import save_themes

LONGEST_NAME = 100
# The modules whose results no edit changes. All other results are computed again.
_UNCHANGED = (
    *(f"muncoda.scores.{name}." for name in ("multiplex", "layers", "words", "documents", "bootstrap", "reuse")),
    *(f"muncoda.scores.{name}." for name in ("meaning", "theme_search", "theme_likeness", "matching")),
    *(f"muncoda.scores.{name}." for name in ("embedding", "topic_fit", "verdicts")),
    "muncoda.answers.shared.quotes.",
    "muncoda.study.codings.",
)


def merge(multiplex: Multiplex, connection: Connection, typed: Sequence[str], name: str | None) -> Multiplex:
    """Make one theme of these, under this name or the first one's. One theme alone is renamed."""
    shown = themes(multiplex)
    chosen = list(dict.fromkeys(theme_number(multiplex, own) for own in typed))
    name = shown.names[chosen[0]] if name is None else " ".join(name.split())
    if not 0 < len(name) <= LONGEST_NAME:
        raise SettingsError(f"A theme's name needs from 1 to {LONGEST_NAME} characters.")
    if any(other.casefold() == name.casefold() and theme not in chosen for theme, other in enumerate(shown.names)):
        raise SettingsError(f"Another theme is called {name!r}. Choose another name, or merge the two.")
    old_names = {name, *(shown.names[theme] for theme in chosen)}
    earlier = [edit for edit in theme_edits(multiplex) if edit.name in old_names]
    terms = [term for theme in chosen for term in shown.terms[theme]] + [own for e in earlier for own in e.terms]
    others = [edit for edit in theme_edits(multiplex) if edit not in earlier]
    # A term of these themes may be all that ties a further theme to an edit, or may have named one in the past.
    leading = {_leading_term(multiplex, theme) for theme in _members(multiplex, chosen)}
    foreign = {own[0].casefold() for own in search_themes(multiplex).themes.terms} - leading
    edits = [ThemeEdit(e.name, tuple(own for own in e.terms if own.casefold() not in leading)) for e in others]
    edits.append(ThemeEdit(name, tuple(dict.fromkeys(own for own in terms if own.casefold() not in foreign))))
    return _store(multiplex, connection, edits, shown.names[chosen[0]], name)


def reset(multiplex: Multiplex, connection: Connection, typed: str) -> Multiplex:
    """Take back the edit of one theme."""
    joined = joined_themes(multiplex)[theme_number(multiplex, typed)]
    edits = [edit for edit in theme_edits(multiplex) if edit.name != joined.name]
    return _store(multiplex, connection, edits, joined.name, search_themes(multiplex).themes.names[joined.members[0]])


def _members(multiplex: Multiplex, chosen: Sequence[int]) -> list[int]:
    return [member for theme in chosen for member in joined_themes(multiplex)[theme].members]


def _leading_term(multiplex: Multiplex, found_theme: int) -> str:
    return search_themes(multiplex).themes.terms[found_theme][0].casefold()


def _is_unchanged(key: Hashable) -> bool:
    return isinstance(key, tuple) and key[0].startswith(_UNCHANGED)


def _store(old: Multiplex, connection: Connection, edits: list[ThemeEdit], old_name: str, new_name: str) -> Multiplex:
    kept = {key: result for key, result in dict(old.results.known).items() if _is_unchanged(key)}
    new = Multiplex(old.settings, old.text, old.layers, old.cautions, old.usable, Results(kept))
    theme_edits.remember(tuple(sorted(edits)), new)
    with writing_to_own_graph(new, connection) as writer:
        if read_theme_edits(connection) != theme_edits(old):
            raise StateError("Another command edited the themes meanwhile. Run this one again.")
        state, statements = whole_state(connection), edit_statements(edits)
        if state.state == ANALYZED:
            save_themes(writer, new, state, [*statements, renaming(old_name, new_name)])
        else:
            writer.write(*statements)
    return new
