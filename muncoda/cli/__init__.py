"""The `muncoda` command. Its modules import nothing heavy until a command runs."""

from muncoda.cli import answers, coding, files, graph, server, study, tables, workbench  # noqa: F401 (for commands)
from muncoda.cli.app import main

__all__ = ["main"]
