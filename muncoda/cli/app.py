"""The group of all commands, its help, and how an error ends it."""

from __future__ import annotations

import atexit
import gc
import glob
import inspect
import os
import sys
from collections.abc import Callable, Sequence
from typing import Any

import click

from muncoda.cli.flags import with_flags
from muncoda.data.docstrings import column_definitions
from muncoda.errors import MuncodaError
from muncoda.version import __version__

START = "Start here"
KEEP = "Which documents are in the study?"
READ = "What was read?"
ALIKE = "Which documents are alike, and why?"
SHARE = "What do they share, leave out or change?"
WORDS = "What are they about?"
TOOLS = "Cypher, Bloom and other tools"
_QUESTIONS: dict[str, list[str]] = {question: [] for question in (START, KEEP, READ, ALIKE, SHARE, WORDS, TOOLS)}


def with_wildcards_expanded(arguments: Sequence[str]) -> list[str]:
    """Windows' shells leave *.pdf to the program. What matches no file stays as it is."""
    return [found for argument in arguments for found in sorted(glob.glob(argument)) or [argument]]  # noqa: PTH207


class _Command(click.Command):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except MuncodaError as error:
            raise click.ClickException(with_flags(str(error))) from error


class Subcommands(click.Group):
    command_class = _Command


class _App(Subcommands):
    def main(self, args: Sequence[str] | None = None, *more: Any, **options: Any) -> Any:
        if args is None and os.name == "nt":  # click would also put the environment's PATH in for Cypher's $path
            args = with_wildcards_expanded(sys.argv[1:])
        return super().main(args, *more, **options)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for question, names in _QUESTIONS.items():
            formatter.write(f"\n{question}\n")
            with formatter.indentation():
                formatter.write_dl([(f"{name:11}", self.commands[name].get_short_help_str(200)) for name in names])

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except MemoryError:
            raise click.ClickException("Out of memory. Use fewer documents, --context window, or --jobs 1.") from None
        except KeyboardInterrupt:
            click.echo("\nInterrupted. Nothing stored is lost: run the same command again to finish.", err=True)
            ctx.exit(130)


@click.group(cls=_App, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(__version__, "--version", prog_name="muncoda")
def main() -> None:
    """Compare documents on one subject as a multilayer network of word pairs, stored in Neo4j.

    `muncoda COMMAND --help` gives an example and defines each column.
    """
    gc.set_threshold(100_000, 100)  # a command makes millions of small lists and hardly a cycle
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "16")  # or its idle threads spin for a tenth of a second
    atexit.register(gc.freeze)  # or Python ends by searching all that was imported for cycles
    if sys.stdout.isatty() or os.environ.get("PYTHONIOENCODING"):
        return
    if reconfigure := getattr(sys.stdout, "reconfigure", None):
        reconfigure(encoding="utf-8")  # data for a file or a pipe, whatever the system's code page


class _Table(_Command):
    """A command whose columns are defined, once, in the docstring of the Network method that makes them."""

    def __init__(self, *arguments: Any, columns: str, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.columns = columns

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        from muncoda.network import Network

        for heading, columns in column_definitions(inspect.getdoc(getattr(Network, self.columns)) or "").items():
            with formatter.section(heading):
                formatter.write_dl([(names, with_flags(meaning)) for names, meaning in columns], col_max=24)
        super().format_epilog(ctx, formatter)


def command(
    question: str, example: str, columns: str | None = None, **options: Any
) -> Callable[[Callable[..., Any]], Any]:
    """Register a command under the question that it answers. `columns` names the method whose table it prints."""

    def register(function: Callable[..., Any]) -> click.Command:
        kind: dict[str, Any] = {"cls": _Table, "columns": columns} if columns else {}
        made = main.command(epilog=f"\b\nExample:\n  muncoda {example}", **kind, **options)(function)
        _QUESTIONS[question].append(str(made.name))
        return made

    return register
