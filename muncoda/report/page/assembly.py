"""The template, styles, scripts, Plotly and the numbers, joined into one HTML file that may load nothing."""

from __future__ import annotations

import base64
import hashlib
import html
import json
import re
import zlib
from collections.abc import Mapping
from importlib.metadata import distribution
from pathlib import Path
from string import Template
from typing import Any

from muncoda.runtime import parallel
from muncoda.version import __version__

_FOLDER = Path(__file__).parent
_STYLES = ("page", "views", "pictures", "media")
_IMPORT = re.compile(r'^import \{[^}]*\} from "(.+)";\n', re.MULTILINE)
_GZIP = 16 + zlib.MAX_WBITS  # with no time in its header, so the same numbers give the same bytes


def assemble(title: str, parts: Mapping[str, Any]) -> str:
    """Each part is stored as gzipped JSON in base64, in which no text of the user's can close a tag."""
    plotly = Path(str(distribution("plotly").locate_file("plotly/package_data/plotly.min.js"))).read_text("utf-8")
    scripts = "\n".join(_modules(_FOLDER / "scripts" / "main.js", {}).values())
    styles = "\n".join((_FOLDER / "styles" / f"{name}.css").read_text("utf-8") for name in _STYLES)
    packed = zip(parts, parallel.threads(_packed, parts.values()), strict=True)
    return Template((_FOLDER / "page.html").read_text("utf-8")).substitute(
        title=html.escape(title),
        version=__version__,
        policy=_policy(plotly, scripts),
        styles=styles,
        parts="\n".join(f'<script type="application/gzip" id="part-{name}">{text}</script>' for name, text in packed),
        plotly=plotly,
        scripts=scripts,
    )


def _packed(part: Any) -> str:
    text = json.dumps(part, separators=(",", ":"), allow_nan=False, check_circular=False)
    return base64.b64encode(zlib.compress(text.encode(), 4, _GZIP)).decode()


def _modules(path: Path, found: dict[Path, str]) -> dict[Path, str]:
    """A script after those that it imports, without the imports. They share one scope, so their names must differ."""
    source = path.read_text("utf-8")
    for imported in _IMPORT.findall(source):
        if (other := (path.parent / imported).resolve()) not in found:
            _modules(other, found)
    found[path] = re.sub(r"^export ", "", _IMPORT.sub("", source), flags=re.MULTILINE)
    return found


def _policy(*scripts: str) -> str:
    """Only these very scripts run, and nothing is fetched or sent. Plotly styles inline, and saves through images."""
    hashes = " ".join(f"'sha256-{base64.b64encode(hashlib.sha256(s.encode()).digest()).decode()}'" for s in scripts)
    return (
        f"default-src 'none'; script-src {hashes}; style-src 'unsafe-inline'; img-src data: blob:; "
        "base-uri 'none'; form-action 'none'"
    )
