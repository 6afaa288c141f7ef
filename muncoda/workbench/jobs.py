"""Long changes of the workspace, one at a time, and what the page is told of them."""

from __future__ import annotations

import logging
import queue
import re
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from rich.console import Console
from rich.progress import Progress

from muncoda.errors import MuncodaError, StateError
from muncoda.runtime import progress
from muncoda.workbench.notices import failure, notice

BUSY = "The documents are being changed. This will be ready when that is done."
_MOST_MESSAGES = 200
_WRITING = re.compile(r"^Writing [A-Z]\w*$")  # a label or a type of the graph


@dataclass(eq=False)
class Job(logging.Handler):
    title: str
    work: Callable[[], None]
    messages: list[logging.LogRecord] = field(default_factory=list)
    error: Exception | None = None
    is_running: bool = True

    def __post_init__(self) -> None:
        super().__init__()
        self.bars = Progress(console=Console(quiet=True), disable=True)

    def emit(self, record: logging.LogRecord) -> None:
        self.messages.append(record)

    def as_json(self) -> dict[str, Any]:
        said = {record.getMessage(): record.levelno >= logging.WARNING for record in self.messages[:_MOST_MESSAGES]}
        return {
            "title": self.title,
            "running": self.is_running,
            "steps": [
                {
                    "text": _WRITING.sub("Writing to the graph", own.description),
                    "done": own.completed,
                    "total": own.total,
                }
                for own in self.bars.tasks
            ],
            "messages": [notice(text) | {"warning": is_warning} for text, is_warning in said.items()],
            "failure": None if self.error is None else failure(self.error),
        }


class Jobs:
    """Requests hand jobs in, and the main thread carries them out in `run`, so that Ctrl-C ends them."""

    def __init__(self) -> None:
        self.last: Job | None = None
        self._waiting: queue.SimpleQueue[Job] = queue.SimpleQueue()
        self._lock = threading.Lock()

    @property
    def is_busy(self) -> bool:
        return self.last is not None and self.last.is_running

    def check_idle(self) -> None:
        if self.is_busy:
            raise StateError(BUSY)

    def submit(self, title: str, work: Callable[[], None]) -> None:
        with self._lock:
            self.check_idle()
            self.last = Job(title, work)
            self._waiting.put(self.last)

    def run(self, goes_on: Callable[[], bool]) -> None:
        while goes_on():
            with suppress(queue.Empty):
                _carry_out(self._waiting.get(timeout=0.2))


def _carry_out(job: Job) -> None:
    progress.log.addHandler(job)
    try:
        with progress.shown_on(job.bars):
            job.work()
    except Exception as error:
        job.error = error
        if not isinstance(error, MuncodaError):
            logging.getLogger("uvicorn.error").exception("%s failed.", job.title)
    finally:
        progress.log.removeHandler(job)
    job.is_running = False
