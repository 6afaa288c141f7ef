"""Commands for the workspace's own Neo4j."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

from muncoda.cli.app import TOOLS, Subcommands, command
from muncoda.cli.options import folder_option
from muncoda.cli.terminal import watching
from muncoda.runtime.folders import SERVER

if TYPE_CHECKING:
    from muncoda.server import LocalServer


@command(TOOLS, "server status", cls=Subcommands)
def server() -> None:
    """Keep the workspace's Neo4j up, for Cypher tools and for quick commands."""


@server.command()
@folder_option()
def start(workspace: Path) -> None:
    """Start it, keep it up, and say what to enter in Browser or cypher-shell."""
    local = _local_server(workspace)
    with watching():
        address = local.start()
    click.echo(
        "Neo4j is running, for this machine alone, until `muncoda server stop`.\n"
        "For Browser, cypher-shell or a driver:\n"
        f"  Connection URL  {address.uri}\n"
        f"  Username        {address.username}\n"
        f"  Password        the one line in {local.status().password_file}\n"
        "Bloom needs an Enterprise database. Create an instance in Neo4j Desktop or Aura, fill it with\n"
        "`muncoda copy URI`, and import the file that `muncoda export bloom perspective.json` writes."
    )


@server.command()
@folder_option()
def stop(workspace: Path) -> None:
    """Stop it, now or when the commands that use it have ended."""
    if (workspace / SERVER).exists():
        with watching():
            _local_server(workspace).stop()
    _say_status(workspace)


@server.command()
@folder_option()
def status(workspace: Path) -> None:
    """Say whether it runs, and where."""
    _say_status(workspace)


@server.command()
@click.argument("folder", required=False, type=click.Path(file_okay=False, path_type=Path))
@folder_option()
def fetch(folder: Path | None, workspace: Path) -> None:
    """Download Neo4j now: to the cache, or to FOLDER for a machine with no network."""
    from muncoda.server import fetch

    with watching():
        saved = fetch(folder)
    click.echo(f"Neo4j's jars are in {saved}. On a machine with no network, set MUNCODA_JARS to a copy of that folder.")


def _local_server(workspace: Path) -> LocalServer:
    from muncoda.study.database import local_server

    return local_server(workspace)


def _say_status(workspace: Path) -> None:
    now = _local_server(workspace).status() if (workspace / SERVER).exists() else None
    if now is None or not now.running:
        click.echo("Neo4j is stopped.")
        return
    until = "`muncoda server stop`" if now.kept else "the commands that use it end"
    click.echo(f"Neo4j {now.version} is running at {now.uri or '(starting)'} as process {now.pid}, until {until}.")
