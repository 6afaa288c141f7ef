"""The command that opens a workspace in the browser."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

from muncoda.cli.app import START, command
from muncoda.cli.options import in_workspace
from muncoda.cli.terminal import say

if TYPE_CHECKING:
    from muncoda.workspace import Workspace


@command(START, "open", name="open")
@click.option("--port", type=click.IntRange(0, 65535), metavar="N", help="The port; any free one by default.")
@click.option("--browser/--no-browser", default=True, help="Open the address in your browser, as by default.")
@in_workspace()
def open_workbench(workspace: Workspace, port: int = 0, browser: bool = True) -> None:
    """Work in the browser: drop documents, ask every question, code topics and run Cypher.

    The first line printed is its address, with the token that admits you. Ctrl-C ends it.
    """
    from muncoda.workbench.server import serve

    def announce(address: str) -> None:
        click.echo(address)
        say(f"The workbench is open on {workspace.folder}, for this machine alone. Ctrl-C ends it.")

    try:
        serve(workspace, port, browser, announce)
    except KeyboardInterrupt:
        say("\nThe workbench is closed.")
