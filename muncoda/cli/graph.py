"""Commands that speak to the graph itself."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING, Any

import click

from muncoda.cli.app import KEEP, TOOLS, command
from muncoda.cli.options import in_workspace, password_for, table_command
from muncoda.cli.terminal import say
from muncoda.runtime.shell import quoted

if TYPE_CHECKING:
    from pandas import DataFrame

    from muncoda.workspace import Workspace


@command(TOOLS, "query pair-users --param word1=sea --param word2=level")
@click.argument("text", required=False, metavar="[NAME-OR-CYPHER]")
@click.option("--param", "-p", "parameters", multiple=True, metavar="NAME=VALUE", help="A parameter's value.")
@click.option("--write", is_flag=True, help="Allow the query to change the graph.")
@click.option("--print", "only_print", is_flag=True, help="Print a named query, to paste into Neo4j's own tools.")
@table_command()
def query(
    workspace: Workspace,
    text: str | None = None,
    parameters: tuple[str, ...] = (),
    only_print: bool = False,
    **options: Any,
) -> DataFrame | None:
    """Run a query of the catalog, one of your own, or any Cypher. Alone, it lists those that have a name.

    Your own are the .cypher files in the workspace's queries/ folder.
    """
    from muncoda.cypher import catalog
    from muncoda.study import saved_queries
    from muncoda.study.querying import parameters_from

    if text is None:
        return workspace.queries()
    values = parameters_from(text, parameters, workspace.folder)
    if not only_print:
        return workspace.query(text, values, **options)
    if values:
        click.echo(workspace.query_text(text, values))
    else:
        click.echo(catalog.template(saved_queries.find(workspace.folder, text)[0]))
    return None


@command(TOOLS, "copy --dry-run")
@click.argument("target", required=False, metavar="URI")
@click.option("--dry-run", is_flag=True, help="Only say how many nodes and relationships the copy takes.")
@in_workspace()
def copy(workspace: Workspace, target: str | None = None, dry_run: bool = False) -> None:
    """Copy the graph to another server, such as Desktop's or Aura.

    The login there is MUNCODA_TARGET_USERNAME, MUNCODA_TARGET_PASSWORD (or a prompt) and MUNCODA_TARGET_DATABASE.
    """
    if dry_run:
        click.echo("A copy takes {:,} nodes and {:,} relationships.".format(*workspace.size()))
    elif target is None:
        raise click.UsageError("Give the other server's URI, such as bolt://localhost:7687.")
    else:
        username, database = (
            os.environ.get("MUNCODA_TARGET_USERNAME", "neo4j"),
            os.environ.get("MUNCODA_TARGET_DATABASE"),
        )
        workspace.copy(target, username, password_for(target, "MUNCODA_TARGET_PASSWORD"), database)
        say(f"Copied. Any command now works on it with --uri {quoted(target)}.")


@command(KEEP, "purge")
@in_workspace()
def purge(workspace: Workspace) -> None:
    """Erase all traces of removed text from Neo4j's files, keeping the graph and your additions."""
    workspace.purge()
    click.echo("Neo4j's files now hold only what is in the graph. Exports, copies and backups are as they were.")
