"""What can go wrong. Each message names the cause and the remedy."""

from collections.abc import Iterable, Sequence
from difflib import get_close_matches


class MuncodaError(Exception):
    """The root of every error that MUNCoDA raises on purpose."""


class InputError(MuncodaError):
    """A file, folder or table cannot be used as it is."""


class LimitError(InputError):
    """Input is past a stated limit."""


class SettingsError(MuncodaError):
    """A setting or argument has a value that cannot be used."""


class NotFoundError(MuncodaError):
    """A word, document, column, measure or query is unknown."""

    @classmethod
    def among(cls, kind: str, name: str, known: Iterable[str]) -> "NotFoundError":
        """The error for an unknown name, with the nearest known ones."""
        names = {other.casefold(): other for other in known}
        wanted = name.casefold()
        nearest = get_close_matches(wanted, names, n=5) or [other for other in names if wanted in other]
        hint = f"Nearest: {listing([names[n] for n in nearest])}." if nearest else ""
        if not hint:
            hint = f"Known: {listing(list(names.values()))}." if names else f"There is no {kind} at all."
        return cls(f"There is no {kind} {name!r}. {hint}")


class NoAnswerError(MuncodaError):
    """The documents cannot support an answer: a group of one, an empty layer, too few documents."""


class ServerError(MuncodaError):
    """Neo4j cannot be fetched, started, reached or written to."""


class QueryError(MuncodaError):
    """The server refused a Cypher query."""


class StateError(MuncodaError):
    """The stored graph is missing, half written, stale, in use, or of a newer format."""


class ConflictError(MuncodaError):
    """A change would drop stored text or something that an analyst added."""


def listing(names: Sequence[str], most: int = 8) -> str:
    """Names for a message, cut short when there are many. Semicolons part them if one has a comma."""
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ("; " if any(", " in name for name in names[:most]) else ", ").join(names[:most]) + more
