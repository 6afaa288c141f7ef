"""The pretrained sentence model: English texts in, unit vectors out, on this machine's CPU."""

from __future__ import annotations

import hashlib
import os
from collections.abc import Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import numpy as np

from muncoda.errors import InputError, MuncodaError
from muncoda.runtime import parallel
from muncoda.runtime.downloads import download_folder, download_session
from muncoda.runtime.folders import replacing
from muncoda.runtime.progress import track

NAME = "all-MiniLM-L6-v2"  # by sentence-transformers, Apache-2.0; Xenova's quantised ONNX copy
DIMENSIONS = 384

_ADDRESS = f"Xenova/{NAME}/resolve/751bff37182d3f1213fa05d7196b954e230abad9"
_TOKENIZER, _WEIGHTS = "tokenizer.json", "onnx/model_quantized.onnx"
_SHA256 = {
    _TOKENIZER: "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
    _WEIGHTS: "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
}
_MOST_TOKENS = 128  # the length that the model was trained on
_TEXTS_PER_TASK = 64
_REMEDY = (
    f"Connect to the internet once (23 MB), or set MUNCODA_MODEL to a folder with {_TOKENIZER} and {_WEIGHTS} "
    f"from huggingface.co/Xenova/{NAME}."
)


class NoModelError(MuncodaError):
    """The sentence model cannot be had. An answer goes on without it, and passes this message on."""


class SentenceModel:
    """Get one from `sentence_model`."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def embed(self, texts: Sequence[str]) -> np.ndarray:
        """A row of length 1 for each text. It depends on that text alone."""
        tokenizer, session = self._loaded
        encoded = [encoding.ids for encoding in tokenizer.encode_batch(list(texts), padding=None)]
        tasks = [encoded[start : start + _TEXTS_PER_TASK] for start in range(0, len(encoded), _TEXTS_PER_TASK)]
        done = track(parallel.threads(_mean_states, tasks, session), "Reading for meaning", len(tasks))
        vectors = np.array([vector for task in done for vector in task], np.float32).reshape(-1, DIMENSIONS)
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)

    @cached_property
    def _loaded(self) -> tuple[Any, Any]:
        # ONNX Runtime reports to its maker unless told not to, and reads this variable as it is imported.
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        try:
            import onnxruntime
            import tokenizers
        except ImportError as error:
            raise NoModelError(
                f"The sentence model's libraries cannot be loaded ({error}). Run `pip install onnxruntime tokenizers`."
            ) from None
        onnxruntime.disable_telemetry_events()
        tokenizer = tokenizers.Tokenizer.from_file(self.folder / _TOKENIZER)
        tokenizer.truncation = tokenizers.Truncation(_MOST_TOKENS)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        session = onnxruntime.InferenceSession(self.folder / _WEIGHTS, options, ["CPUExecutionProvider"])
        return tokenizer.compile(), session


def _mean_states(encoded: list[list[int]], session: Any) -> list[np.ndarray]:
    """One text at a time: a quantised model scales a whole batch together, so its texts would affect each other."""
    means = []
    for ids in encoded:
        tokens = np.array([ids], np.int64)
        given = {"input_ids": tokens, "attention_mask": np.ones_like(tokens), "token_type_ids": np.zeros_like(tokens)}
        means.append(session.run(None, given)[0][0].mean(axis=0))
    return means


def sentence_model() -> SentenceModel:
    """From the folder in MUNCODA_MODEL, or else from the user's cache, to which it is fetched once."""
    named = os.environ.get("MUNCODA_MODEL")
    if not named:
        return _checked(download_folder() / NAME, fetch=True)
    if named.lower() == "none":
        raise NoModelError("The sentence model is turned off by MUNCODA_MODEL=none.")
    return _checked(Path(named).expanduser().absolute(), fetch=False)


@cache
def _checked(folder: Path, fetch: bool) -> SentenceModel:
    """Only these very files will do, because the cosines at which a sentence counts belong to this model."""
    for name, digest in _SHA256.items():
        if _sha256(folder / name) == digest:
            continue
        if not fetch:
            raise NoModelError(f"The sentence model's {folder / name} is missing, damaged or another's. {_REMEDY}")
        _fetch(name, folder)
    return SentenceModel(folder)


def _sha256(path: Path) -> str | None:
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError:
        return None


def _fetch(name: str, folder: Path) -> None:
    """Follows the hub's own variables. Its client is not used, since that keeps trying for long when offline."""
    if os.environ.get("HF_HUB_OFFLINE", "").lower() in ("1", "true", "yes", "on"):
        raise NoModelError(f"The sentence model is not on this machine, and HF_HUB_OFFLINE is set. {_REMEDY}")
    hub = (os.environ.get("HF_ENDPOINT") or "https://huggingface.co").rstrip("/")
    patience = os.environ.get("HF_HUB_DOWNLOAD_TIMEOUT", "")
    timeout = (3, int(patience) if patience.isdecimal() and int(patience) else 10)
    try:
        with download_session(retries=0) as session:
            for address in track([f"{hub}/{_ADDRESS}/{name}"], "Fetching the sentence model"):
                response = session.get(address, timeout=timeout)
    except OSError as error:  # its text is left out, since it can hold a proxy's password
        raise NoModelError(f"The sentence model cannot be fetched ({type(error).__name__}). {_REMEDY}") from None
    if hashlib.sha256(response.content).hexdigest() != _SHA256[name]:
        cause = "another file came" if response.ok else f"HTTP {response.status_code}"
        raise NoModelError(f"The sentence model cannot be fetched ({cause}). {_REMEDY}")
    try:
        with replacing(folder / name) as partial:
            partial.write_bytes(response.content)
    except InputError as error:
        raise NoModelError(f"The sentence model cannot be kept. {error} MUNCODA_CACHE moves the cache.") from None
