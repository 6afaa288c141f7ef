"""Options that several commands take, each defined once."""

from __future__ import annotations

import gc
import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource

from muncoda.cli.terminal import show, show_parts, watching
from muncoda.errors import StateError
from muncoda.runtime.folders import remember_side_files
from muncoda.runtime.shell import quoted
from muncoda.settings import ABOUT, flag, named

if TYPE_CHECKING:
    from muncoda.workspace import Workspace

Function = Callable[..., Any]
Decorator = Callable[[Function], Function]
TABLE_ROWS = 40


def together(*decorators: Decorator) -> Decorator:
    def apply(function: Function) -> Function:
        for decorator in reversed(decorators):
            function = decorator(function)
        return function

    return apply


def folder_option(default: str = "muncoda-workspace") -> Decorator:
    meaning = f"The study's folder: MUNCODA_WORKSPACE, or ./{default}."
    kind = click.Path(file_okay=False, path_type=Path)
    return click.option("--workspace", "-w", envvar="MUNCODA_WORKSPACE", default=default, type=kind, help=meaning)


def in_workspace(default: str = "muncoda-workspace") -> Decorator:
    """Call the command with an open Workspace and the options that were given; the library's defaults fill the rest."""

    def decorate(function: Function) -> Function:
        @together(
            folder_option(default),
            click.option(
                "--uri",
                envvar="NEO4J_URI",
                help="Your own Neo4j, with NEO4J_USERNAME, NEO4J_PASSWORD and NEO4J_DATABASE.",
            ),
            click.option("--jobs", "-j", type=click.IntRange(1), help="Use at most this many cores."),
            click.option("--scheduler", metavar="ADDRESS", help="Do the heavy work on this Dask cluster."),
        )
        @wraps(function)
        def command(workspace: Path, uri: str | None, jobs: int | None, scheduler: str | None, **options: Any) -> Any:
            source = click.get_current_context().get_parameter_source
            given = {name: value for name, value in options.items() if source(name) is not ParameterSource.DEFAULT}
            try:
                with _opened(workspace, uri, jobs, scheduler) as opened:
                    result = function(opened, **given)
                    if given.get("topics") and opened.folder.is_dir():
                        remember_side_files(opened.folder, [given["topics"]])
                    return result
            except StateError as error:  # what it says to run must reach the same graph
                places = {"workspace": workspace, "uri": uri}
                typed = [name for name in places if source(name) is ParameterSource.COMMANDLINE]
                where = "".join(f" --{name} {quoted(str(places[name]))}" for name in typed)
                raise StateError(re.sub(r"(?<=`)muncoda [^`]+", lambda run: run[0] + where, str(error))) from error

        return command

    return decorate


@contextmanager
def _opened(folder: Path, uri: str | None, jobs: int | None, scheduler: str | None) -> Iterator[Workspace]:
    from muncoda.runtime import memory, parallel
    from muncoda.workspace import Workspace

    memory.share_one_heap()
    password = password_for(uri, "NEO4J_PASSWORD") if uri else None
    with watching(), parallel.using(jobs, scheduler), Workspace(folder, uri=uri, password=password) as workspace:
        yield workspace


def password_for(uri: str, variable: str) -> str | None:
    """From the environment or a prompt, and never from an argument, which other users of the machine could see."""
    if variable in os.environ or not sys.stdin.isatty() or "@" in uri:
        return os.environ.get(variable)
    return str(click.prompt(f"Password for {uri}", hide_input=True, err=True, default="", show_default=False)) or None


def printed(long: bool = False) -> Decorator:
    """Print the table that a command returns, once its workspace is closed.

    A `long` table takes --limit, and is cut short on the screen by default, though never as CSV or JSON.
    """

    def decorate(function: Function) -> Function:
        @click.option(
            "--format",
            "form",
            type=click.Choice(["table", "csv", "json"]),
            default="table",
            help="JSON is a list of objects.",
        )
        @wraps(function)
        def command(form: str, **options: Any) -> None:
            from muncoda.study.local_copy.pieces import mapping

            gc.set_threshold(1_000_000)  # most answers are printed before that many objects are made
            cut = long and form == "table" and options["limit"] is None
            if cut:
                click.get_current_context().set_parameter_source("limit", ParameterSource.COMMANDLINE)
                options["limit"] = TABLE_ROWS + 1
            with mapping():
                table = function(**options)
            if table is None:
                return
            if isinstance(table, dict):
                show_parts(table, form)
                return
            if cut and len(table) > TABLE_ROWS:
                notes = [
                    *table.attrs.get("notes", []),
                    f"The first {TABLE_ROWS} rows. --limit N or --format csv gives more.",
                ]
                table = table[:TABLE_ROWS]
                table.attrs["notes"] = notes
            show(table, form)

        return limit(command) if long else command

    return decorate


def table_command(long: bool = False) -> Decorator:
    return together(printed(long), in_workspace())


def settings(*groups: str) -> Decorator:
    """An option for each setting in these groups."""
    return together(*map(_setting, named(*groups)))


def _setting(name: str) -> Decorator:
    about = ABOUT[name]
    if about["kind"] == "flag":
        return click.option(f"{flag(name)}/--no-{flag(name)[2:]}", name, help=about["meaning"])
    details: dict[str, Any] = {
        "integer": {"type": _OrAuto(click.INT), "metavar": "N"},
        "number": {"type": _OrAuto(click.FLOAT), "metavar": "X"},
        "text": {"type": _OrAuto(click.STRING), "metavar": "|".join(about.get("choices", ["TEXT"]))},
        "words": {"type": _OrAuto(_Words()), "metavar": "FILE|A,B"},
        "thesaurus": {"type": _OrAuto(click.STRING), "metavar": "FILE"},
        "conditions": {
            "multiple": True,
            "metavar": "COLUMN=VALUE",
            "callback": lambda _c, _p, values: list(filter(None, values)),
        },
    }
    return click.option(flag(name), name, help=about["meaning"], **details[about["kind"]])


class _OrAuto(click.ParamType):
    """An empty value, as in --layer-by '', takes a stored setting back to its default."""

    def __init__(self, kind: click.ParamType) -> None:
        self.kind, self.name = kind, kind.name

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        return None if value == "" else self.kind.convert(value, param, ctx)


class _Words(click.ParamType):
    """What looks like a path is a file even when it is missing, so that a slip is reported and not taken for a word."""

    name = "words"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        is_path = "," not in value and (Path(value).suffix or len(Path(value).parts) > 1 or Path(value).is_file())
        return Path(value) if is_path else value.split(",")


limit = click.option(
    "--limit",
    "-n",
    type=click.IntRange(1),
    metavar="N",
    help="The most rows; in an answer with several lists, of each.",
)
among = click.option(
    "--among", multiple=True, metavar="COLUMN=VALUE", help="Only documents with this metadata value or cluster."
)
measure = click.option(
    "--measure", "-m", metavar="NAME",
    help="themes (the default), network, ls, overlap, kendall, spearman, jensen-shannon, or a kind of `vectors`.",
)  # fmt: skip
document = click.option("--document", "-d", metavar="NAME", help="Only this document.")
layer = click.option(
    "--layer",
    "--document",
    "-d",
    "layer",
    metavar="NAME",
    help="A document, or the projection max (the default) or mean.",
)
color_by = click.option(
    "--color-by",
    "--colour-by",
    "color_by",
    metavar="COLUMN",
    help="Colour documents by this column, and not by cluster.",
)
topics = click.option(
    "--topics", type=click.Path(path_type=Path), help="A file of named topics, as lines of `Name: word, word`."
)
