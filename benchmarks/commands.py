"""Whole commands, timed from outside."""

import compileall
import os
import subprocess
import sys
import threading
import time
from contextlib import suppress
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import psutil

import muncoda
from benchmarks import made_corpora

TWO, TENFOLD = "2 documents", "10 x climate75"
_MADE = {TWO: made_corpora.two_documents, TENFOLD: made_corpora.ten_times}


class Cost(NamedTuple):
    seconds: float
    megabytes: int  # the peak of the Python processes together, sampled


def timed(*arguments: object, environment: dict[str, str] | None = None) -> Cost:
    """A muncoda command."""
    _compile()
    command = [sys.executable, "-m", "muncoda", *map(str, arguments)]
    start, peak = time.perf_counter(), [0]
    process = psutil.Popen(
        command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, env=os.environ | (environment or {})
    )

    def watch() -> None:
        with suppress(psutil.Error):
            while True:
                family = [process, *process.children(recursive=True)]
                with suppress(psutil.NoSuchProcess):
                    peak.append(sum(own.memory_info().rss for own in family if "java" not in own.name()))
                time.sleep(0.25)

    threading.Thread(target=watch, daemon=True).start()
    errors = process.communicate()[1]
    if process.returncode:
        raise RuntimeError(f"{command}: {errors.decode()}")
    return Cost(time.perf_counter() - start, max(peak) >> 20)


def run(corpora: Path, name: str, workspace: Path, *more: object, **environment: str) -> Cost:
    metadata = corpora / f"{name}.csv"
    described = ["--metadata", metadata] if metadata.exists() else []
    return timed("run", corpora / name, *described, "-w", workspace, *more, environment=environment)


@cache
def first_run(corpora: Path, name: str) -> tuple[Path, Cost]:
    """A corpus's workspace, and what making it cost. The sections of one measurement share it."""
    scratch = Path(_scratch().name)
    if name in _MADE:
        _MADE[name](corpora, scratch / name)
    workspace = scratch / "workspaces" / name
    return workspace, run(scratch if name in _MADE else corpora, name, workspace)


def run_again(corpora: Path, name: str, workspace: Path, *more: object) -> Cost:
    """After `first_run`, which may have made the corpus."""
    return run(Path(_scratch().name) if name in _MADE else corpora, name, workspace, *more)


@cache
def _scratch() -> TemporaryDirectory[str]:
    return TemporaryDirectory()


@cache
def _compile() -> None:
    """As installing does. A checkout under PYTHONDONTWRITEBYTECODE would compile its source anew for each command."""
    compileall.compile_dir(Path(muncoda.__file__).parent, quiet=1)
