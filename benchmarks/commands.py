"""Whole commands, timed from outside."""

import os
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil


class Cost(NamedTuple):
    seconds: float
    megabytes: int  # the peak of the Python processes together, sampled


def timed(*arguments: object, environment: dict[str, str] | None = None) -> Cost:
    """A muncoda command."""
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
