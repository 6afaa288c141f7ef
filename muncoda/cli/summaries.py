"""What a command that changes a study says when it ends."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from muncoda.errors import listing
from muncoda.runtime.folders import REPORT, SETTINGS
from muncoda.runtime.shell import command_line, quoted
from muncoda.settings import FILTER, Settings, flag, named

if TYPE_CHECKING:
    from muncoda.network import Network
    from muncoda.workspace import Workspace


def after_run(workspace: Workspace, network: Network, options: Mapping[str, Any]) -> None:
    _say_read(network)
    nearest = say_closest(network)
    say_results(workspace)
    if options.get("graph", True) and nearest:
        words = ["muncoda", "compare", *nearest]
        if workspace.folder != Path("muncoda-workspace").absolute():
            words += ["--workspace", _near(workspace.folder)]
        _say("Next", command_line(*words))


def after_load(workspace: Workspace, network: Network) -> None:
    from muncoda.workspace import copy_of

    _say_read(network)
    if copy_of(workspace).snapshot().is_scored:
        _say("Next", "The scores are up to date. `muncoda report` writes the report anew.")
    else:
        _say("Next", "`muncoda analyze` scores the layers, and `muncoda report` writes the report.")


def say_closest(network: Network) -> list[str]:
    """Returns the names of the two that are most alike."""
    table = network.closest(limit=5).dropna(subset="similarity")
    first, second = (table.get(f"{side}_label", table[side]) for side in ("document1", "document2"))
    lines = [f"{score:.2f}  {a} and {b}" for score, a, b in zip(table["similarity"], first, second, strict=True)]
    _say("Closest", *lines, *table.attrs["notes"])
    return [name for row in table[:1].itertuples() for name in (str(row.document1), str(row.document2))]


def say_results(workspace: Workspace) -> None:
    _say("Results", _near(workspace.folder / REPORT), f"Beside it are figures/, tables/ and {SETTINGS}.")


def say_repeated(differences: list[str]) -> None:
    _say("Study", *differences or ["The tables are the same as the study's."])


def _say_read(network: Network) -> None:
    from muncoda.network import multiplex_of

    multiplex = multiplex_of(network)
    text, skipped = multiplex.text, [skipped.path for skipped in multiplex.cautions.skipped]
    files = f" from {len(text.files):,} files" if len(text.files) != len(network.names) else ""
    size = f"{len(text.sentences):,} sentences, {len(text.vocabulary):,} distinct words"
    lines = [f"{len(network.names):,} documents{files}: {size}, {len(multiplex.layers.tf):,} pairs kept in layers."]
    if skipped:
        lines.append(f"Not read: {listing(skipped)}.")
    _say("Read", *lines)
    usual = Settings().with_preset().values()
    chosen = {
        name: v
        for name, v in network.settings.values().items()
        if name in (*FILTER, "measure") or (v != usual.get(name) and name not in named("reading"))
    }
    _say("Settings", " ".join(_as_option(name, value) for name, value in chosen.items()))


def _as_option(name: str, value: Any) -> str:
    if isinstance(value, bool):
        return flag(name if value else f"no_{name}")
    if name == "where":
        return " ".join(f"--where {quoted(f'{column}={one}')}" for column, allowed in value.items() for one in allowed)
    if isinstance(value, list | dict):
        return f"{flag(name)} ({len(value):,} entries)"
    return f"{flag(name)} {quoted(str(value))}"


def _near(path: Path) -> str:
    return str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)


def _say(heading: str, *lines: str) -> None:
    click.echo(click.style(f"{heading:10}", bold=True) + f"\n{'':10}".join(lines))
