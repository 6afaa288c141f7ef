"""Neo4j's class path without signatures.

Two of its jars are signed, and Java checks them again at each of dozens of look-ups: a third of a start. Our hashes
have checked them already. So their content goes into one plain file, whose manifest names all the other jars.
"""

from __future__ import annotations

import io
import zlib
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote
from zipfile import ZIP_DEFLATED, ZipFile

from filelock import FileLock

from muncoda.server.jars import CHECKED

_MANIFEST = "META-INF/MANIFEST.MF"
_SIGNATURES = (".SF", ".RSA", ".DSA", ".EC")


def unsigned_jar(jars: Path) -> Path:
    """The one file that Java needs on its class path. It is made anew if the jars have changed, or it is damaged."""
    of_jars = f"unsigned-{_checksum((jars / CHECKED).read_bytes())}"
    if found := _sound(jars, of_jars):
        return found
    with FileLock(jars / "unsigned.lock"):
        if found := _sound(jars, of_jars):
            return found
        for old in jars.glob("unsigned-*"):
            old.unlink()
        content, partial = _joined(jars), jars / "unsigned-partial"
        partial.write_bytes(content)
        return partial.replace(jars / f"{of_jars}-{_checksum(content)}.zip")


def _sound(jars: Path, of_jars: str) -> Path | None:
    with suppress(FileNotFoundError):
        for file in jars.glob(f"{of_jars}-*.zip"):
            if file.stem.endswith(_checksum(file.read_bytes())):
                return file
    return None


def _checksum(content: bytes) -> str:
    return f"{zlib.crc32(content):08x}"


def _joined(jars: Path) -> bytes:
    entries: dict[str, bytes] = {}
    others = []
    for path in sorted(jars.glob("*.jar")):
        with ZipFile(path) as jar:
            signatures = {
                name for name in jar.namelist() if name.startswith("META-INF/") and name.endswith(_SIGNATURES)
            }
            if signatures:
                entries |= {name: jar.read(name) for name in jar.namelist() if name not in signatures}
            else:
                others.append(quote(path.name))
    lines = ["Manifest-Version: 1.0", "Class-Path: ", *(f"  {name}" for name in others), ""]
    entries[_MANIFEST] = "\n".join(lines).encode()
    with ZipFile(content := io.BytesIO(), "w", ZIP_DEFLATED) as joined:
        for name, entry in entries.items():
            joined.writestr(name, entry)
    return content.getvalue()
