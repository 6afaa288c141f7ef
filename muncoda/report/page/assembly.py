"""The template, styles, scripts and data, joined into one HTML file."""

from __future__ import annotations

import base64
import hashlib
import html
import json
import zlib
from collections.abc import Iterable
from pathlib import Path
from string import Template
from typing import Any, NamedTuple
from urllib.parse import quote

import numpy as np

from muncoda.runtime import parallel
from muncoda.version import __version__

_FOLDER = Path(__file__).parent
_STYLES = ("page", "views", "pictures", "media")
_GZIP = 16 + zlib.MAX_WBITS  # with no time in its header, so the same numbers give the same bytes
_UNESCAPED = " !$&'()*+,/:;=>@[]^`{|}"  # in a data URL; with < escaped, no script can close the import map's tag
_OFFLINE = "Everything is in this one file: it works offline and sends nothing anywhere."


class Extension(NamedTuple):
    """A server's own scripts and styles. Its main.js starts the page, and its modules are "NAME/FILE.js"."""

    folder: Path
    name: str = "workbench"


def assemble(title: str, parts: Iterable[tuple[str, Any]], extension: Extension | None = None) -> str:
    """Each part is stored as gzipped JSON in base64, in which no text of the user's can close a tag.

    With an extension the page is served: it fetches its parts from its own server, and from nowhere else.
    """
    modules = _modules("page", _FOLDER / "scripts")
    styles = [_FOLDER / "styles" / f"{name}.css" for name in _STYLES]
    if extension:
        modules |= _modules(extension.name, extension.folder)
        styles += sorted(extension.folder.rglob("*.css"))
    imports = json.dumps({"imports": modules})
    entry = f'import "{extension.name if extension else "page"}/main.js";'
    packed = parallel.threads(_packed, ((name, as_json(part)) for name, part in parts))
    return Template((_FOLDER / "page.html").read_text("utf-8")).substitute(
        title=html.escape(title),
        kind="workbench" if extension else "report",
        version=__version__,
        footer="" if extension else _OFFLINE,
        policy=_policy([imports, entry], served=extension is not None),
        styles="\n".join(path.read_text("utf-8") for path in styles),
        parts="\n".join(packed),
        imports=imports,
        entry=entry,
    )


def as_json(part: Any) -> bytes:
    return json.dumps(
        part, separators=(",", ":"), allow_nan=False, check_circular=False, default=np.generic.item
    ).encode()


def _packed(part: tuple[str, bytes]) -> str:
    name, data = part
    text = base64.b64encode(zlib.compress(data, 5, _GZIP)).decode()
    return f'<script type="application/gzip" id="part-{name}">{text}</script>'


def _modules(prefix: str, folder: Path) -> dict[str, str]:
    """For an import map: each script of a folder as a data URL, with its name for the browser's debugger."""
    modules = {}
    for path in sorted(folder.rglob("*.js")):
        name = f"{prefix}/{path.relative_to(folder).as_posix()}"
        source = f"{path.read_text('utf-8')}//# sourceURL={name}\n"
        modules[name] = f"data:text/javascript;charset=utf-8,{quote(source, safe=_UNESCAPED)}"
    return modules


def _policy(scripts: list[str], served: bool) -> str:
    """Only these inline scripts run, with the modules that they import. A picture is saved by way of an image."""
    hashes = " ".join(f"'sha256-{base64.b64encode(hashlib.sha256(s.encode()).digest()).decode()}'" for s in scripts)
    server = "'self'" if served else "'none'"
    images = "'self' data: blob:" if served else "data: blob:"
    return (
        f"default-src 'none'; script-src {hashes} data:; style-src 'unsafe-inline'; img-src {images}; "
        f"connect-src {server}; base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'"
    )
