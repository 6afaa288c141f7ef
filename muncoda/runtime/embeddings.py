"""The sentence model's vectors, each made once: kept in memory, and in a workspace's cache when there is one."""

from __future__ import annotations

import hashlib
import threading
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import numpy as np

from muncoda.errors import InputError
from muncoda.runtime.folders import replacing
from muncoda.runtime.sentence_model import DIMENSIONS, NAME, sentence_model

# Half precision in memory too, so that an answer is the same whether or not its vectors were read from the disk.
_RECORD = np.dtype([("key", "V16"), ("vector", "<f2", DIMENSIONS)])
_MOST_FILES = 32


class Embeddings:
    """On the disk, a vector is filed under the hash of its text. Any file may be deleted or cut short."""

    def __init__(self, cache: Path | None = None) -> None:
        self._folder = cache / NAME if cache else None
        self._vectors: dict[bytes, np.ndarray] = {}
        self._files: set[Path] = set()  # those that are read
        self._lock = threading.Lock()

    def __reduce__(self) -> tuple[type, tuple[()]]:
        return Embeddings, ()  # a copy may be on another machine

    def of(self, texts: Sequence[str]) -> np.ndarray:
        """A row of length 1 for each text, so that a product of rows is a cosine. Raises NoModelError."""
        model = sentence_model()
        keys = [hashlib.blake2b(text.encode(errors="replace"), digest_size=16).digest() for text in texts]
        with self._lock:
            self._read()
            if new := {key: text for key, text in zip(keys, texts, strict=True) if key not in self._vectors}:
                self._vectors.update(zip(new, model.embed(list(new.values())).astype(np.float16), strict=True))
                self._write(list(new))
            return np.array([self._vectors[key] for key in keys], np.float32).reshape(-1, DIMENSIONS)

    def _read(self) -> None:
        for path in set(self._folder.glob("[!.]*.vectors") if self._folder else ()) - self._files:
            with suppress(OSError):
                content = path.read_bytes()
                if _file_name(content) != path.name:
                    path.unlink()
                    continue
                records = np.frombuffer(content, _RECORD)
                self._vectors.update(zip(records["key"].tolist(), records["vector"], strict=True))
                self._files.add(path)

    def _write(self, keys: list[bytes]) -> None:
        """A new file for these keys; or, when the files have become many, one file in the place of all."""
        if self._folder is None:
            return
        merged = set(self._files) if len(self._files) >= _MOST_FILES else set()
        keys = list(self._vectors) if merged else keys
        content = np.array([(key, self._vectors[key]) for key in keys], _RECORD).tobytes()
        path = self._folder / _file_name(content)
        with suppress(InputError, OSError):  # a workspace that cannot be written to still answers
            with replacing(path) as partial:
                partial.write_bytes(content)
            self._files = (self._files - merged) | {path}
            for old in merged:
                old.unlink(missing_ok=True)


def _file_name(content: bytes) -> str:
    return f"{hashlib.sha256(content).hexdigest()[:32]}.vectors"
