"""Neo4j's jars: fetched once per user, and checked against the hashes that ship with this package."""

from __future__ import annotations

import hashlib
import json
import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath

from filelock import FileLock

from muncoda.errors import ServerError
from muncoda.runtime.downloads import download_folder
from muncoda.runtime.progress import track
from muncoda.server.releases import DEFAULT_VERSION, release_of

_CONNECTIONS = 8
CHECKED = "checked.json"
_REMEDY = (
    "Check the network and HTTPS_PROXY, or set MUNCODA_MAVEN_MIRROR to a Maven repository that you can reach. "
    "With no network, run `muncoda server fetch FOLDER` on another machine and set MUNCODA_JARS to a copy of that "
    "folder. `muncoda run --no-graph` gives the same report without a server."
)


def fetch(folder: Path | None = None, version: str = DEFAULT_VERSION) -> Path:
    """The folder of a release's jars, complete and checked: the user's cache, or `folder` filled from it."""
    jars = release_of(version).jars()
    cache = _cache(version)
    supplied = os.environ.get("MUNCODA_JARS")
    _fill(cache, jars, Path(supplied).expanduser() if supplied else None)
    if folder is None:
        return cache
    _fill(Path(folder), jars, cache)
    return Path(folder)


def mend(version: str) -> bool:
    """Hash every cached jar again, to find damage that left sizes and dates as they were. True if any is replaced."""
    cache, jars = _cache(version), release_of(version).jars()
    damaged = _damaged(cache, jars)
    if damaged:
        (cache / CHECKED).unlink(missing_ok=True)
        fetch(version=version)
    return bool(damaged)


def _cache(version: str) -> Path:
    # Named after its content, so that installations with different lists never mix jars on one classpath.
    content = hashlib.sha256(json.dumps(release_of(version).jars()).encode()).hexdigest()[:8]
    return download_folder() / f"neo4j-{version}-{content}"


def _fill(folder: Path, jars: dict[str, str], source: Path | None) -> None:
    if _unchanged(folder, jars):
        return
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / "fetch.lock"):
            if _unchanged(folder, jars):
                return
            if wanted := _damaged(folder, jars):
                _transfer(wanted, folder, source)
            (folder / CHECKED).write_text(_fingerprint(folder, jars), encoding="utf-8")
    except OSError as error:
        raise ServerError(
            f"Cannot save Neo4j's jars in {folder}: {error.strerror}. They need about 300 MB in a folder that you can "
            "write to; MUNCODA_CACHE moves the cache."
        ) from error


def _unchanged(folder: Path, jars: dict[str, str]) -> bool:
    with suppress(OSError):
        return (folder / CHECKED).read_bytes() == _fingerprint(folder, jars).encode()
    return False


def _fingerprint(folder: Path, jars: dict[str, str]) -> str:
    stats = {digest: _place(folder, path).stat() for path, digest in jars.items()}
    return json.dumps({digest: (stat.st_size, stat.st_mtime_ns) for digest, stat in stats.items()})


def _damaged(folder: Path, jars: dict[str, str]) -> dict[str, str]:
    def sound(jar: Path, digest: str) -> bool:
        return jar.is_file() and hashlib.sha256(jar.read_bytes()).hexdigest() == digest

    return {path: digest for path, digest in jars.items() if not sound(_place(folder, path), digest)}


def _place(folder: Path, path: str) -> Path:
    return folder / PurePosixPath(path).name


def _transfer(jars: dict[str, str], folder: Path, source: Path | None) -> None:
    # Its threads are daemons, unlike concurrent.futures', so a download never holds up the end of a command.
    from multiprocessing.pool import ThreadPool

    with _reader(source) as read, ThreadPool(_CONNECTIONS) as pool:

        def checked(path: str) -> tuple[Path, bytes]:
            jar = _place(folder, path)
            try:
                content = read(path)
            except OSError as error:
                cause = re.sub(r"//[^/\s]*@", "//", str(error))  # a mirror's or a proxy's password
                raise ServerError(f"Cannot fetch Neo4j's {jar.name}: {cause}. {_REMEDY}") from None
            if hashlib.sha256(content).hexdigest() != jars[path]:
                raise ServerError(f"The copy of {jar.name} in {source or 'the repository'} is damaged. {_REMEDY}")
            return jar, content

        for jar, content in track(pool.imap_unordered(checked, jars), "Fetching Neo4j", len(jars)):
            partial = folder / "partial"
            partial.write_bytes(content)
            partial.replace(jar)


@contextmanager
def _reader(source: Path | None) -> Iterator[Callable[[str], bytes]]:
    """Reads a jar by its repository path, from a folder or else from Maven Central or its mirror."""
    if source is not None:
        yield lambda path: _place(source, path).read_bytes()
        return
    from muncoda.server.repository import maven_repository

    with maven_repository() as read:
        yield read
