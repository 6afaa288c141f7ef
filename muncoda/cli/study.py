"""Commands that make and change a study."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from muncoda.cli import summaries
from muncoda.cli.app import KEEP, START, command
from muncoda.cli.options import color_by, in_workspace, settings, together, topics
from muncoda.runtime import progress

if TYPE_CHECKING:
    from muncoda.workspace import Workspace

_replace = click.option("--replace", is_flag=True, help="Allow dropping stored text, or what carries your additions.")
_file = click.Path(dir_okay=False, path_type=Path)
_layer_options = together(
    click.option("--settings", type=_file, help="A TOML file of settings, such as a workspace's settings.toml."),
    settings("filter", "reading", "documents", "words", "pairs", "analysis"),
)
_load_options = together(
    click.option("--metadata", type=_file, help="A CSV or XLSX table with a row for each file."),
    _replace,
    click.option("--reset", is_flag=True, help="Start from the default settings, and not from the stored ones."),
    click.option("--strict", is_flag=True, help="Stop at a file that cannot be read."),
    _layer_options,
)
_report_options = together(
    click.option(
        "--quotes/--no-quotes",
        default=True,
        help="Leave the documents' text out of the results. The workspace remembers it.",
    ),
    color_by,
    topics,
)
_keep_analyzed = click.option(
    "--analyze/--no-analyze", default=None, help="Write the scores too. By default, if the graph has them now."
)
_graph = click.option("--graph/--no-graph", default=True, help="Write the report without Neo4j, and store nothing.")


@command(START, "demo")
@together(_graph, _replace, _layer_options, _report_options, in_workspace("muncoda-demo"))
def demo(workspace: Workspace, **options: Any) -> None:
    """Run on forty State of the Union addresses, to see what comes out."""
    from muncoda.study.demo import addresses

    summaries.after_run(workspace, workspace.run(addresses(), name_column="name", **options), options)


@command(START, "run plans --metadata plans.csv")
@click.argument("paths", nargs=-1, type=click.Path(path_type=Path))
@click.option("--study", type=_file, help="Repeat the study in a file from `export study`, and say what differs.")
@together(_graph, _load_options, _report_options, in_workspace())
def run(workspace: Workspace, paths: tuple[Path, ...] = (), study: Path | None = None, **options: Any) -> None:
    """From files to a scored graph and a report: load, analyze and report in one."""
    if study is None:
        summaries.after_run(workspace, workspace.run(paths or None, pdf_password=_prompt(), **options), options)
    else:
        options.pop("reset", None)  # a study always starts afresh
        network, differences = workspace.repeat(study, paths, pdf_password=_prompt(), **options)
        summaries.after_run(workspace, network, options)
        summaries.say_repeated(differences)


@command(KEEP, "load plans --metadata plans.csv")
@click.argument("paths", nargs=-1, type=click.Path(path_type=Path))
@click.option("--analyze", is_flag=True, help="Write the scores too.")
@together(_load_options, in_workspace())
def load(workspace: Workspace, paths: tuple[Path, ...] = (), **options: Any) -> None:
    """Make the graph hold these files; with none, apply new settings to the stored text.

    Settings stay in force until you change them. An empty value, as in --where '', takes one back.
    """
    summaries.after_load(workspace, workspace.load(paths or None, pdf_password=_prompt(), **options))


@command(KEEP, "add more-plans")
@click.argument("paths", nargs=-1, required=True, type=click.Path(path_type=Path))
@together(_keep_analyzed, _load_options, in_workspace())
def add(workspace: Workspace, paths: tuple[Path, ...], **options: Any) -> None:
    """Make the graph hold these files too."""
    summaries.after_load(workspace, workspace.add(paths, pdf_password=_prompt(), **options))


@command(KEEP, "remove TON")
@click.argument("names", nargs=-1, required=True)
@together(_keep_analyzed, _replace, in_workspace())
def remove(workspace: Workspace, names: tuple[str, ...], **options: Any) -> None:
    """Take these documents, named exactly, out of the graph and the report."""
    summaries.after_load(workspace, workspace.remove(*names, **options))


@command(KEEP, "analyze --bootstrap 20")
@together(settings("analysis"), in_workspace())
def analyze(workspace: Workspace, **options: Any) -> None:
    """Read the layers from the graph, score them, and write the scores back."""
    summaries.say_closest(workspace.analyze(**options))


@command(KEEP, "report --color-by region")
@together(_report_options, in_workspace())
def report(workspace: Workspace, **options: Any) -> None:
    """Write report.html, figures/ and tables/ in the workspace."""
    workspace.report(**options)
    summaries.say_results(workspace)


def _prompt() -> Any:
    def ask(path: str) -> str | None:
        with progress.paused():
            question = f"Password for {path} (empty to skip it)"
            return click.prompt(question, hide_input=True, err=True, default="", show_default=False) or None

    return ask if sys.stdin.isatty() else None
