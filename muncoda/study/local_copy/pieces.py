"""Values in files of their own. A file that is missing, cut short or corrupt is a value that is not there."""

from __future__ import annotations

import hashlib
import os
import secrets
import zlib
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import is_dataclass
from pathlib import Path
from typing import Any

import numpy as np

from muncoda.runtime.results import Results
from muncoda.study.local_copy.encoding import NotDataError, decode, encode

_MOST_OF_A_FUNCTION = 24  # results for different arguments, such as codebooks
_is_mapping: ContextVar[bool] = ContextVar("is_mapping", default=False)


@contextmanager
def mapping() -> Iterator[None]:
    """Map files into memory inside this block, which is far quicker than reading them.

    It is for a program that soon ends: cutting a mapped file short ends it, and Windows cannot delete such a file.
    """
    before = _is_mapping.set(True)
    try:
        yield
    finally:
        _is_mapping.reset(before)


def write_piece(path: Path, value: Any, elsewhere: Mapping[int, Hashable] | None = None) -> None:
    """Whole or not at all, and for its owner only. No folder is made, so one that was cleared stays so."""
    partial = path.with_name(f".partial-{secrets.token_hex(8)}")
    with suppress(OSError, NotDataError):  # a workspace that cannot be written to still answers
        chunks = encode(value, elsewhere)
        try:
            partial.touch(mode=0o600)
            with partial.open("wb") as stream:
                stream.writelines([*chunks, _checksum(path, chunks)])
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)


def _nothing(key: Hashable) -> Any:
    raise KeyError(key)


def read_piece(path: Path, fetch: Callable[[Hashable], Any] = _nothing) -> Any:
    """Raises KeyError unless the file is whole."""
    try:
        content = np.asarray(np.memmap(path, np.uint8, "c") if _is_mapping.get() else np.fromfile(path, np.uint8))
        if content[-4:].tobytes() == _checksum(path, [content[:-4].data]):
            return decode(content[:-4], fetch)
    except (OSError, ValueError, TypeError, LookupError, AttributeError, ImportError, RecursionError) as error:
        raise KeyError(path) from error
    raise KeyError(path)


def _checksum(path: Path, chunks: Iterable[bytes | memoryview]) -> bytes:
    """The name counts too, so that one piece cannot pass for another."""
    checksum = zlib.crc32(os.fsencode(f"{path.parent.name}/{path.name}"))
    for chunk in chunks:
        checksum = zlib.crc32(chunk, checksum)
    return checksum.to_bytes(4, "little")


def fingerprint(value: Any) -> str:
    """Equal for equal data. Raises NotDataError."""
    digest = hashlib.sha256()
    for chunk in encode(value):
        digest.update(chunk)
    return digest.hexdigest()


class FolderShelf:
    """A file for each result. A result that holds another, as the terms hold the pair counts, only points to it."""

    def __init__(self, folder: Path, results: Results) -> None:
        self._folder, self._results = folder, results

    def take(self, key: Hashable) -> Any:
        try:
            return read_piece(self._path(key), lambda other: self._results.get(other, lambda: self.take(other)))
        except NotDataError as error:
            raise KeyError(key) from error

    def put(self, key: Hashable, result: Any) -> None:
        records = {id(known): other for other, known in dict(self._results.known).items() if is_dataclass(known)}
        with suppress(OSError, NotDataError):
            path = self._path(key)
            write_piece(path, result, records)
            siblings = sorted(self._folder.glob(f"{path.stem}.*"), key=lambda file: file.stat().st_mtime_ns)
            for oldest in siblings[:-_MOST_OF_A_FUNCTION]:
                oldest.unlink()

    def _path(self, key: Hashable) -> Path:
        assert isinstance(key, tuple)
        function = str(key[0]).rpartition(".")[2].strip("_")
        return self._folder / f"{function if function.isidentifier() else 'result'}.{fingerprint(key)[:24]}"
