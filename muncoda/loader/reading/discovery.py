"""Which files a path stands for, and what each is called."""

import os
import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

from muncoda.errors import InputError, LimitError
from muncoda.loader.reading.formats.archive import check_size
from muncoda.runtime import limits
from muncoda.runtime.folders import NO_DOCUMENTS, QUERIES, QUERY_EXTENSIONS, WORKSPACE_MARKER
from muncoda.runtime.outputs import Ledger

_SYSTEM_NAMES = frozenset({"__macosx", "thumbs.db", "desktop.ini", "$recycle.bin", "icon\r"})
_TEXT_SHARE = {".pdf": 0.1, ".docx": 0.5, ".html": 0.3, ".htm": 0.3}  # of the file's size, roughly


class Found(NamedTuple):
    """A file on disk."""

    location: Path
    path: str  # below the folder given, with "/" and the extension
    size: int
    given: bool  # named by the user, not met in a folder

    @property
    def extension(self) -> str:
        """In lower case, with its dot. The end of "notes.2019" or "Dr. Who" is not one."""
        suffix = PurePosixPath(self.path).suffix.lower()
        return suffix if suffix[1:].isalnum() and not suffix[1:].isdigit() else ""

    @property
    def stem(self) -> str:
        """The path without its extension."""
        return self.path[: len(self.path) - len(self.extension)]

    @property
    def folder(self) -> str:
        """The name of the folder that the path starts in. A hidden one, such as that of uploads, says nothing."""
        above = Path(os.path.abspath(self.location)).parts[1 : -1 - self.path.count("/")]  # noqa: PTH100 (links stay)
        return _printable(above[-1]) if above and not above[-1].startswith(".") else ""


def paths_of(source: Any) -> list[Path]:
    """A path, or several, as a list."""
    return [Path(path).expanduser() for path in ([source] if isinstance(source, str | os.PathLike) else source)]


def discover(paths: Sequence[Path], exclude: Sequence[Path] = ()) -> list[Found]:
    """Every file at or below the paths, once, with distinct paths and sorted by them.

    Our own outputs and the files in `exclude` are passed over, unless one is the only path given.
    """
    excluded = {os.path.realpath(path.expanduser()) for path in exclude if not path.is_dir()}
    ledger_of = cache(Ledger)
    seen: set[str] = set()
    found: list[Found] = []
    for path in sorted(paths, key=lambda path: (path.is_file(), os.path.realpath(path))):
        real = os.path.realpath(path)
        if not path.exists():
            raise InputError(f"There is no file or folder {str(path)!r}. Check the path.")
        # A shell's * takes in everything that a walk would pass over.
        if len(paths) > 1 and (real in excluded or _is_part_of_workspace(path) or ledger_of(path.parent).holds(path)):
            continue
        if path.is_dir():
            files = _walk(path, real, "", excluded, seen)
        elif real in seen:
            continue
        else:
            seen.add(real)
            files = iter([Found(path, _printable(path.name), path.stat().st_size, given=True)])
        for file in files:
            found.append(file)
            if len(found) > 10 * limits.DOCUMENTS:
                raise LimitError(f"{path} holds more than {len(found) - 1:,} files. Give a smaller folder.")
    return sorted(_with_distinct_paths(found), key=lambda file: file.path)


def names_of(files: Sequence[Found]) -> list[str]:
    """Each file's path without the extension, or with it where two would clash."""
    stems = Counter(file.stem for file in files)
    paths = {file.path for file in files}
    return [file.stem if stems[file.stem] == 1 and file.stem not in paths else file.path for file in files]


def bytes_of(path: Path) -> bytes:
    """A file's bytes, unless it is past the limit. The error leaves naming the file to the caller."""
    try:
        check_size(path.stat().st_size)
        return path.read_bytes()
    except (OSError, ValueError) as error:  # ValueError: a path with a null character
        raise InputError(f"It cannot be opened: {getattr(error, 'strerror', error)}. Check the path.") from error


def text_bytes(source: Any) -> int:
    """A quick estimate of how much text the source holds, from sizes alone."""
    if isinstance(source, Mapping):
        return sum(len(text) for text in source.values() if isinstance(text, str))
    if hasattr(source, "memory_usage"):
        return int(source.memory_usage(deep=True).sum())
    return int(sum(file.size * _TEXT_SHARE.get(file.extension, 1) for file in discover(paths_of(source))))


def _walk(folder: Path, real: str, below: str, excluded: set[str], seen: set[str]) -> Iterator[Found]:
    if real in seen:
        return
    seen.add(real)
    try:
        # Links come last, so that a folder keeps its own name when it is linked to as well.
        entries = sorted(os.scandir(folder), key=lambda entry: (entry.is_symlink(), entry.name))
    except OSError:
        yield Found(folder, below.rstrip("/") or _printable(folder.name), 0, given=False)  # reading it names the cause
        return
    names = {entry.name for entry in entries}
    ledger = Ledger(folder)
    for entry in entries:
        if entry.name.startswith((".", "~$")) or entry.name.lower() in _SYSTEM_NAMES or _page_assets(entry.name, names):
            continue
        target = os.path.realpath(entry) if entry.is_symlink() else f"{real.rstrip(os.sep)}{os.sep}{entry.name}"
        location, path = folder / entry.name, below + _printable(entry.name)
        if target in excluded or _is_part_of_workspace(location):
            continue
        if not os.path.exists(target):  # noqa: PTH110 (Path.exists raises on some broken links)
            yield Found(location, path, 0, given=False)
        elif entry.is_dir():
            yield from _walk(location, target, path + "/", excluded, seen)
        elif entry.is_file() and target not in seen and not ledger.holds(location):
            seen.add(target)
            yield Found(location, path, entry.stat().st_size, given=False)


def _is_part_of_workspace(path: Path) -> bool:
    if path.parent.name == QUERIES and path.suffix.lower() in QUERY_EXTENSIONS:  # the folder may hold documents too
        return (path.parent.parent / WORKSPACE_MARKER).exists()
    return path.name in NO_DOCUMENTS and (path.parent / WORKSPACE_MARKER).exists()


def _page_assets(name: str, siblings: set[str]) -> bool:
    """The folder of scripts and pictures that a browser saves beside a page."""
    return name.endswith("_files") and any(name[:-6] + end in siblings for end in (".html", ".htm"))


def _printable(name: str) -> str:
    return unicodedata.normalize("NFC", os.fsencode(name).decode("utf-8", "backslashreplace"))


def _with_distinct_paths(files: list[Found]) -> list[Found]:
    """Files with the same path below different folders get those folders' names in front."""
    groups: dict[str, list[Found]] = {}
    for file in files:
        groups.setdefault(file.path, []).append(file)
    taken = set(groups)
    distinct = []
    for path, group in groups.items():
        if len(group) == 1:
            distinct += group
            continue
        parts = [Path(os.path.abspath(file.location)).parts[1:] for file in group]  # noqa: PTH100 (links stay)
        candidates = (
            [_printable("/".join(own[-depth:])) for own in parts]
            for depth in range(path.count("/") + 2, max(map(len, parts)) + 1)
        )
        # Only names that differ in their Unicode form alone are left to be numbered.
        numbered = [f"{file.stem} ({n}){path[len(file.stem) :]}" for n, file in enumerate(group, 1)]
        paths = next((new for new in candidates if len(set(new) - taken) == len(group)), numbered)
        taken.update(paths)
        distinct += [file._replace(path=new) for file, new in zip(group, paths, strict=True)]
    return distinct
