"""Answers that have several tables: the screen shows them all, and CSV or JSON holds one."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, TypeAlias, get_args

import click

if TYPE_CHECKING:
    from pandas import DataFrame

Parts: TypeAlias = "dict[str, DataFrame]"


def part(names: Any) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """The option --part, for one of the types in `muncoda.data.parts`."""
    meaning = f"Only this table. CSV and JSON hold {get_args(names)[0]} by default."
    return click.option("--part", type=click.Choice(get_args(names)), help=meaning)


def chosen_parts(answer: Callable[..., DataFrame], options: Mapping[str, Any]) -> Parts:
    """The tables to print, by name."""
    context = click.get_current_context()
    [choice] = [option.type for option in context.command.params if option.name == "part"]
    assert isinstance(choice, click.Choice)
    if "part" in options:
        names = [options["part"]]
    else:
        names = list(choice.choices) if context.params["form"] == "table" else [choice.choices[0]]
    return {name: answer(**{**options, "part": name}) for name in names}
