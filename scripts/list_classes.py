"""Write the list of the classes that the default Neo4j release loads for us, from which its archive is made.

    python -m scripts.list_classes

A list that is out of date only makes Java start more slowly.
"""

import lzma
import re
import secrets
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from muncoda import Workspace
from muncoda.server import importer, jars, local
from muncoda.server.releases import DEFAULT_VERSION, release_of
from muncoda.server.unsigned import unsigned_jar
from muncoda.study import first_load
from tests.samples import METADATA, TEXTS

LONGEST_LINE = 4000  # Java writes longer ones than it reads


def work(folder: Path) -> None:
    first, *others = TEXTS
    with Workspace(folder) as workspace:
        workspace.run({name: TEXTS[name] for name in others})
    with Workspace(folder) as workspace:
        workspace.add({first: TEXTS[first]}, metadata=METADATA)
        workspace.analyze(clusters=2)
        workspace.remove(first)
        workspace.add({first: TEXTS[first]})
        workspace.query("strongest-pairs", document=first)
        workspace.query("MATCH (d:Document) SET d.note = 1 RETURN d.name ORDER BY d.name LIMIT 1", write=True)


def main() -> None:
    with TemporaryDirectory() as name:
        scratch = Path(name)

        def listing(*_: object) -> list[str]:
            return [
                f"-XX:DumpLoadedClassList={scratch / secrets.token_hex(4)}.txt",
                "-cp",
                str(unsigned_jar(jars.fetch())),
            ]

        with (
            patch.object(importer, "class_options", listing),
            patch.object(local, "class_options", listing),
            patch.object(first_load, "LEAST_TEXT_BYTES", 0),
        ):
            work(scratch / "workspace")
        lines = {line for path in scratch.glob("*.txt") for line in path.read_text(encoding="utf-8").split("\n")[:-1]}
    # Those with a source come from a class loader of Neo4j's own.
    kept = {re.sub(r" id: \d+$", "", line) for line in lines if line[0] != "#" and " source: " not in line}
    ordered = sorted((line for line in kept if len(line) < LONGEST_LINE), key=lambda line: (line[0] == "@", line))
    release_of(DEFAULT_VERSION).class_list.write_bytes(lzma.compress("\n".join([*ordered, ""]).encode()))


if __name__ == "__main__":
    main()
