"""Where an export lands: whole, and never on top of someone else's files."""

from __future__ import annotations

import tempfile
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from muncoda.errors import InputError, listing
from muncoda.runtime.folders import replacing, writing_to

MANIFEST = ".muncoda-export"  # the names of the files in a folder that exports wrote


def check_file(out: Path) -> Path:
    if out.is_dir():
        raise InputError(f"{out} is a folder, and this export is one file. Give the file's name.")
    return out


def one_file(out: Path) -> AbstractContextManager[Path]:
    return replacing(check_file(out))


@contextmanager
def in_folder(out: Path) -> Iterator[Path]:
    """A folder to write in. Its files move to `out` once all are written, and replace only an earlier export's."""
    if out.exists() and not out.is_dir():
        raise InputError(f"{out} is a file, and this export is a folder of files. Give a folder's name.")
    with writing_to(out):
        out.mkdir(parents=True, exist_ok=True)
        manifest = out / MANIFEST
        ours = set(manifest.read_text(encoding="utf-8").splitlines()) if manifest.exists() else set()
        with tempfile.TemporaryDirectory(prefix=".partial-", dir=out) as staging:
            yield Path(staging)
            names = sorted(file.name for file in Path(staging).iterdir())
            if others := [name for name in names if name not in ours and (out / name).exists()]:
                raise InputError(f"{out} holds {listing(others)}, which no export wrote. Give another folder.")
            with replacing(manifest) as partial:
                partial.write_text("".join(f"{name}\n" for name in sorted(ours.union(names))), encoding="utf-8")
            for name in names:
                Path(staging, name).replace(out / name)
