"""What the formats with markup have in common: line breaks within a paragraph, raised text, and XML."""

import re
from xml.etree import ElementTree
from zipfile import ZipFile

from muncoda.errors import InputError
from muncoda.loader.reading.formats.decoding import check_parts
from muncoda.loader.reading.formats.extract import Block
from muncoda.runtime import limits

_RAISED = str.maketrans("0123456789-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")


def blocks_of(text: str, kind: str) -> list[Block]:
    """A paragraph with "\\n" for each forced line break. It ends a block unless the sentence plainly goes on."""
    if kind in ("title", "heading") or "\n" not in text:
        return [Block(text, kind)] if text.strip() else []
    check_parts(text.count("\n"), limits.LINES, "lines")
    parts: list[list[str]] = []
    above = ""
    for line in map(str.strip, text.split("\n")):
        if line and above and (line[0].islower() or above[-1] == ","):
            parts[-1].append(line)
        elif line:
            parts.append([line])
        above = line
    return [Block(" ".join(lines), kind) for lines in parts]


def raised(text: str) -> str:
    """Superscript as Unicode writes it, so that cleaning can tell a note's number from the 2 of km²."""
    return text.translate(_RAISED) if re.fullmatch(r"-?\d+ ?", text) else text


def xml_part(archive: ZipFile, name: str) -> ElementTree.Element:
    """A member of the archive as a tree whose tags and attributes have lost their namespaces."""
    try:
        data = archive.read(name)
        check_parts(data.count(b"<"), limits.TAGS, "tags")
        root = ElementTree.fromstring(data)
    except KeyError as error:
        raise InputError(f"It has no {name}, so it is not what its extension says. Save it again.") from error
    except ElementTree.ParseError as error:
        raise InputError(f"It is damaged or has a password ({name}: {error}). Save it again without one.") from error
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
        if element.attrib:
            element.attrib = {key.rpartition("}")[2]: value for key, value in element.attrib.items()}
    return root
