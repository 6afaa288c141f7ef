"""Two pages on one document, to send on."""

from __future__ import annotations

import os
from pathlib import Path

from muncoda.errors import SettingsError
from muncoda.runtime.outputs import output_file, output_folder
from muncoda.scores.multiplex import Multiplex


def write_brief(multiplex: Multiplex, name: str, out: str | os.PathLike[str]) -> Path:
    """`Network.brief`."""
    from muncoda.report.brief.contents import brief_of

    path = Path(out).expanduser()
    if path.suffix.lower() not in (".docx", ".md", ".markdown"):
        raise SettingsError(f"Cannot write a brief as {path.name}. End its name in .docx or .md.")
    blocks = brief_of(multiplex, multiplex.document(name))
    if path.suffix.lower() == ".docx":
        from muncoda.report.brief.word import write_docx

        with output_file(path) as partial:
            write_docx(blocks, partial)
    else:
        from muncoda.report.brief.markdown import write_markdown

        with output_folder(path.parent) as folder:
            write_markdown(blocks, folder / path.name)
    return path
