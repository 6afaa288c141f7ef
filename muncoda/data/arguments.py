"""Checks of the arguments that many questions take."""

from __future__ import annotations

from collections.abc import Sequence
from numbers import Integral

from muncoda.errors import NotFoundError, SettingsError
from muncoda.settings import keyword


def check_counts(**given: int | None) -> None:
    """Refuse an argument that is neither None nor a whole number from 1."""
    for name, value in given.items():
        if value is not None and (not isinstance(value, Integral) or isinstance(value, bool) or value < 1):
            raise SettingsError(f"{keyword(name)} must be a whole number of 1 or more, not {value!r}.")


def check_choice(kind: str, given: str, known: Sequence[str]) -> None:
    if given not in known:
        raise NotFoundError.among(kind, str(given), known)
