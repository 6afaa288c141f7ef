"""Commands that answer a question about named documents or words."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, get_args

import click

from muncoda.cli.app import ALIKE, SHARE, WORDS, command
from muncoda.cli.options import among, document, layer, limit, measure, table_command, together, topics
from muncoda.cli.parts import Parts, chosen_parts, part
from muncoda.data.parts import ChangesPart, CommonPart, ComparePart, DistinctivePart, GroupsPart, ReusePart, TopicPart

if TYPE_CHECKING:
    from pandas import DataFrame

    from muncoda.workspace import Workspace

_count = click.IntRange(1)


@command(ALIKE, "neighbors KEN --topic water drought", "neighbors")
@click.argument("name")
@click.argument("more", nargs=-1, metavar="[--topic WORD...]")
@click.option("--topic", multiple=True, metavar="WORD...", help="Rank partners on the theme of these words.")
@together(measure, among, limit, table_command())
def neighbors(
    workspace: Workspace, more: tuple[str, ...] = (), topic: tuple[str, ...] = (), **options: Any
) -> DataFrame:
    """The documents most like one, with the reasons."""
    if more and not topic:
        raise click.UsageError(f"Name one document. To rank on a theme, write --topic {' '.join(more)}.")
    return workspace.network().neighbors(topic=topic + more, **options)


@command(ALIKE, "compare KEN TZA", "compare")
@together(click.argument("first"), click.argument("second"), limit, part(ComparePart), table_command())
def compare(workspace: Workspace, **options: Any) -> Parts:
    """What makes two documents alike, by theme, and what is peculiar to each."""
    return chosen_parts(workspace.network().compare, options)


@command(ALIKE, "groups region", "groups")
@click.argument("column")
@click.option("--within", metavar="COLUMN", help="Test the grouping within each value of this column.")
@click.option("--permutations", type=_count, metavar="N", help="999 by default.")
@together(measure, among, limit, part(GroupsPart), table_command())
def groups(workspace: Workspace, **options: Any) -> Parts:
    """What sets the groups of a column (or cluster) apart, and trends over time."""
    return chosen_parts(workspace.network().groups, options)


@command(SHARE, "common --among region=Africa", "common")
@click.option(
    "--min-share", type=float, metavar="X", help="The share of documents that counts as most: 0.5 by default."
)
@together(among, limit, part(CommonPart), table_command())
def common(workspace: Workspace, **options: Any) -> Parts:
    """What most documents say, by theme."""
    return chosen_parts(workspace.network().common, options)


@command(SHARE, "gaps KEN --group region", "gaps")
@click.argument("name")
@click.option(
    "--group", metavar="COLUMN", help="Compare with its group in this column (or cluster), not its neighbours."
)
@click.option("--neighbors", type=_count, metavar="N", help="The number of neighbours to compare with.")
@click.option(
    "--topics", type=click.Path(path_type=Path), metavar="CODEBOOK", help="Look for these topics: sdg, or a file."
)
@click.option("--words", is_flag=True, help="List the words and phrases that it lacks, not subjects.")
@together(among, limit, table_command())
def gaps(workspace: Workspace, **options: Any) -> DataFrame:
    """The themes, or a codebook's topics, that a document's peers treat and it does not."""
    return workspace.network().gaps(**options)


@command(SHARE, "distinctive KEN", "distinctive")
@together(click.argument("name"), among, limit, part(DistinctivePart), table_command())
def distinctive(workspace: Workspace, **options: Any) -> Parts:
    """The themes that a document stresses, and the pairs that few others use."""
    return chosen_parts(workspace.network().distinctive, options)


@command(SHARE, "changes KEN_2015 KEN", "changes")
@together(click.argument("old"), click.argument("new"), limit, part(ChangesPart), table_command())
def changes(workspace: Workspace, **options: Any) -> Parts:
    """The themes, words and figures that changed between two versions."""
    return chosen_parts(workspace.network().changes, options)


@command(SHARE, "reuse KEN TZA", "reuse")
@together(click.argument("first", required=False), click.argument("second", required=False))
@click.option("--part", type=click.Choice(get_args(ReusePart)), help="Pairs by default, or passages for two documents.")
@click.option("--date", metavar="COLUMN", help="The column that says which came first.")
@click.option("--quotes/--no-quotes", default=True, help="Leave the documents' text out.")
@table_command(long=True)
def reuse(workspace: Workspace, **options: Any) -> DataFrame:
    """Who shares passages with whom, and whether they are borrowed or a template."""
    return workspace.network().reuse(**options)


@command(WORDS, "summary KEN", "summary")
@click.argument("name", required=False)
@click.option("--cluster", type=_count, metavar="N", help="Summarise this cluster.")
@click.option("--sentences", type=_count, metavar="N", help="5 by default.")
@together(among, table_command())
def summary(workspace: Workspace, **options: Any) -> DataFrame:
    """A few sentences that stand for the corpus, a cluster or a document."""
    return workspace.network().summary(**options)


@command(WORDS, "topic water drought", "topic")
@together(click.argument("words", nargs=-1), topics, layer, among, limit, part(TopicPart), table_command())
def topic(workspace: Workspace, words: tuple[str, ...] = (), **options: Any) -> Parts:
    """The words closest to a topic, and each document's depth on it."""
    return chosen_parts(partial(workspace.network().topic, *words), options)


@command(WORDS, "path water finance", "path")
@together(click.argument("word1"), click.argument("word2"), layer, table_command())
def path(workspace: Workspace, **options: Any) -> DataFrame:
    """The strongest path between two words."""
    return workspace.network().path(**options)


@command(WORDS, 'evidence "Article 6"', "evidence")
@together(click.argument("words", nargs=-1, required=True), document, among, limit, table_command())
def evidence(workspace: Workspace, words: tuple[str, ...], **options: Any) -> DataFrame:
    """The sentences that hold these words or this phrase, with file and page."""
    return workspace.network().evidence(*words, **options)
