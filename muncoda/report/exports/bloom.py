"""The Bloom perspective as a file. It is made from the stored graph, which Bloom will read, and not from a network."""

from __future__ import annotations

import json
import os
from pathlib import Path

from muncoda.cypher.bloom import make_search_index, perspective
from muncoda.cypher.connection import Connection
from muncoda.cypher.state import State
from muncoda.report.colours import PALETTE
from muncoda.runtime.outputs import output_file


def write_bloom(connection: Connection, state: State, out: str | os.PathLike[str]) -> Path:
    """Write the perspective, and make the index that Bloom's search needs."""
    path = Path(out).expanduser()
    with output_file(path) as partial:
        made = perspective(connection, state, PALETTE)
        partial.write_text(json.dumps(made, ensure_ascii=False, indent=1) + "\n", encoding="utf-8")
    make_search_index(connection)
    return path
