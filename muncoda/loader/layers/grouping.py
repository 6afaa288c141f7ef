"""Which files make which documents."""

from __future__ import annotations

from collections.abc import Sequence

from muncoda.data.corpus import File
from muncoda.data.names import column_named, meeting
from muncoda.data.text import Document
from muncoda.errors import LimitError, listing
from muncoda.runtime import limits
from muncoda.settings import Settings


def group_files(files: Sequence[File], settings: Settings) -> tuple[list[Document], list[str]]:
    """The documents, sorted by name, and any warnings."""
    rows = [file.metadata for file in files]
    chosen = [file for file, met in zip(files, meeting(settings.where, rows), strict=True) if met]
    column = column_named(settings.layer_by, rows) if settings.layer_by else None
    groups: dict[str, list[File]] = {}
    alone = []
    for file in sorted(chosen, key=lambda file: file.name):
        if column in file.metadata:
            groups.setdefault(str(file.metadata[column]), []).append(file)
        else:
            alone.append(file)
    for file in alone:
        groups[f"{file.name} (no {column})" if file.name in groups else file.name] = [file]
    for name in (*groups, *(file.name for file in files)):
        _check_name(name)
    names = listing([file.name for file in alone])
    warnings = [f"Files with no {column} are layers of their own: {names}."] if column and alone else []
    return [Document(name, groups[name]) for name in sorted(groups)], warnings


def _check_name(name: str) -> None:
    if len(name) > limits.NAME_CHARACTERS:
        raise LimitError(
            f"The name {name[:40]!r}... has {len(name):,} characters, and the limit is {limits.NAME_CHARACTERS:,}. "
            "Shorten it, or choose another `name_column=` or `layer_by=`."
        )
