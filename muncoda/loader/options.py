"""Settings as users give them (keywords, a TOML file, word lists in files) to checked, self-contained values."""

from __future__ import annotations

import math
import numbers
import os
import tomllib
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any

from muncoda.data.names import conditions
from muncoda.errors import InputError, NotFoundError, SettingsError
from muncoda.loader.reading import word_lists
from muncoda.settings import ABOUT, FILTER, PAPER, Settings, keyword


def checked(given: Mapping[str, Any]) -> dict[str, Any]:
    """The given settings. None restores a default; so does the file named by `settings`, for all that it leaves out."""
    keywords = dict(given)
    file = keywords.pop("settings", None)
    from_file = dict.fromkeys(ABOUT) | _from_toml(Path(file)) if file is not None else {}
    return from_file | _checked(keywords, Path())


def merged(stored: Mapping[str, Any], given: Mapping[str, Any]) -> dict[str, Any]:
    """Checked settings over earlier ones. A preset starts the settings that it governs afresh."""
    afresh = {*FILTER, *PAPER} if "preset" in given else set()
    both = {name: value for name, value in stored.items() if name not in afresh} | dict(given)
    plain, default = Settings.of({n: v for n, v in both.items() if v is not None}).values(), Settings().values()
    return {name: value for name, value in plain.items() if value != default.get(name)}


def _from_toml(path: Path) -> dict[str, Any]:
    try:
        return _checked(tomllib.loads(word_lists.text_of(path)), path.parent)
    except tomllib.TOMLDecodeError as error:
        raise SettingsError(f'{path} is not valid TOML: {error}. Write lines such as context = "window".') from None
    except SettingsError as error:
        raise SettingsError(f"{path}: {error}") from None


def _checked(given: Mapping[str, Any], folder: Path) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for key, value in given.items():
        name = key.strip().lower().replace("-", "_").replace(" ", "_")
        if name not in ABOUT:
            raise SettingsError(str(NotFoundError.among("setting", key, ABOUT)))
        values[name] = None if value is None else _KINDS[ABOUT[name]["kind"]](name, value, folder)
    if values.get("language"):
        from muncoda.loader.reading.languages import language_name

        values["language"] = language_name(values["language"])
    if values.get("window") is not None:
        values.setdefault("context", "window")
    return values


def _text(name: str, value: Any, _folder: Path) -> str:
    choices = ABOUT[name].get("choices")
    if not isinstance(value, str) or (choices and value.lower() not in choices):
        wanted = f"one of {', '.join(choices)}" if choices else "text"
        raise SettingsError(f"{keyword(name)} must be {wanted}, not {value!r}.")
    return value.lower() if choices else value


def _flag(name: str, value: Any, _folder: Path) -> bool:
    if not isinstance(value, bool):
        raise SettingsError(f"{keyword(name)} must be true or false, not {value!r}.")
    return value


def _number(name: str, value: Any, _folder: Path) -> float:
    about = ABOUT[name]
    whole = about["kind"] == "integer"
    least, most = about["least"], about.get("most", 2**31 - 1)
    is_number = isinstance(value, numbers.Real) and not isinstance(value, bool)
    if not (is_number and least <= value <= most) or (whole and value != math.floor(value)):
        wanted = f"{'a whole number' if whole else 'a number'} from {least} to {most:,}"
        raise SettingsError(f"{keyword(name)} must be {wanted}, not {value!r}.")
    return int(value) if whole else float(value)


def _words(name: str, value: Any, folder: Path) -> tuple[str, ...]:
    if isinstance(value, str | os.PathLike):
        return word_lists.read_words(folder / value)
    words = list(value) if isinstance(value, Iterable) else [value]
    if not all(isinstance(word, str) for word in words):
        raise SettingsError(f"{keyword(name)} must be a list of words or the path of a file, not {value!r}.")
    return word_lists.tidy(words)


def _thesaurus(name: str, value: Any, folder: Path) -> dict[str, str]:
    if isinstance(value, str | os.PathLike):
        return word_lists.read_thesaurus(folder / value)
    if not isinstance(value, Mapping) or not all(isinstance(word, str) for pair in value.items() for word in pair):
        raise SettingsError(
            f"{keyword(name)} must map labels to replacements, or be the path of a file, not {value!r}."
        )
    try:
        return word_lists.thesaurus(value.items())
    except InputError as error:
        raise SettingsError(str(error)) from None


_KINDS: dict[str, Callable[[str, Any, Path], Any]] = {
    "text": _text,
    "flag": _flag,
    "integer": _number,
    "number": _number,
    "words": _words,
    "thesaurus": _thesaurus,
    "conditions": lambda name, value, _folder: conditions(name, value),
}
