"""The library's messages name Python's keywords. On the command line they name the flags."""

from __future__ import annotations

import re
import shlex

import click

from muncoda.settings import flag

_KEYWORD = re.compile(r"`([a-z][a-z0-9_]*)=([^`]*)`")
_RENAMED = {"folder": "--workspace"}


def with_flags(message: str) -> str:
    """The message with --top-pairs 500 in the place of `top_pairs=500`, and --no-quotes for `quotes=False`."""
    return _KEYWORD.sub(_as_flag, message)


def _as_flag(found: re.Match[str]) -> str:
    name, value = found[1], found[2].strip("\"'")
    context = click.get_current_context(silent=True)
    command = context.command if context else None
    options = (
        {option.name: option.opts[0] for option in command.params if isinstance(option, click.Option)}
        if command
        else {}
    )
    option = options.get(name) or _RENAMED.get(name)
    if option is None and "parameters" in options:  # a query's parameters are keywords in Python
        return f"--param {name}={value}".removesuffix("=")
    option = option or flag(name)
    if value == "False":
        return "--no-" + option.removeprefix("--")
    if value == "None":
        return f"{option} ''"
    return option if value in ("", "True") else f"{option} {shlex.quote(value)}"
