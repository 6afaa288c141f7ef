"""E-books: the chapters in reading order."""

import posixpath
from functools import partial
from urllib.parse import unquote

from muncoda.errors import InputError
from muncoda.loader.reading.formats import html
from muncoda.loader.reading.formats.archive import open_archive
from muncoda.loader.reading.formats.decoding import decode
from muncoda.loader.reading.formats.extract import Extract, Options
from muncoda.loader.reading.formats.markup import xml_part


def read(data: bytes, options: Options) -> Extract:
    """The blocks of an EPUB file."""
    archive = open_archive(data)
    names = set(archive.namelist())
    root = next((e.get("full-path", "") for e in xml_part(archive, "META-INF/container.xml").iter("rootfile")), "")
    package = xml_part(archive, root)
    locked = set()
    if "META-INF/encryption.xml" in names:
        locked = {
            unquote(e.get("URI", "")) for e in xml_part(archive, "META-INF/encryption.xml").iter("CipherReference")
        }
    items = {item.get("id"): item for item in package.iter("item") if "html" in item.get("media-type", "")}
    chapters = {
        _linked(root, item.get("href", "")): item
        for reference in package.iter("itemref")
        if (item := items.get(reference.get("idref"))) is not None
    }
    if locked & chapters.keys():
        raise InputError("It is copy-protected (DRM). Use a copy that is not.")

    def style_sheet(chapter: str, link: str) -> str:
        path = _linked(chapter, link)
        return archive.read(path).decode(errors="replace") if path in names else ""

    extract = Extract([], package.findtext("metadata/title"))
    for path, item in chapters.items():
        if path not in names:
            extract.warnings.append(f"The chapter {path} is missing from the book. Download the book again.")
            continue
        is_contents = "nav" in item.get("properties", "").split()
        for block in html.all_blocks(decode(archive.read(path)), partial(style_sheet, path)):
            kind = "contents" if is_contents else "heading" if block.kind == "title" else block.kind
            extract.blocks.append(block._replace(kind=kind))
    return extract


def _linked(path: str, link: str) -> str:
    """The member that a link in the member at this path leads to."""
    return posixpath.normpath(posixpath.join(posixpath.dirname(path), unquote(link)))
