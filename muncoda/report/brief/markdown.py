"""A brief as Markdown, with its picture in a file beside it."""

from __future__ import annotations

import re
from pathlib import Path
from urllib.parse import quote

from muncoda.report.brief.blocks import Block, Brief, Chart

# What CommonMark or a usual extension of it reads as markup within a line, or would turn into a link.
_MARKUP = re.compile(r"[\\`*_\[\]<>#|~$^{}@]|&(?=#?\w+;)|:(?=//)|(?<=www)\.", re.IGNORECASE)
_LIST_MARK = re.compile(r"^(\d*)([-+=.)])")
_OPENINGS = {"title": "# ", "heading": "## ", "text": "", "quote": "> ", "caveat": "- "}


def write_markdown(blocks: Brief, path: Path) -> None:
    paragraphs = []
    for block in blocks:
        if isinstance(block, Chart):
            picture = path.with_name(f"{path.stem}-themes.png")
            picture.write_bytes(block.png)
            paragraphs.append(f"![{_escaped(block.description)}]({quote(picture.name)})")
        else:
            paragraphs.append(_paragraph(block))
    path.write_bytes(("\n\n".join(paragraphs) + "\n").encode())


def _paragraph(block: Block) -> str:
    lead = f"**{_escaped(block.lead)}**" if block.lead else ""
    source = f"({_escaped(block.source)})" if block.source else ""
    return _OPENINGS[block.kind] + " ".join(filter(None, [lead, _escaped(block.text), source]))


def _escaped(text: str) -> str:
    return _LIST_MARK.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", text))
