"""Commands that write files for people and for other tools."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from muncoda.cli.app import TOOLS, command
from muncoda.cli.options import color_by, in_workspace, layer, measure, together, topics
from muncoda.cli.terminal import say

if TYPE_CHECKING:
    from muncoda.workspace import Workspace

_out = click.argument("out", type=click.Path(path_type=Path))


@command(TOOLS, "figure network kenya.svg --layer KEN")
@together(click.argument("kind"), _out, measure, color_by, layer, topics)
@click.option("--word", "words", multiple=True, help="For topics: a word of the one topic to show.")
@click.option("--limit", "-n", type=click.IntRange(2), metavar="N", help="The number of words to show.")
@in_workspace()
def figure(workspace: Workspace, out: Path, **options: Any) -> None:
    """Draw one of the papers' figures as SVG, PNG or PDF.

    \b
    dendrogram, map               the documents (--measure, --color-by)
    word-tree, word-map, network  the words of a layer or projection (--layer, --limit)
    topics                        documents by topics, as a heat map (--topics, --word)
    codebook                      the same for `muncoda code` (--topics)
    kmeans                        the score curve of each kind of vector (--measure)
    linkage                       average linkage on a kind of vector (--measure, --color-by)
    """
    say(f"Wrote {workspace.network().figure(**options).save(out)}.")


@command(TOOLS, "brief KEN kenya.docx")
@together(click.argument("name"), _out, in_workspace())
def brief(workspace: Workspace, name: str, out: Path) -> None:
    """Write two pages on one document, to send on: what it stresses, its peers, and what it leaves out.

    OUT ends in .docx or .md. Every claim has a quote with its page.
    """
    say(f"Wrote {workspace.network().brief(name, out)}.")


@command(TOOLS, "export gexf kenya.gexf --layer KEN")
@together(click.argument("format"), _out)
@click.option("--layer", metavar="NAME", help="A document, the projection max or mean, or documents for their graph.")
@in_workspace()
def export(workspace: Workspace, **options: Any) -> None:
    """Write files for Bloom, Gephi, VOSviewer, muxViz or a spreadsheet, or a study to repeat.

    FORMAT is bloom, study, graphml, gexf, vosviewer, muxviz, csv, xlsx or parquet.
    """
    say(f"Wrote {workspace.export(**options)}.")
