"""Commands that code the documents against a codebook, and that store the analyst's verdicts."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from muncoda.cli.app import WORDS, command
from muncoda.cli.options import TABLE_ROWS, among, document, table_command, together
from muncoda.cli.parts import Parts, part
from muncoda.cli.terminal import say
from muncoda.data.parts import CodePart

if TYPE_CHECKING:
    from pandas import DataFrame

    from muncoda.workspace import Workspace

_verdict = together(
    click.argument("topic"),
    click.argument("sentences", nargs=-1, required=True, metavar="SENTENCE..."),
    document,
    click.option("--undo", is_flag=True, help="Take the verdict back."),
    table_command(),
)


@command(WORDS, "code sdg --out goals.xlsx --out goals.svg", "code")
@click.argument("codebook")
@click.option("--topic", metavar="NAME", help="Only this topic.")
@click.option(
    "--out",
    "-o",
    multiple=True,
    type=click.Path(path_type=Path),
    help="Write .xlsx, .csv, or a heat map as .svg, .png or .pdf.",
)
@click.option("--store/--no-store", default=True, help="Store the topics in the graph, as by default.")
@together(document, among, part(CodePart), table_command())
def code(workspace: Workspace, codebook: str, **options: Any) -> DataFrame | Parts:
    """Which documents treat which topics of a codebook, with quotes.

    CODEBOOK is sdg, or a text, CSV or XLSX file with a topic's name on each line, or lines of `Name: term, term`.
    """
    table = workspace.code(codebook, **options)
    for path in options.get("out", ()):
        say(f"Wrote {path}.")
    if click.get_current_context().params["form"] != "table" or options.keys() & {"part", "topic", "document"}:
        return table
    return _overview(table)


def _overview(cells: DataFrame) -> Parts:
    """All the cells are too many for a screen."""
    counts = cells.groupby("topic", sort=False).status.value_counts().unstack(fill_value=0)
    counts = counts.reindex(cells.topic.unique(), columns=["stated", "likely", "none"], fill_value=0).reset_index()
    found = cells[cells.status != "none"].drop(columns=["verdict", "file", "page_label"])
    if len(found) > TABLE_ROWS:
        found = found.loc[found.groupby("topic", sort=False).score.idxmax()].sort_index()
        more = "The best cell of each topic. --topic NAME or --document NAME shows more, and --out FILE writes all."
        found.attrs["notes"] = [*cells.attrs["notes"], more]
    return {"documents by topic": counts, "cells": found}


@command(WORDS, 'accept "SDG 6" "Kenya needs water" --document KEN')
@_verdict
def accept(workspace: Workspace, topic: str, sentences: tuple[str, ...], **options: Any) -> DataFrame:
    """Store that a sentence is about a topic. Give its sentence_id, or some of its words."""
    return workspace.accept(topic, *sentences, **options)


@command(WORDS, 'reject "SDG 13" "threatens national development" --document KEN')
@_verdict
def reject(workspace: Workspace, topic: str, sentences: tuple[str, ...], **options: Any) -> DataFrame:
    """Store that a sentence is not about a topic. Give its sentence_id, or some of its words."""
    return workspace.reject(topic, *sentences, **options)


@command(WORDS, "review goals.xlsx")
@together(click.argument("file", type=click.Path(path_type=Path)), table_command())
def review(workspace: Workspace, file: Path) -> DataFrame:
    """Store the verdicts that you wrote in a workbook or CSV file from `code`."""
    return workspace.review(file)
