"""The `muncoda` command. Its modules import nothing heavy until a command runs."""

from muncoda.cli import answers, coding, files, graph, server, study, tables  # noqa: F401 (each registers its commands)
from muncoda.cli.app import main

__all__ = ["main"]
